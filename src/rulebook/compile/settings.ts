import type { z } from 'zod';
import { ALERT_TOPICS } from '../../domain/chat/alert.js';
import type { Recipient, Rulebook, RulebookSettings } from '../rulebook.js';
import { recipientSchema, settingsSchema } from '../schema/schema.js';
import { readShape } from '../schema/shape.js';
import type { SourceNode } from '../yaml/source-node.js';
import type { Definitions } from './definitions.js';

export function compileSettings(definitions: Definitions, chats: Rulebook['chats']): RulebookSettings {
  const read = <Schema extends z.ZodType>(key: string, schema: Schema): z.output<Schema> | undefined => {
    const node = definitions.settings.get(key);
    return node && readShape(node, schema);
  };
  const { shape } = settingsSchema;
  read('notify', shape.notify);
  const notify = definitions.settings.get('notify');
  const recipients = (list: SourceNode): Recipient[] =>
    list.items().flatMap((item) => readRecipient(definitions, chats, item) ?? []);
  return {
    timezone: read('timezone', shape.timezone) ?? 'UTC',
    language: read('language', shape.language) ?? 'en',
    awxRoles: read('awx_roles', shape.awx_roles) ?? false,
    notify: Object.fromEntries(
      ALERT_TOPICS.flatMap((topic) => (notify?.has(topic) ? [[topic, recipients(notify.at(topic))]] : [])),
    ),
  };
}

function readRecipient(definitions: Definitions, chats: Rulebook['chats'], node: SourceNode): Recipient | undefined {
  const raw = readShape(node, recipientSchema);
  if (raw === undefined) return undefined;
  if (typeof raw === 'string') return 'everyone';
  if (node.entries().length !== 1) node.report('A recipient is one "person", "role" or "chat". List each on its own.');
  definitions.checkName('people', node.at('person'));
  definitions.checkName('roles', node.at('role'));
  definitions.checkName('chats', node.at('chat'));
  if (raw.person !== undefined) return { person: raw.person };
  if (raw.role !== undefined) return { role: raw.role };
  const chat = [...chats].find(([, name]) => name === raw.chat)?.[0];
  return chat === undefined ? undefined : { chat };
}

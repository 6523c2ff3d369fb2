import type { Command } from 'commander';
import { redact } from '../../../audit/redact/redact.js';
import { pluralize } from '../../output.js';
import { loggableReason } from '../../reason.js';
import { readSettings } from '../../settings.js';
import { cliActor, withStore } from '../../wiring/store.js';

export function registerRedact(audit: Command): void {
  audit
    .command('redact')
    .description("erase a request's texts, or one event's, and log that")
    .argument('<ID|SEQ>', "a request's id, or an event's number")
    .requiredOption('--reason <TEXT>', 'why; it is logged')
    .action(redactText);
}

async function redactText(target: string, { reason }: { reason: string }): Promise<void> {
  const settings = readSettings();
  const masked = loggableReason(reason, settings);
  const { events } = await withStore(settings, 'writes', (store) =>
    redact(store, target.trim().replace(/^#/, ''), cliActor(), masked),
  );
  console.log(
    `Erased ${pluralize(events.length, 'text')}: ${events.map(({ seq, kind }) => `#${seq} ${kind}`).join(', ')}.`,
  );
  console.log(
    'A value that the catalog accepted stays in the chain, and Telegram, backups and exports keep their copies. If it was a secret, change it.',
  );
}

// What people did outside any request: refused commands and presses, pauses and resumes. Only events record these.
import { sql, type SQL } from 'drizzle-orm';
import { IS_LISTED_ACT } from '../../store/schema/audit.js';

const ID_PREFIX = 'event-';

/** The number of the event that an id such as `event-18204` names. */
export function seqOfAct(id: string): number | undefined {
  const seq = id.slice(ID_PREFIX.length);
  return id.startsWith(ID_PREFIX) && /^\d{1,15}$/.test(seq) ? Number(seq) : undefined;
}

export function idOfAct(seq: number): string {
  return `${ID_PREFIX}${seq}`;
}

/** Subqueries and not joins, so that a search reads an act's message only if it asks about it. */
const MESSAGE_SEQ = `(audit_events.data->>'message_seq')::bigint`;
const ofMessage = (key: string): string =>
  `(select m.data->>'${key}' from audit_events m where m.seq = ${MESSAGE_SEQ})`;
const IS_PAUSE = `kind in ('pause', 'resume')`;

/** Each column of `audit_requests`, so that one set of filters serves both. */
const COLUMNS = {
  request_id: `'${ID_PREFIX}' || seq`,
  requested_at: 'at',
  person: `case when actor like 'program:%' then ${ofMessage('person')} else actor end`,
  program: `substring(actor from '^program:(.*)')`,
  telegram_id: `${ofMessage('telegram_id')}::bigint`,
  chat: `${ofMessage('chat')}::bigint`,
  text_seq: MESSAGE_SEQ,
  text: `(select t.text from audit_texts t where t.seq = ${MESSAGE_SEQ})`,
  intent: 'null::jsonb',
  verdict: `case when ${IS_PAUSE} then 'none' else 'denied' end`,
  reasons: `array(select jsonb_array_elements_text(data->'reasons'))`,
  playbook: `data->>'playbook'`,
  environment: `data->>'environment'`,
  hosts: `'{}'::text[]`,
  extra_vars: `'{}'::jsonb`,
  check_mode: 'false',
  ticket: 'null::text',
  confirmed_at: 'null::timestamptz',
  approved_by: `'{}'::text[]`,
  job_id: 'null::bigint',
  outcome: 'null::text',
  seq: 'seq',
  kind: `case when ${IS_PAUSE} then 'pause' else 'command' end`,
  act: `case kind when 'check' then 'check_request' else coalesce(data->>'command', kind) end`,
  own_text: '(select t.text from audit_texts t where t.seq = audit_events.seq)',
};

const SELECTED = Object.entries(COLUMNS).map(([name, value]) => `${value} as ${name}`);

/** Stands in a FROM in place of `audit_requests`, and under its name. */
export const ACTS: SQL = sql`(select ${sql.raw(SELECTED.join(', '))} from audit_events where ${IS_LISTED_ACT}) audit_requests`;

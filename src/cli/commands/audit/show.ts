import type { Command } from 'commander';
import { listRequests } from '../../../audit/query/requests.js';
import { readTimeline, type Timeline, type TimelineEvent } from '../../../audit/query/timeline.js';
import { UserError } from '../../../lib/user-error.js';
import type { Session } from '../../../store/database.js';
import { formatTable, formatTimestamp, print, toSafeLine } from '../../output.js';
import { readSettings } from '../../settings.js';
import { withStore } from '../../wiring/store.js';

/** Shown elsewhere, or of use only to a program. `audit export` has them. */
const UNSHOWN = new Set(['facts', 'text_hash', 'text_seq', 'requested_at', 'run_id']);

export function registerShow(audit: Command): void {
  audit
    .command('show')
    .description("print one request's timeline")
    .argument('<ID>', "a request's id, or an AWX job's number")
    .action(showRequest);
}

async function showRequest(id: string): Promise<void> {
  const found = await withStore(readSettings(), 'reads', ({ db }) =>
    findTimelines(db, id.trim().replace(/^#/, '').toLowerCase()),
  );
  if (found.length === 0)
    throw new UserError('No request has that id or job number. interlock audit list shows them.', 1);
  await print(found.map(formatTimeline).join('\n'));
}

/** A rebuilt AWX uses job numbers again, so one may name several requests. */
async function findTimelines(session: Session, id: string): Promise<Timeline[]> {
  const byId = await readTimeline(session, id);
  if (byId || !/^\d{1,15}$/.test(id)) return byId ? [byId] : [];
  const { rows } = await listRequests(session, { job: Number(id) }, Date.now());
  return (await Promise.all(rows.map(({ request_id }) => readTimeline(session, request_id)))).flatMap(
    (one) => one ?? [],
  );
}

function formatTimeline({ request, events }: Timeline): string {
  const { intent, text_seq, ...columns } = request;
  return `${formatTable(listFilledFields(columns))}\n${events.map(formatEvent).join('')}`;
}

function formatEvent({ seq, at, kind, actor, data, text, erased }: TimelineEvent): string {
  const details = listFilledFields(data).filter(([key]) => !UNSHOWN.has(key));
  const lines = [
    `${formatTimestamp(at)}  #${seq}  ${kind}  by ${actor}`,
    erased ? '    (its text was erased)' : text && `    > ${text}`,
    details.length > 0 && `    ${details.map((pair) => pair.join('=')).join('  ')}`,
  ];
  return lines.map((line) => (line ? `${toSafeLine(line)}\n` : '')).join('');
}

function listFilledFields(values: object): [string, string][] {
  return Object.entries(values)
    .map(([key, value]): [string, string] => [key, formatField(value)])
    .filter(([, text]) => !['', 'null', '{}'].includes(text));
}

function formatField(value: unknown): string {
  if (value instanceof Date) return formatTimestamp(value);
  if (Array.isArray(value)) return value.map(formatField).join(',');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

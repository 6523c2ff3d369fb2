// The audit command, with the subcommands that print the log as it is.

import { InvalidArgumentError, Option, type Command } from 'commander';
import { readHead } from '../../../audit/chain.js';
import { exportEvents, safeJson } from '../../../audit/query/export.js';
import { askerOf, type Entry } from '../../../audit/query/entries.js';
import type { Search } from '../../../audit/query/filters.js';
import { listRequests, PAGE_ROWS, streamRequests } from '../../../audit/query/requests.js';
import { readTimeline, type Timeline } from '../../../audit/query/timeline.js';
import { describeMessage } from '../../../console/describe-press.js';
import { describeAct, describeWhy } from '../../../console/describe-request.js';
import { SECOND } from '../../../lib/time.js';
import { UserError } from '../../../lib/user-error.js';
import type { Database, Session } from '../../../store/database.js';
import { createProgressReporter, formatTable, formatTimestamp, print, toSafeLine } from '../../output.js';
import { readSettings } from '../../settings.js';
import { stopSignal } from '../../stop-signal.js';
import { withStore } from '../../wiring/store.js';
import { addFilterOptions, readFilters, toSearch } from './filters.js';
import { registerIntegrity } from './integrity.js';
import { registerReview } from './review.js';
import { formatTimeline } from './timeline.js';

const HEADINGS = ['TIME', 'REQUEST', 'PERSON', 'PLAYBOOK', 'ENVIRONMENT', 'VERDICT', 'RESULT', 'JOB', 'TEXT', 'WHY'];
/** Of a message, and of a reason. `audit show` has them whole. */
const LONGEST_TEXT = 60;

export function register(program: Command): void {
  const audit = program.command('audit').description('search, export and verify the audit log');

  addFilterOptions(audit.command('list'))
    .description('list requests, refused commands and pauses, newest first: 50, or with --json all')
    .option('--json', 'print the columns of audit_requests, one row a line')
    .action(listAudit);

  audit
    .command('show')
    .description("print one request's timeline")
    .argument('<ID>', "an id from the list, or an AWX job's number")
    .action(showRequest);

  audit
    .command('export')
    .description('print the events, each with its text')
    .addOption(new Option('--format <FORMAT>', 'the format').choices(['csv', 'jsonl']).default('jsonl'))
    .option('--after <SEQ>', 'begin after this event', eventNumber, 0)
    .option('--follow', 'go on printing new events', false)
    .action(exportAudit);

  registerIntegrity(audit);
  registerReview(audit);
}

async function listAudit({ json, ...given }: { json?: true }): Promise<void> {
  const filters = readFilters(given);
  await withStore(readSettings(), 'reads', async (store) => {
    // A pause fits none of the columns that programs read, so they get pauses only by asking.
    const search = { ...(await toSearch(store, filters)), withoutPauses: json };
    const printRows = (rows: readonly Entry[]): Promise<void> => print(formatRequests(rows, json));
    if (json && search.limit === undefined) return streamRequests(store.db, search, Date.now(), printRows);
    const next = await forEachPage(store.db, search, printRows);
    if (!json && next !== undefined) console.error(`There are more. For the next page, add --before ${next}`);
  });
}

function formatRequests(rows: readonly Entry[], json = false): string {
  if (json)
    return rows
      .map(({ kind, act, refusals, pauseReason, approverRefusal, ...columns }) => `${safeJson(columns)}\n`)
      .join('');
  return rows.length > 0 ? formatTable([HEADINGS, ...rows.map(cellsOf)]) : 'No request matches.\n';
}

/** Returns where the rest begins, if the limit left any. */
async function forEachPage(
  db: Database,
  filters: Search,
  take: (rows: readonly Entry[]) => Promise<void>,
): Promise<string | undefined> {
  const now = Date.now();
  let { before, limit = PAGE_ROWS } = filters;
  do {
    const { rows, next } = await listRequests(db, { ...filters, before, limit }, now);
    await take(rows);
    limit -= rows.length;
    before = next;
  } while (before !== undefined && limit > 0);
  return before;
}

function cellsOf(row: Entry): string[] {
  return [
    formatTimestamp(row.requested_at),
    row.request_id,
    askerOf(row),
    (row.playbook ?? '-') + (row.check_mode ? ' (dry run)' : ''),
    row.environment ?? '-',
    row.verdict,
    row.reasons.join(',') || (row.outcome ?? row.act ?? '-'),
    String(row.job_id ?? '-'),
    shorten(describeMessage(row.text) ?? ''),
    shorten([describeAct(row), describeWhy(row, 'UTC').join(' ')].filter(Boolean).join('. ')),
  ];
}

function shorten(text: string): string {
  const characters = Array.from(text);
  return characters.slice(0, LONGEST_TEXT).join('') + (characters.length > LONGEST_TEXT ? '…' : '');
}

async function showRequest(given: string): Promise<void> {
  const id = given.trim().replace(/^#/, '').toLowerCase();
  const found = await withStore(readSettings(), 'reads', ({ db }) => findTimelines(db, id));
  if (found.length === 0)
    throw new UserError('No request has that id or job number. interlock audit list shows them.', 1);
  await print(found.map(formatTimeline).join('\n'));
}

/** A rebuilt AWX uses job numbers again, so one may name several requests. */
async function findTimelines(session: Session, id: string): Promise<Timeline[]> {
  const byId = await readTimeline(session, id);
  if (byId || !/^\d{1,15}$/.test(id)) return byId ? [byId] : [];
  const { rows } = await listRequests(session, { job: Number(id) }, Date.now());
  const timelines = await Promise.all(rows.map(({ request_id }) => readTimeline(session, request_id)));
  return timelines.filter((timeline) => timeline !== undefined);
}

async function exportAudit(options: { format: 'csv' | 'jsonl'; after: number; follow: boolean }): Promise<void> {
  const settings = readSettings();
  if (options.follow && settings.DATABASE_URL === undefined)
    throw new UserError(
      '--follow needs PostgreSQL, since the embedded database takes one process at a time. Set DATABASE_URL.',
    );

  // A signal ends the feed after a whole line.
  const follow = options.follow ? { signal: stopSignal(), everyMs: SECOND / 2 } : undefined;

  await withStore(settings, 'reads', async ({ db }) => {
    const { seq: total } = await readHead(db);
    const tell = createProgressReporter('Exported');
    for await (const piece of exportEvents(db, { ...options, follow, onProgress: (seq) => tell(seq, total) })) {
      await print(process.stdout.isTTY ? piece.split(/\r?\n/).map(toSafeLine).join('\n') : piece);
      if (follow?.signal.aborted) break;
    }
  });
}

function eventNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give an event's number, or 0.");
  return Number(text);
}

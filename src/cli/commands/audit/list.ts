import type { Command } from 'commander';
import { safeJson } from '../../../audit/query/export.js';
import type { RequestFilters } from '../../../audit/query/filters.js';
import { listRequests, PAGE_ROWS, streamRequests, type RequestRow } from '../../../audit/query/requests.js';
import type { Database } from '../../../store/database.js';
import { formatTable, formatTimestamp, print } from '../../output.js';
import { readSettings } from '../../settings.js';
import { withStore } from '../../wiring/store.js';
import { addFilterOptions, readFilters } from './filters.js';

const HEADINGS = ['TIME', 'REQUEST', 'PERSON', 'PLAYBOOK', 'ENVIRONMENT', 'VERDICT', 'RESULT', 'JOB', 'TEXT'];
const LONGEST_TEXT = 60;

export function registerList(audit: Command): void {
  addFilterOptions(audit.command('list'))
    .description('list requests, newest first: 50, or with --json all')
    .option('--json', 'print rows of audit_requests, one a line')
    .action(listAudit);
}

async function listAudit({ json, ...given }: { json?: true }): Promise<void> {
  const filters = readFilters(given);
  await withStore(readSettings(), 'reads', async ({ db }) => {
    if (!json) return printTables(db, filters);
    const take = (rows: readonly RequestRow[]): Promise<void> =>
      print(rows.map((row) => `${safeJson(row)}\n`).join(''));
    if (filters.limit === undefined) return streamRequests(db, filters, Date.now(), take);
    await forEachPage(db, filters, filters.limit, take);
  });
}

async function printTables(db: Database, filters: RequestFilters): Promise<void> {
  const next = await forEachPage(db, filters, filters.limit ?? PAGE_ROWS, async (rows) => {
    await print(rows.length > 0 ? formatTable([HEADINGS, ...rows.map(cellsOf)]) : 'No request matches.\n');
  });
  if (next !== undefined) console.error(`There are more. For the next page, add --before ${next}`);
}

/** Returns where the rest begins, if the limit left any. */
async function forEachPage(
  db: Database,
  filters: RequestFilters,
  limit: number,
  take: (rows: readonly RequestRow[]) => Promise<void>,
): Promise<string | undefined> {
  const now = Date.now();
  let { before } = filters;
  do {
    const { rows, next } = await listRequests(db, { ...filters, before, limit }, now);
    await take(rows);
    limit -= rows.length;
    before = next;
  } while (before !== undefined && limit > 0);
  return before;
}

function cellsOf(row: RequestRow): string[] {
  const text = Array.from(row.text ?? '');
  return [
    formatTimestamp(row.requested_at),
    row.request_id,
    row.person ?? `telegram:${row.telegram_id ?? '?'}`,
    row.playbook ?? '-',
    row.environment ?? '-',
    row.verdict,
    row.reasons.join(',') || (row.outcome ?? '-'),
    String(row.job_id ?? '-'),
    text.slice(0, LONGEST_TEXT).join('') + (text.length > LONGEST_TEXT ? '…' : ''),
  ];
}

import type { Command } from 'commander';
import { listRequests, MOST_PAGE_ROWS } from '../../../audit/query/requests.js';
import { caseFromRequest, formatCases } from '../../../authoring/eval/export.js';
import { pluralize, print } from '../../output.js';
import { readSettings } from '../../settings.js';
import { withStore } from '../../wiring/store.js';
import { addFilterOptions, readFilters } from './filters.js';

export function registerCases(audit: Command): void {
  addFilterOptions(audit.command('cases'))
    .description('print logged requests as cases for eval: the newest 1000')
    .action(printAuditCases);
}

async function printAuditCases(given: unknown): Promise<void> {
  const filters = { limit: MOST_PAGE_ROWS, ...readFilters(given) };
  const { rows, next } = await withStore(readSettings(), 'reads', ({ db }) => listRequests(db, filters, Date.now()));
  const cases = rows.flatMap((row) => caseFromRequest(row) ?? []).reverse();
  await print(formatCases(cases));
  console.error(
    `${pluralize(cases.length, 'case')} from ${pluralize(rows.length, 'request')}. Each expects what happened then: review them.`,
  );
  if (next !== undefined) console.error(`There are more. For the next page, add --before ${next}`);
}

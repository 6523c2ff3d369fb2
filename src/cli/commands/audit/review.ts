// The subcommands that draw conclusions from the log: what bypassed the bot, what to fix, and what to test.

// Each loads the reader or the AWX client itself, which would cost a long `export` some 30 MB.
import type { Command } from 'commander';
import type { AuditFinding } from '../../../audit/findings/finding.js';
import { FINDINGS_DAYS, listFindings } from '../../../audit/findings/list.js';
import { parseTime, requestFilters } from '../../../audit/query/filters.js';
import { listRequests, MOST_PAGE_ROWS } from '../../../audit/query/requests.js';
import { CatalogTemplates } from '../../../audit/reconcile/catalog-templates.js';
import { DEFAULT_LOOK_BACK_MS, readLogStart, reconcile, type Discrepancy } from '../../../audit/reconcile/reconcile.js';
import { UserError } from '../../../lib/user-error.js';
import { printable } from '../../../wording/text/spans.js';
import { formatTimestamp, pluralize, print, toSafeLine } from '../../output.js';
import { readSettings } from '../../settings.js';
import { withStore } from '../../wiring/store.js';
import { addFilterOptions, readFilters, SINCE_HELP, toSearch } from './filters.js';

const NAMES_SHOWN = 10;

export function registerReview(audit: Command): void {
  audit
    .command('reconcile')
    .description('find jobs in AWX that bypassed the bot, or differ from what was confirmed')
    .option('--since <TIME>', `${SINCE_HELP} (default: 7d)`)
    .action(reconcileJobs);

  audit
    .command('findings')
    .description('mine the log for what to fix')
    .option('--json', 'print one finding a line', false)
    .option('--since <TIME>', SINCE_HELP)
    .action(showFindings);

  addFilterOptions(audit.command('cases'))
    .description('print logged requests as cases for eval: the newest 1000')
    .action(printAuditCases);
}

async function reconcileJobs(options: { since?: string }): Promise<void> {
  const { awxFrom } = await import('../../wiring/connections.js');
  const { since } = readFilters(options);
  const settings = readSettings();
  const awx = awxFrom(settings);
  const now = Date.now();

  await withStore(settings, 'reads', async ({ db, rulebooks }) => {
    const { ids, unseen } = await new CatalogTemplates(awx).find((await rulebooks.current()).rulebook);
    const from = Math.max(
      (await readLogStart(db)) ?? now,
      since === undefined ? now - DEFAULT_LOOK_BACK_MS : parseTime(since, now),
    );
    const { compared, discrepancies, undecided } = await reconcile(db, awx, awx.jobsSince(ids, from));

    for (const found of discrepancies)
      console.log(toSafeLine(`${formatDiscrepancy(found)} ${awx.jobUrl(found.job.id)}`));
    if (undecided.length > 0)
      console.log(`Not judged, since a launch is in flight or unknown: job ${undecided.join(', ')}.`);
    if (unseen.length > 0)
      console.log(
        toSafeLine(`Not compared, since AWX shows no single job template of the name: ${unseen.join(', ')}.`),
      );
    console.log(
      `Compared ${pluralize(compared, 'job')} of ${pluralize(ids.length, 'template')} since ${formatTimestamp(from)}: ${pluralize(discrepancies.length, 'finding')}.`,
    );
    if (discrepancies.length > 0) process.exitCode = 1;
  });
}

function formatDiscrepancy(found: Discrepancy): string {
  const { id, templateName, createdAt, launchedBy, launchType } = found.job;
  const job = `job ${id} (${templateName}, ${formatTimestamp(createdAt)})`;
  return found.kind === 'bypass'
    ? `bypass: ${job} was launched past Interlock by ${launchedBy?.name ?? 'an unknown account'} (${launchType}).`
    : `job_differs: ${job} differs from what request ${found.requestId} confirmed, in ${found.fields.join(', ')}.`;
}

async function showFindings(options: { json?: boolean; since?: string }): Promise<void> {
  const { createLexiconReader } = await import('../../../authoring/eval/lexicon-reader.js');
  const now = Date.now();
  const window = requestFilters.shape.since.safeParse(options.since);
  if (!window.success) throw new UserError(`--since ${window.error.issues.map(({ message }) => message).join('; ')}.`);
  const since = new Date(parseTime(window.data ?? `${FINDINGS_DAYS}d`, now)).toISOString();

  const findings = await withStore(readSettings(), 'reads', async ({ db, rulebooks }) => {
    const { rulebook } = await rulebooks.current();
    return listFindings({ db, rulebook, reader: createLexiconReader(rulebook), since, now });
  });
  for (const finding of findings)
    console.log(printable(options.json ? JSON.stringify(finding) : formatFinding(finding, window.data)));
  if (!options.json) console.log(`Findings since ${since.slice(0, 16)}Z: ${findings.length}`);
}

function formatFinding(
  { id, type, summary, advice, evidence: { names, requests } }: AuditFinding,
  since?: string,
): string {
  const window = since === undefined ? '' : ` --since '${since}'`;
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more (--json lists all)` : '';
  const details = [
    summary,
    names.length > 0 &&
      `${type === 'unused_right' ? 'Which' : 'Who'}: ${names.slice(0, NAMES_SHOWN).join(', ')}${more}`,
    requests.length > 0 && `Examples: ${requests.join(', ')}`,
    requests.length > 0 && `All of them: interlock audit list --finding ${id}${window}`,
    `What to do: ${advice}`,
  ];
  // A name that somebody typed must not start a line of its own.
  return [id, ...details.flatMap((line) => (line ? `  ${line.replace(/\s+/g, ' ')}` : [])), ''].join('\n');
}

async function printAuditCases(given: unknown): Promise<void> {
  const { caseFromRequest, formatCases } = await import('../../../authoring/eval/export.js');
  const filters = { limit: MOST_PAGE_ROWS, ...readFilters(given) };
  const { rows, next } = await withStore(readSettings(), 'reads', async (store) =>
    listRequests(store.db, { ...(await toSearch(store, filters)), kind: 'request' }, Date.now()),
  );
  const cases = rows.flatMap((row) => caseFromRequest(row) ?? []).reverse();
  await print(formatCases(cases));
  console.error(
    `${pluralize(cases.length, 'case')} from ${pluralize(rows.length, 'request')}. Each expects what happened then: review them.`,
  );
  if (next !== undefined) console.error(`There are more. For the next page, add --before ${next}`);
}

import type { Command } from 'commander';
import { parseTime } from '../../../audit/query/filters.js';
import { CatalogTemplates } from '../../../audit/reconcile/catalog-templates.js';
import { DEFAULT_LOOK_BACK_MS, readLogStart, reconcile, type Discrepancy } from '../../../audit/reconcile/reconcile.js';
import { formatTimestamp, pluralize, toSafeLine } from '../../output.js';
import { readSettings } from '../../settings.js';
import { awxFrom, throwAwxFailure } from '../../wiring/awx.js';
import { withStore } from '../../wiring/store.js';
import { readFilters, SINCE_HELP } from './filters.js';

export function registerReconcile(audit: Command): void {
  audit
    .command('reconcile')
    .description('find jobs in AWX that bypassed the bot, or differ from what was confirmed')
    .option('--since <TIME>', `${SINCE_HELP} (default: 7d)`)
    .action(reconcileJobs);
}

async function reconcileJobs(options: { since?: string }): Promise<void> {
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
  }).catch(throwAwxFailure);
}

function formatDiscrepancy(found: Discrepancy): string {
  const { id, templateName, createdAt, launchedBy, launchType } = found.job;
  const job = `job ${id} (${templateName}, ${formatTimestamp(createdAt)})`;
  return found.kind === 'bypass'
    ? `bypass: ${job} was launched past Interlock by ${launchedBy?.name ?? 'an unknown account'} (${launchType}).`
    : `job_differs: ${job} differs from what request ${found.requestId} confirmed, in ${found.fields.join(', ')}.`;
}

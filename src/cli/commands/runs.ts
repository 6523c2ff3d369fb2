import { Option, type Command } from 'commander';
import { AwxError, type Awx } from '../../awx/awx.js';
import type { Change } from '../../domain/change.js';
import { differingFields } from '../../domain/run/job-differences.js';
import { jobOf, UNFINISHED, type Run } from '../../domain/run/run.js';
import { HOUR } from '../../lib/time.js';
import { UserError } from '../../lib/user-error.js';
import { SETTLEMENTS, settleRun } from '../../runs/launch/settle.js';
import { retryOnConflict } from '../../store/errors.js';
import { findClaimedJobs, findRunOfRequest, findRunsIn } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { formatTimestamp, printList } from '../output.js';
import { readSettings, type Settings } from '../settings.js';
import { awxFrom } from '../wiring/connections.js';
import { cliActor, loggableReason, withStore } from '../wiring/store.js';

interface SettleOptions {
  readonly as?: string;
  readonly job?: string;
  readonly reason: string;
}

type SettledState = (typeof SETTLEMENTS)[number];

export function register(program: Command): void {
  const runs = program.command('runs').description('see the runs that have not ended, and settle unknown ones');

  runs
    .command('list')
    .description('list the active and unknown runs')
    .option('--json', 'print one JSON object a line', false)
    .action(listRuns);

  runs
    .command('settle')
    .description('record how a run ended, or which job is its own')
    .argument('<ID>', "the request's id")
    .addOption(new Option('--as <OUTCOME>', 'successful, failed, canceled or not_launched').conflicts('job'))
    .option('--job <N>', 'its job in AWX, which the bot then follows')
    .requiredOption('--reason <TEXT>', 'how you know')
    .action(settleFromOptions);
}

async function listRuns({ json }: { json: boolean }): Promise<void> {
  const runs = await withStore(readSettings(), 'reads', (store) => findRunsIn(store.db, UNFINISHED));
  const rows = runs.map((run) => ({
    request_id: run.requestId,
    state: run.state,
    person: run.person,
    playbook: run.plan.playbook,
    environment: run.plan.environment,
    template: run.plan.template.name,
    hosts: run.plan.hosts,
    job_id: jobOf(run)?.id ?? null,
    since: formatTimestamp('launch' in run ? run.launch.at : run.createdAt),
  }));
  printList(rows, { json, ifEmpty: 'No run is active or unknown.' }, (row) => ({
    ID: row.request_id,
    STATE: row.state,
    PERSON: row.person,
    PLAYBOOK: row.playbook,
    ENVIRONMENT: row.environment,
    HOSTS: String(row.hosts.length),
    JOB: String(row.job_id ?? '-'),
    SINCE: row.since,
  }));
}

async function settleFromOptions(requestId: string, options: SettleOptions): Promise<void> {
  const settings = readSettings();
  const given = readSettlementOption(options);
  const reason = loggableReason(options.reason, settings);
  await withStore(settings, 'writes', (store) =>
    retryOnConflict(async () => {
      const run = await findRunOfRequest(store.db, requestId.trim().toLowerCase());
      if (!run) throw new UserError('No run has that request id. See interlock runs list.');
      if (typeof given === 'number') {
        await store.commit(await settleWithJob(store, awxFrom(settings), run, given, reason));
        console.log(`Request ${run.requestId} now has job ${given}. The bot will report how it ends.`);
      } else {
        await store.commit(await settleAsEnded(settings, run, given, reason));
        console.log(`Request ${run.requestId} is settled as ${given}, and its hosts are free.`);
      }
    }),
  );
}

function readSettlementOption({ as, job = '' }: SettleOptions): SettledState | number {
  const given = /^[1-9]\d{0,14}$/.test(job) ? Number(job) : SETTLEMENTS.find((settled) => settled === as);
  if (given !== undefined) return given;
  throw new UserError(`Give --as with one of ${SETTLEMENTS.join(', ')}, or --job with a job's number.`);
}

async function settleAsEnded(settings: Settings, run: Run, settled: SettledState, reason: string): Promise<Change> {
  if (run.state !== 'unknown' && run.state !== 'running')
    throw cannotSettle(`This run is ${run.state}, so there is nothing to settle.`);
  const { state, job } = run;
  if (job && settled === 'not_launched')
    throw cannotSettle(`This run was launched, as job ${job.id}. Settle it as successful, failed or canceled.`);
  if (job && state === 'running' && (await isShown(awxFrom(settings), job.id)))
    throw cannotSettle(`AWX still shows job ${job.id}, so the bot will report how it ends. To stop it, use /cancel.`);
  return settleRun(run, { state: settled }, cliActor(), reason);
}

/** An outage says nothing about the job, which may still be changing its hosts. */
async function isShown(awx: Awx, jobId: number): Promise<boolean> {
  try {
    return (await awx.job(jobId)) !== undefined;
  } catch (error) {
    if (error instanceof AwxError && error.why === 'forbidden') return false;
    throw error;
  }
}

/** The job's result will count as this plan's, also for promotion, so it must be this plan's. */
async function settleWithJob(store: Store, awx: Awx, run: Run, jobId: number, reason: string): Promise<Change> {
  if (run.state !== 'unknown') throw cannotSettle(`This run is ${run.state}. Only an unknown run can be given a job.`);
  const { launch, plan } = run;
  const job = await awx.job(jobId);
  if (!job) throw cannotSettle(`AWX shows no job ${jobId}. Check the number.`);
  if (job.templateId !== plan.template.id)
    throw cannotSettle(`Job ${jobId} is not of this run's template, "${plan.template.name}".`);
  if ((await findClaimedJobs(store.db, [jobId], launch.at - HOUR)).size > 0)
    throw cannotSettle(`Job ${jobId} already belongs to a run. See interlock audit list --job ${jobId}.`);
  if (jobId <= launch.watermark) throw cannotSettle(`Job ${jobId} is older than this run's launch.`);
  const fields = differingFields(launch.body, job);
  if (fields.length > 0)
    throw cannotSettle(
      `Job ${jobId} differs from this run in ${fields.join(', ')}. If it is the one, settle with --as.`,
    );
  return settleRun(run, { job: { id: jobId, status: job.status, url: awx.jobUrl(jobId) } }, cliActor(), reason);
}

function cannotSettle(why: string): UserError {
  return new UserError(why, 1);
}

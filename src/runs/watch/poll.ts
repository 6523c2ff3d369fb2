// Follows the jobs that have not ended, and cancels those that must not go on.
import { AwxError } from '../../awx/awx.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import type { Mask } from '../../domain/mask.js';
import { isFinal, type Job } from '../../domain/run/job.js';
import type { CancelCause, Run } from '../../domain/run/run.js';
import type { Pause } from '../../domain/run/stored-facts.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { MINUTE } from '../../lib/time.js';
import { activeFreeze } from '../../policy/guards/freeze.js';
import { activePause } from '../../policy/guards/pause.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { isConflict } from '../../store/errors.js';
import { readPauses } from '../../store/pauses.js';
import type { RunsContext } from '../context.js';
import { requestJobCancel } from '../end.js';
import { notifyOfOutage, notifyRequester, reviseRun } from '../move.js';

/** A shorter outage delays an outcome too little to mention. */
const OUTAGE_WORTH_TELLING_MS = MINUTE;

/** Follows all running jobs with one bulk poll. */
export class JobPoller {
  readonly #context: RunsContext;
  #failingSince: number | undefined;

  constructor(context: RunsContext) {
    this.#context = context;
  }

  /** Returns the runs whose jobs have ended or are gone, by id, each with what AWX lists of its job. */
  async poll(runs: readonly Run<'running'>[]): Promise<Map<string, Job | undefined>> {
    const { store, now, mask } = this.#context;
    const jobs = new Map((await this.#listJobs(runs)).map((job) => [job.id, job]));
    const pauses = await readPauses(store.db);
    const ended = new Map<string, Job | undefined>();
    const changes: (Change | undefined)[] = [];
    for (const run of runs) {
      const job = jobs.get(run.job.id);
      if (!job || isFinal(job.status)) ended.set(run.id, job);
      else changes.push(followJob(store.rulebooks.known.rulebook, run, job, pauses, now(), mask));
    }
    await this.#commitEach(changes);
    return ended;
  }

  async #listJobs(runs: readonly Run<'running'>[]): Promise<Job[]> {
    const { awx, now } = this.#context;
    try {
      const jobs = await awx.jobs(runs.map(({ job }) => job.id));
      this.#failingSince = undefined;
      return jobs;
    } catch (error) {
      this.#failingSince ??= now();
      if (error instanceof AwxError && now() - this.#failingSince >= OUTAGE_WORTH_TELLING_MS)
        await this.#commitEach(runs.map((run) => notifyOfOutage(run, error.why)));
      throw error;
    }
  }

  /** A run that has moved meanwhile is seen again by the next poll. */
  async #commitEach(changes: readonly (Change | undefined)[]): Promise<void> {
    const commits = changes.flatMap((change) => (change ? [this.#context.store.commit(change)] : []));
    for (const result of await Promise.allSettled(commits))
      if (result.status === 'rejected' && !isConflict(result.reason)) throw result.reason;
  }
}

/** What follows from the status of a job that has not ended. */
function followJob(
  rulebook: Rulebook,
  run: Run<'running'>,
  job: Job,
  pauses: readonly Pause[],
  now: number,
  mask: Mask,
): Change | undefined {
  const why = job.status === 'running' || run.cancel ? undefined : whyNotToStart(rulebook, run, pauses, now);
  if (why) return requestJobCancel(run, { why });
  const waitsFor = (job.status !== 'running' && mask(job.explanation)) || undefined;
  if (run.job.status === job.status && run.job.waitsFor === waitsFor) return undefined;
  return { runs: [reviseRun(run, { job: { ...run.job, status: job.status, waitsFor } })], refresh: [run.id] };
}

/** A job that waits in AWX could start long after the moment at which it was allowed. */
function whyNotToStart(
  rulebook: Rulebook,
  run: Run<'running'>,
  pauses: readonly Pause[],
  now: number,
): 'paused' | 'frozen' | 'never_started' | undefined {
  const { environment } = run.plan;
  if (activePause(pauses, environment, rulebook)) return 'paused';
  const playbook = rulebook.playbooks.get(run.plan.playbook);
  const placement = playbook?.placements.get(environment);
  const passesFreeze = run.passed.some(({ code }) => code === 'frozen');
  if (playbook && placement && !passesFreeze && activeFreeze(playbook, placement, now)) return 'frozen';
  return now >= run.launch.at + LIMITS.startMs ? 'never_started' : undefined;
}

/** Asks AWX to cancel the job, as the run wishes. Returns false if the wish was dropped instead. */
export async function cancelJob(
  { awx, store }: RunsContext,
  run: Run<'running'>,
  { why }: CancelCause,
): Promise<boolean> {
  const jobId = run.job.id;
  const dropped = { runs: [reviseRun(run, { cancel: undefined })], refresh: [run.id] };
  // A pause, a freeze or a long wait only keeps a job from starting. One that has started since goes on.
  const beforeStartOnly = why !== 'asked' && why !== 'differs';
  if (beforeStartOnly && (await awx.job(jobId))?.status === 'running') {
    await store.commit(dropped);
    return false;
  }
  if ((await awx.cancel(jobId)) === 'accepted') return true;

  // AWX gives one answer for "already finished" and "not allowed".
  const job = await awx.job(jobId);
  if (!job || isFinal(job.status)) return true;
  // Only a person's wish is dropped, so that they can ask again. Ours would come back with every poll.
  const asked = why === 'asked';
  await store.commit(
    mergeChanges(asked ? dropped : undefined, notifyRequester(run, { kind: 'cancel_refused', run: summarizeRun(run) })),
  );
  return !asked;
}

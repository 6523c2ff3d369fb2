import { AwxError } from '../../awx/awx.js';
import type { Change } from '../../domain/change.js';
import { isFinal, type Job } from '../../domain/run/job.js';
import type { Run } from '../../domain/run/run.js';
import { MINUTE } from '../../lib/time.js';
import { readPauses } from '../../store/facts.js';
import { isConflict } from '../../store/store.js';
import type { RunsContext } from '../context.js';
import { progressOf, tellingOfOutage } from '../progress.js';

/** A shorter outage delays an outcome too little to mention. */
const OUTAGE_WORTH_TELLING_MS = MINUTE;

/** Follows all running jobs with one bulk poll. */
export class Watch {
  readonly #context: RunsContext;
  #failingSince: number | undefined;

  constructor(context: RunsContext) {
    this.#context = context;
  }

  /** Returns the runs whose jobs have ended or are gone, by id, each with what AWX lists of its job. */
  async poll(runs: readonly Run[]): Promise<Map<string, Job | undefined>> {
    const { awx, store, now } = this.#context;
    const listed = await awx.jobs(runs.flatMap(({ job }) => job?.id ?? [])).catch(async (error: unknown) => {
      this.#failingSince ??= now();
      if (error instanceof AwxError && now() - this.#failingSince >= OUTAGE_WORTH_TELLING_MS) {
        await this.#commitEach(runs.map((run) => tellingOfOutage(run, error.why)));
      }
      throw error;
    });
    this.#failingSince = undefined;

    const jobs = new Map(listed.map((job) => [job.id, job]));
    const pauses = listed.some(({ status }) => status !== 'running' && !isFinal(status))
      ? await readPauses(store.db)
      : [];
    const ended = new Map<string, Job | undefined>();
    const changes = runs.map((run) => {
      const job = run.job && jobs.get(run.job.id);
      if (job && !isFinal(job.status)) return progressOf(store.rulebooks.known.rulebook, run, job, pauses, now());
      ended.set(run.id, job);
      return undefined;
    });
    await this.#commitEach(changes);
    return ended;
  }

  /** A run that has moved meanwhile is seen again by the next poll. */
  async #commitEach(changes: readonly (Change | undefined)[]): Promise<void> {
    const commits = changes.flatMap((change) => (change ? [this.#context.store.commit(change)] : []));
    for (const result of await Promise.allSettled(commits)) {
      if (result.status === 'rejected' && !isConflict(result.reason)) throw result.reason;
    }
  }
}

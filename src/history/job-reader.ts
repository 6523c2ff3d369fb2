import { AwxError, type Awx } from '../awx/awx.js';
import type { JobEvent, JobEventKind, JobEvents } from '../domain/run/job-event.js';
import type { FinishedJob, HostSummary } from '../domain/run/job.js';

export const STARTS = ['playbook_on_play_start', 'playbook_on_task_start'] as const;
export const NO_EVENTS: JobEvents = { events: [], whole: true };

/** Asks about one job, and remembers what went unanswered. */
export class JobReader {
  unread = false;
  eventless = false;
  readonly #awx: Awx;

  constructor(
    awx: Awx,
    readonly job: FinishedJob,
  ) {
    this.#awx = awx;
  }

  summaries(): Promise<HostSummary[] | undefined> {
    return this.#attempt(this.#awx.hostSummaries(this.job.id));
  }

  async events(kinds: readonly JobEventKind[], after?: number): Promise<JobEvents> {
    const reading = this.#awx.jobEvents(this.job.id, kinds, after).then((events) => {
      this.eventless ||= !events;
      return events ?? NO_EVENTS;
    });
    return (await this.#attempt(reading)) ?? { events: [], whole: false };
  }

  output(): Promise<string | undefined> {
    return this.#attempt(this.#awx.outputTail(this.job.id));
  }

  /** The plays and tasks of a successful job of the same code, if AWX has all of them. */
  async precedent(): Promise<readonly JobEvent[] | undefined> {
    const id = await this.#attempt(this.#awx.successOfSameCode(this.job));
    if (id === undefined) return undefined;
    const [job, starts] =
      (await this.#attempt(Promise.all([this.#awx.job(id), this.#awx.jobEvents(id, STARTS)]))) ?? [];
    return job?.resultsReady && starts?.whole ? starts.events : undefined;
  }

  #attempt<Value>(request: Promise<Value>): Promise<Value | undefined> {
    return request.catch((error: unknown) => {
      if (!(error instanceof AwxError)) throw error;
      this.unread = true;
      return undefined;
    });
  }
}

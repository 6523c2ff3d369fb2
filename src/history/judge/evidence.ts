import type { JobEvent, JobEvents } from '../../domain/run/job-event.js';
import type { FinishedJob, HostSummary } from '../../domain/run/job.js';

/** What AWX has told of a finished job. A list that could not be read is empty, and not `whole`. */
export interface Evidence {
  readonly job: Pick<FinishedJob, 'status' | 'started' | 'resultsReady'>;
  /** Ansible's recap. A job that was cut short has none. */
  readonly summaries: readonly HostSummary[] | undefined;
  /** The starts of plays and tasks, and Ansible's own errors and notices. */
  readonly outline: JobEvents;
  /** Every error on a host, whether real, rescued or ignored. */
  readonly errors: JobEvents;
  /** AWX serves no events at all. */
  readonly eventless: boolean;
  /** What hosts did, from the first batch that met trouble. */
  readonly results?: JobEvents;
  /** The outline of a successful job of the same playbook and commit. */
  readonly precedent?: readonly JobEvent[];
  /** The end of the output, which is read only where AWX has no outline. */
  readonly output?: string;
}

export function hasFailed({ failures, unreachable }: HostSummary): boolean {
  return failures + unreachable > 0;
}

export function ofKind(events: readonly JobEvent[], kind: JobEvent['kind']): JobEvent[] {
  return events.filter((event) => event.kind === kind);
}

/** Each host's last event among these. */
export function lastByHost(events: readonly JobEvent[]): Map<string, JobEvent> {
  return new Map(events.map((event) => [event.host, event]));
}

/** AWX answered, and has no event of a play. */
export function lacksOutline({ outline }: Evidence): boolean {
  return outline.whole && ofKind(outline.events, 'playbook_on_play_start').length === 0;
}

/** All that may have stopped a host, or made Ansible stop others. Even a rescued error can. */
export function troubleIn({ outline, errors }: Evidence): JobEvent[] {
  const notices = outline.events.filter(({ kind }) => kind === 'error' || kind === 'playbook_on_no_hosts_remaining');
  return [...notices, ...errors.events.filter(({ ignored }) => !ignored)].sort((a, b) => a.counter - b.counter);
}

/** Ansible counts a host that it gave up on as healthy, so the recap can be believed only if nothing went wrong. */
export function wentSmoothly({ job, summaries = [], outline }: Evidence): boolean {
  return job.status !== 'failed' && !summaries.some(hasFailed) && ofKind(outline.events, 'error').length === 0;
}

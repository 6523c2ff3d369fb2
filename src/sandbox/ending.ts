import type { Json } from '../lib/schema.js';

/** An event as ansible-runner hands it to AWX. */
export interface RunnerEvent {
  readonly event: string;
  readonly stdout?: string;
  readonly event_data?: Readonly<Record<string, Json>>;
}

export interface JobEnding {
  /** By default `failed` if a host failed or was unreachable, else `successful`. */
  readonly status?: 'successful' | 'failed' | 'error' | 'canceled';
  readonly failedHosts?: readonly string[];
  readonly unreachableHosts?: readonly string[];
  /** In place of the hosts that the launch selects. With `canceled`, the cancel came too late to stop them. */
  readonly ranOn?: readonly string[];
  /** The size of a batch. A batch in which every host fails stops the playbook. */
  readonly serial?: number;
  /** One host's failure stops the playbook. */
  readonly anyErrorsFatal?: boolean;
  /** These meet an error that a `rescue` handles. */
  readonly rescuedHosts?: readonly string[];
  /** Plays before the real one that match no host. */
  readonly skippedPlays?: readonly string[];
  /** Commands that check mode skips, in place of the task that changes the hosts. */
  readonly skippedTasks?: readonly string[];
  /** What a real playbook emitted, in place of all that would be made up. Give `status` too. */
  readonly events?: readonly RunnerEvent[];
  readonly stdout?: string;
  /** What the failed task says. */
  readonly message?: string;
  readonly explanation?: string;
  /** Of a fault in AWX itself. It makes the status `error`. */
  readonly traceback?: string;
  /** The results stay away until `deliverResults`. */
  readonly resultsLate?: boolean;
}

/** A variable with one of these values makes a job that ends by itself end badly. */
const TRIGGERS = { failure: '9.9.9', abort: '8.8.8', skippedPlay: '7.7.7' } as const;

export const TRIGGERS_HINT = `As a version or any other value, ${TRIGGERS.failure} fails a host, ${TRIGGERS.abort} stops a rollout midway, and ${TRIGGERS.skippedPlay} skips a play.`;

/** The extra play is other code. At the usual commit, its job would pass for the outline of the usual playbook. */
export const COMMIT_WITH_EXTRA_PLAY = '7'.repeat(40);

export function triggerIn(values: readonly Json[]): string | undefined {
  return Object.values(TRIGGERS).find((trigger) => values.includes(trigger));
}

export function triggeredEnding(trigger: string | undefined, hosts: readonly string[]): JobEnding {
  if (trigger === TRIGGERS.failure) return { failedHosts: hosts.slice(-1) };
  if (trigger === TRIGGERS.skippedPlay) return { skippedPlays: ['Take the hosts out of the load balancer'] };
  if (trigger !== TRIGGERS.abort) return {};
  const serial = Math.ceil(hosts.length / 3);
  return { serial, anyErrorsFatal: true, failedHosts: hosts.slice(0, serial + 1).slice(-1) };
}

export function statusOf(ending: JobEnding): NonNullable<JobEnding['status']> {
  const { status, traceback, failedHosts = [], unreachableHosts = [] } = ending;
  if (status) return status;
  if (traceback !== undefined) return 'error';
  return failedHosts.length + unreachableHosts.length > 0 ? 'failed' : 'successful';
}

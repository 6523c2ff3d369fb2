/** A task's end on one host. */
export const TASK_RESULTS = ['runner_on_ok', 'runner_on_skipped', 'runner_on_failed', 'runner_on_unreachable'] as const;

/** The events that Interlock reads, by Ansible's names. */
export type JobEventKind =
  | (typeof TASK_RESULTS)[number]
  | 'runner_on_start'
  | 'playbook_on_play_start'
  | 'playbook_on_task_start'
  | 'playbook_on_no_hosts_matched'
  | 'playbook_on_no_hosts_remaining'
  | 'error'
  | 'verbose';

/** One step of a job. Text that AWX does not give is empty, and none of it is masked. */
export interface JobEvent {
  readonly kind: JobEventKind;
  /** Its place in the job. */
  readonly counter: number;
  readonly host: string;
  readonly play: string;
  /** The same for every `serial` batch of a play. */
  readonly playId: string;
  readonly task: string;
  /** The task's file and line, or else its name: the same in every job of a commit. */
  readonly taskId: string;
  /** The task's module, by its full name where Ansible gives that. */
  readonly module: string;
  /** Known only for a task's start. */
  readonly handler: boolean;
  /** For a task's start: whether it changed any host. */
  readonly changed: boolean;
  /** By `ignore_errors`. Ansible marks neither a rescued error nor an ignored unreachable host. */
  readonly ignored: boolean;
  /** A skip that is known to come from a false `when`. */
  readonly conditionFalse: boolean;
  readonly message: string;
}

/** Oldest first. Unless `whole`, there were too many, and these are the newest. */
export interface JobEvents {
  readonly events: readonly JobEvent[];
  readonly whole: boolean;
}

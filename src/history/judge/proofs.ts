// The proofs that a host got to the end of its batch.
import type { JobEvent } from '../../domain/run/job-event.js';
import type { Batch } from './batches.js';
import { lastByHost } from './evidence.js';

/**
 * The hosts that went on after the batch's last trouble. Since ansible-core 2.17, `any_errors_fatal` stops them with
 * no event, so a failure in the last task that ran looks the same as an abort.
 */
export function survivors(batch: Batch, failed: ReadonlySet<string>): Set<string> {
  const { tasks, trouble, results } = batch;
  const last = trouble.at(-1);
  if (!last) return hostsOf(results);
  if (!hasOnlyPlainTrouble(batch)) return new Set();

  const since = Math.max(last.counter, results.findLast(({ host }) => failed.has(host))?.counter ?? 0);
  // With `force_handlers`, handlers run even on a host that Ansible has given up on.
  const later = tasks.filter(({ counter, handler }) => counter > since && !handler);
  const [from = Infinity, ids] = [later[0]?.counter, new Set(later.map(({ taskId }) => taskId))];
  const wentOn = hostsOf(results.filter(({ counter, taskId }) => counter > from && ids.has(taskId)));
  // An abort stops all or none, so one host alone has only run a `run_once` task in an `always` section.
  const present = results.filter(({ host, taskId }) => taskId === last.taskId && !failed.has(host));
  return present.every(({ host }) => wentOn.has(host)) ? wentOn : new Set();
}

/**
 * False if hosts that went on may have been given up on all the same. Such hosts still run `rescue` and `always`
 * sections, and at times the rest of the play, but no later play.
 */
export function hasOnlyPlainTrouble({ trouble, results }: Batch): boolean {
  const [afterError, otherwise] = [new Set<string>(), new Set<string>()];
  const erring = new Set<string>();
  for (const { kind, host, taskId, ignored } of results) {
    (erring.delete(host) ? afterError : otherwise).add(taskId);
    if (kind === 'runner_on_failed' && !ignored) erring.add(host);
  }
  // An unreachable host runs nothing more, so it cannot show which tasks are in those sections. Facts come before any.
  const isPlain = ({ kind, module }: JobEvent): boolean =>
    kind === 'runner_on_failed' || (kind === 'runner_on_unreachable' && module.endsWith('gather_facts'));
  return trouble.every(isPlain) && ![...afterError].some((taskId) => otherwise.has(taskId));
}

/** Its only trouble is failures after which the host ran nothing more. */
export function endedEachHostThatErred({ trouble, results }: Batch, failed: ReadonlySet<string>): boolean {
  const latest = lastByHost(results);
  return trouble.every(
    ({ kind, host, counter }) =>
      kind === 'runner_on_failed' && failed.has(host) && latest.get(host)?.counter === counter,
  );
}

/** The hosts that, from the first trouble on, ran every task that the same play had in a successful job. */
export function ranAsInSuccess({ play, tasks, trouble, results }: Batch, successes: readonly Batch[]): Set<string> {
  const lastOf = (some: readonly JobEvent[]): JobEvent | undefined => some.findLast(({ handler }) => !handler);
  const [first, last] = [trouble[0], lastOf(tasks)];
  const success = successes.find(
    (other) => other.play === play && lastOf(other.tasks)?.taskId === last?.taskId && covers(tasks, other.tasks),
  );
  // Trouble that names no host is an abort, or an error that drops a host and leaves no result.
  if (!first || !last || !success || trouble.some(({ host }) => host === '')) return new Set();

  const usual = new Set(success.tasks.map(({ taskId }) => taskId));
  const owed = tasks.filter(({ counter, taskId, handler }) => counter > first.counter && usual.has(taskId) && !handler);
  const ran = (task: JobEvent): Set<string> =>
    hostsOf(results.filter(({ counter, taskId }) => counter > task.counter && taskId === task.taskId));
  const runners = owed.map(ran);
  return new Set([...ran(last)].filter((host) => runners.every((hosts) => hosts.has(host))));
}

/** A change that the success did not make might have notified a handler that never ran. */
function covers(tasks: readonly JobEvent[], success: readonly JobEvent[]): boolean {
  let matched = 0;
  for (const { taskId, changed } of tasks) {
    const twin = success[matched]?.taskId === taskId ? success[matched++] : undefined;
    if (changed && !twin?.changed) return false;
  }
  return matched === success.length;
}

function hostsOf(results: readonly JobEvent[]): Set<string> {
  return new Set(results.map(({ host }) => host));
}

import type { TaskResult } from './job.js';

export interface FailureGroup {
  readonly task: string;
  /** As the first of its hosts gave it. */
  readonly message: string;
  readonly hosts: readonly string[];
}

/** Addresses, times and long numbers, such as process ids, differ from host to host when the fault is the same. */
const INCIDENTAL = /\d{1,3}(?:\.\d{1,3}){3}|\d\d:\d\d:\d\d(?:\.\d+)?|\d{5,}/g;

/** The failures that are alike, the commonest first. */
export function groupLikeFailures(failures: readonly TaskResult[]): FailureGroup[] {
  return groupBy(failures, ({ host, message }) => message.replaceAll(host, '').replace(INCIDENTAL, ''));
}

/** The failures that are the same word for word, the commonest first. */
export function groupEqualFailures(failures: readonly TaskResult[]): FailureGroup[] {
  return groupBy(failures, ({ message }) => message);
}

function groupBy(failures: readonly TaskResult[], gistOf: (failure: TaskResult) => string): FailureGroup[] {
  const groups = new Map<string, FailureGroup & { hosts: string[] }>();
  for (const failure of failures) {
    const { host, task, message } = failure;
    const key = JSON.stringify([task, gistOf(failure)]);
    const group = groups.get(key) ?? { task, message, hosts: [] };
    group.hosts.push(host);
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.hosts.length - a.hosts.length);
}

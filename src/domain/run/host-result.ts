import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';
import type { PlanSpec } from './plan.js';

export const HOST_RESULTS = [
  'done', // it reached the end of the playbook
  'failed',
  'unreachable',
  'unfinished', // it began, and nothing shows that it reached the end. When in doubt, this
  'not_reached', // it was on the card, and nothing ran there
  'unknown', // nobody saw the job's results: it was deleted, settled by an operator, or run by release 0.1.0
] as const;
export type HostResultKind = (typeof HOST_RESULTS)[number];

export const hostResultSchema = z.object({
  host: z.string(),
  result: z.enum(HOST_RESULTS),
  /** Whether a task changed it, or in a dry run would have. Null where that is not known. */
  changed: z.boolean().nullable(),
  /** It ran without being on the card. */
  offCard: z.boolean(),
});
/** What came of a run on one host. */
export type HostResult = Parsed<typeof hostResultSchema>;

export function hostsWith(results: readonly HostResult[], ...kinds: HostResultKind[]): string[] {
  return results.filter(({ result }) => kinds.includes(result)).map(({ host }) => host);
}

export function hostsOffCard(results: readonly HostResult[]): string[] {
  return results.filter(({ offCard }) => offCard).map(({ host }) => host);
}

/** The card's hosts that are not done. */
export function hostsLeft(results: readonly HostResult[]): string[] {
  return results.filter(({ result, offCard }) => result !== 'done' && !offCard).map(({ host }) => host);
}

/**
 * The hosts that "finish the rest" names. The `also_limit` hosts join every run unnamed, so where only they are left,
 * it is the whole run again.
 */
export function restOf(plan: PlanSpec, results: readonly HostResult[]): readonly string[] {
  const left = new Set(hostsLeft(results));
  const rest = plan.hosts.filter((host) => left.has(host));
  if (rest.length > 0 || left.size === 0) return rest;
  return plan.hosts.length > 0 ? plan.hosts : plan.alsoLimit;
}

export function unknownResults(hosts: readonly string[]): HostResult[] {
  return hosts.map((host) => ({ host, result: 'unknown', changed: null, offCard: false }));
}

/** Each host is counted once: `ok` and `changed` are those that are done. Release 0.1.0 logged only the first four. */
export const hostCountsSchema = z.object({
  ok: z.number(),
  changed: z.number(),
  failed: z.number(),
  unreachable: z.number(),
  unfinished: z.number().optional(),
  not_reached: z.number().optional(),
});
export type HostCounts = Parsed<typeof hostCountsSchema>;

/** Undefined unless every host's result is known. */
export function countHosts(results: readonly HostResult[]): Required<HostCounts> | undefined {
  const counts = { ok: 0, changed: 0, failed: 0, unreachable: 0, unfinished: 0, not_reached: 0 };
  for (const { result, changed } of results) {
    if (result === 'unknown') return undefined;
    counts[result !== 'done' ? result : changed ? 'changed' : 'ok']++;
  }
  return counts;
}

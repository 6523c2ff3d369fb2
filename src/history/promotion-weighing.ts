// Weighs the runs of one target, newest first: has each host that it had then passed, and none failed since?
import { HOST_RESULTS } from '../domain/run/host-result.js';
import type { HostLack } from '../domain/run/promotion.js';
import type { LikeRun } from '../store/like-runs.js';

/** A run, with the hosts that the target had at its launch. Without them it did not touch the target, or cannot tell. */
export interface TargetRun extends LikeRun {
  readonly had: readonly string[] | undefined;
}

export interface Weighing {
  /** Older runs could not change the verdict. */
  readonly settled: boolean;
  /** The runs that pass the target between them. Empty unless it has passed. */
  readonly proof: readonly LikeRun[];
  /** Those of them whose commit passed. */
  readonly tested: readonly LikeRun[];
  readonly lacks: ReadonlyMap<string, HostLack['why']>;
  /** The hosts on which one more run would pass the target, with those that were added since. */
  readonly rest: readonly string[];
}

/** A run that may have completed the target, and the hosts that it and older runs have yet to show done. */
interface Completion {
  readonly run: TargetRun;
  readonly wanted: Set<string>;
}

const BAD_RESULTS = HOST_RESULTS.filter((result) => result !== 'done' && result !== 'not_reached');

/** `hosts`: the target's enabled hosts now. `since`: where the window begins. */
export function weighTarget(hosts: readonly string[], runs: readonly TargetRun[], since: number): Weighing {
  const enabled = new Set(hosts);
  const kept = (names: readonly string[] = []): string[] => names.filter((host) => enabled.has(host));
  const latest = new Map<string, { lack?: 'failed' | 'too_old'; run: LikeRun }>();
  const [running, unvouched] = [new Set<string>(), new Set<string>()];
  const completions = new Map<string, Completion>();
  let required: readonly string[] | undefined;
  let completed: { by: LikeRun; alone: LikeRun | undefined } | undefined;
  let settled = false;

  for (const run of runs) {
    if (run.state === 'launching' || run.state === 'running') {
      for (const host of run.awaited) running.add(host);
      continue;
    }
    const { failed, done, vouches } = readResults(run);
    const passed = new Set(vouches ? kept(done) : []);
    if (!vouches) for (const host of done) unvouched.add(host);
    for (const host of kept(failed)) if (!latest.has(host)) latest.set(host, { lack: 'failed', run });
    for (const host of passed)
      if (!latest.has(host)) latest.set(host, { lack: run.at < since ? 'too_old' : undefined, run });

    const had = kept(run.had);
    if (had.length > 0) {
      required ??= had;
      // Of two runs with the same hosts, the newer has more results behind it.
      const key = had.join();
      if (run.at >= since && run.state !== 'partial' && !completions.has(key))
        completions.set(key, { run, wanted: new Set(had) });
    }
    for (const { run: by, wanted } of completions.values()) {
      for (const host of passed) wanted.delete(host);
      if (wanted.size === 0)
        completed ??= { by, alone: had.length > 0 && had.every((host) => passed.has(host)) ? run : undefined };
    }
    settled =
      completed !== undefined ||
      (required?.every((host) => latest.has(host)) === true && [...latest.values()].some(({ lack }) => lack));
    if (settled) break;
  }

  const isDone = (host: string): boolean => latest.has(host) && latest.get(host)?.lack === undefined;
  const judged = new Set([...(completed ? [] : (required ?? hosts)), ...latest.keys()]);
  let lacking = [...judged].filter((host) => !isDone(host));
  // Only a partial run shows them all done.
  const onlyPartial = !completed && lacking.length === 0;
  if (onlyPartial) lacking = [...judged];
  const whyOf = (host: string): HostLack['why'] =>
    running.has(host)
      ? 'running'
      : (latest.get(host)?.lack ?? (onlyPartial || unvouched.has(host) ? 'partial' : 'not_run'));
  const counted = [...new Set([...latest.values()].map(({ run }) => run))];
  const passes = lacking.length === 0 ? completed : undefined;
  return {
    settled,
    proof: passes ? [passes.by, ...counted] : [],
    // A canary at a newer commit does not displace the commit that passed on every host.
    tested: passes?.alone ? [passes.alone] : counted,
    lacks: new Map(lacking.map((host) => [host, whyOf(host)])),
    rest: hosts.filter((host) => onlyPartial || !isDone(host)),
  };
}

/** A host that a run never reached is in neither list, and keeps its earlier result. */
function readResults(run: TargetRun): { failed: readonly string[]; done: readonly string[]; vouches: boolean } {
  const { state, results, awaited, alsoLimit, strayed, released, had } = run;
  const { done = [], failed = [], unreachable = [], not_reached: missed = [] } = results;
  const bad = [...awaited, ...BAD_RESULTS.flatMap((result) => results[result] ?? [])];
  // What fails on a load balancer, or on no host at all, has failed for every host.
  const failedBeside =
    [...failed, ...unreachable].some((host) => host === 'localhost' || alsoLimit.includes(host)) ||
    (state === 'failed' && bad.length + missed.length === 0);
  if (failedBeside) return { failed: [...bad, ...done], done: [], vouches: false };
  const isWhole = had !== undefined && !(state === 'successful' && missed.length > 0);
  return { failed: bad, done, vouches: state !== 'unknown' && !strayed && (released === null || isWhole) };
}

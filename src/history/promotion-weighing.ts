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

/** What an ended run shows of the target's enabled hosts. A host that it never reached is in no list. */
interface Showing {
  readonly run: LikeRun;
  readonly had: readonly string[];
  readonly failed: readonly string[];
  readonly passed: ReadonlySet<string>;
  /** Done, in a run that proves nothing. */
  readonly unvouched: readonly string[];
}

const BAD_RESULTS = HOST_RESULTS.filter((result) => result !== 'done' && result !== 'not_reached');

/** `hosts`: the target's enabled hosts now. `since`: where the window begins. */
export function weighTarget(hosts: readonly string[], runs: readonly TargetRun[], since: number): Weighing {
  const enabled = new Set(hosts);
  const isUnderWay = ({ state }: LikeRun): boolean => state === 'launching' || state === 'running';
  const showings = runs.filter((run) => !isUnderWay(run)).map((run) => readRun(run, enabled));
  const recent = showings.filter(({ run }) => run.at >= since);
  const latest = latestByHost(showings);
  const isDone = (host: string): boolean => {
    const showing = latest.get(host);
    return showing !== undefined && showing.passed.has(host) && showing.run.at >= since;
  };

  const completing = findCompleting(recent);
  const later = completing ? showings.slice(0, showings.indexOf(completing)) : showings;
  const required = (completing ?? showings.find(({ had }) => had.length > 0))?.had ?? hosts;
  const judged = [...new Set([...required, ...latestByHost(later).keys()])];
  const notDone = judged.filter((host) => !isDone(host));
  // Without a completing run, only a partial one can show them all done.
  const lacking = !completing && notDone.length === 0 ? judged : notDone;

  const running = new Set(runs.filter(isUnderWay).flatMap(({ awaited }) => awaited));
  const unvouched = new Set(showings.flatMap((showing) => showing.unvouched));
  const whyOf = (host: string): HostLack['why'] => {
    const showing = latest.get(host);
    if (running.has(host)) return 'running';
    if (!showing) return unvouched.has(host) ? 'partial' : 'not_run';
    return !showing.passed.has(host) ? 'failed' : isDone(host) ? 'partial' : 'too_old';
  };
  const counted = [...new Set(judged.flatMap((host) => latest.get(host)?.run ?? []))];
  const passes = completing && lacking.length === 0;
  const whole = passes ? findWholePass(recent) : undefined;
  return {
    settled: completing !== undefined || (notDone.length > 0 && required.every((host) => latest.has(host))),
    proof: passes ? [completing.run, ...counted] : [],
    // A canary at a newer commit does not displace the commit that passed on every host.
    tested: whole ? [whole.run] : counted,
    lacks: new Map(lacking.map((host) => [host, whyOf(host)])),
    rest: hosts.filter((host) => notDone.length === 0 || !isDone(host)),
  };
}

function latestByHost(showings: readonly Showing[]): Map<string, Showing> {
  return new Map(
    showings.toReversed().flatMap((showing) => [...showing.passed, ...showing.failed].map((host) => [host, showing])),
  );
}

/** The newest run by whose end every host that the target had then had passed. A partial run is never that run. */
function findCompleting(showings: readonly Showing[]): Showing | undefined {
  const passedSoFar = new Set<string>();
  let completing: Showing | undefined;
  for (const showing of showings.toReversed()) {
    const { run, had, passed } = showing;
    for (const host of passed) passedSoFar.add(host);
    const counts = run.state !== 'partial' && passed.size > 0 && had.length > 0;
    if (counts && had.every((host) => passedSoFar.has(host))) completing = showing;
  }
  return completing;
}

/** The newest run that passed the target alone, unless a host has failed since: its commit may be why. */
function findWholePass(showings: readonly Showing[]): Showing | undefined {
  const found = showings.find(
    ({ had, passed, failed }) => failed.length > 0 || (had.length > 0 && had.every((host) => passed.has(host))),
  );
  return found?.failed.length === 0 ? found : undefined;
}

function readRun(run: TargetRun, enabled: ReadonlySet<string>): Showing {
  const { state, results, awaited, alsoLimit, strayed, released } = run;
  const { done = [], failed = [], unreachable = [], not_reached: missed = [] } = results;
  const kept = (names: readonly string[] = []): string[] => names.filter((host) => enabled.has(host));
  const bad = [...awaited, ...BAD_RESULTS.flatMap((result) => results[result] ?? [])];
  // What fails on a load balancer, or on no host at all, has failed for every host.
  const failedBeside =
    [...failed, ...unreachable].some((host) => host === 'localhost' || alsoLimit.includes(host)) ||
    (state === 'failed' && bad.length + missed.length === 0);
  const isWhole = run.had !== undefined && state !== 'partial';
  const vouches = !failedBeside && state !== 'unknown' && !strayed && (released === null || isWhole);
  return {
    run,
    had: kept(run.had),
    failed: kept(failedBeside ? [...bad, ...done] : bad),
    passed: new Set(vouches ? kept(done) : []),
    unvouched: vouches ? [] : done,
  };
}

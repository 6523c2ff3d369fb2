// Whether a request has passed in the environment that it is promoted from, and at which commit.
import { isDeepStrictEqual } from 'node:util';
import type { Template } from '../domain/run/awx-facts.js';
import { FULL_COMMIT, LACKS, NO_GROUP, type Lack, type Promotion } from '../domain/run/promotion.js';
import type { Authorized } from '../policy/authorize.js';
import { groupOf, type AwxFacts } from '../policy/facts.js';
import { codeSourceOf, sourceOf } from '../policy/guards/promotion.js';
import type { Session } from '../store/database.js';
import { findLikeRuns, type LikeRun } from '../store/like-runs.js';
import { weighTarget, type Weighing } from './promotion-weighing.js';

/** The last run or two mostly settle it. The gate holds the launch lock meanwhile, so the search has an end. */
const RUNS_READ = [2, 16, 200];
const NAMES_LOGGED = 20;
const COMMITS_LOGGED = 5;

/** The weighing of each target that the request touches, under its group in the source. Undefined if none can be made. */
export async function weighPromotion(
  session: Session,
  authorized: Authorized,
  { sourceHosts }: AwxFacts,
  now: number,
): Promise<{ weighings: Map<string, Weighing>; everRan: boolean } | undefined> {
  const { playbook, placement, request, vars } = authorized;
  const source = sourceOf(authorized);
  if (!source || !sourceHosts) return undefined;
  const { name: environment, inventory } = source.environment;
  const like = {
    playbook: playbook.alias,
    environment,
    template: { name: source.template },
    inventory: { name: inventory },
    vars,
  };
  const since = (request.later?.at ?? now) - placement.guards.promoteWithinMs;
  const there = { ...authorized, placement: source };

  const weighings = new Map<string, Weighing>();
  let runs: LikeRun[] = [];
  for (const most of RUNS_READ) {
    runs = await findLikeRuns(session, like, most);
    for (const [group, hosts] of Object.entries(sourceHosts)) {
      const ofTarget = runs.map((run) => ({ ...run, had: hostsThen(there, run, group) }));
      weighings.set(group, weighTarget(hosts, ofTarget, since));
    }
    if (runs.length < most || [...weighings.values()].every(({ settled }) => settled)) break;
  }
  return { weighings, everRan: runs.length > 0 };
}

/** Undefined where the playbook needs no promotion. */
export async function findPromotion(
  session: Session,
  authorized: Authorized,
  awxFacts: AwxFacts,
  now: number,
): Promise<Promotion | undefined> {
  const inventory = sourceOf(authorized)?.environment.inventory;
  if (inventory === undefined) return undefined;
  const weighed = await weighPromotion(session, authorized, awxFacts, now);
  if (!weighed) return { lack: { kind: 'unread', inventory } };
  if (Object.values(awxFacts.sourceHosts ?? {}).some((hosts) => hosts.length === 0))
    return { lack: { kind: 'no_hosts', inventory } };
  if (!weighed.everRan) return { lack: { kind: 'never_ran' } };
  const weighings = [...weighed.weighings.values()];
  if (weighings.some(({ proof }) => proof.length === 0)) return { lack: listLacks(weighings) };

  const tested = weighings.flatMap((weighing) => weighing.tested).toSorted((a, b) => b.at - a.at);
  const [newest] = tested;
  const { template } = awxFacts;
  const isPinnable =
    newest &&
    typeof template !== 'string' &&
    FULL_COMMIT.test(newest.commit) &&
    hadSameCode(authorized, template, newest);
  return {
    passedAt: Math.min(...weighings.flatMap(({ proof }) => proof.map(({ at }) => at))),
    commits: [...new Set(tested.flatMap(({ commit }) => commit || []))].slice(0, COMMITS_LOGGED),
    pinnable: isPinnable ? newest.commit : undefined,
  };
}

/** Release 0.1.0 recorded no targets. Its run shows a target's hosts only if it was asked for that target, whole. */
function hostsThen(there: Authorized, run: LikeRun, group: string): readonly string[] | undefined {
  if (!run.released) return run.targets && Object.hasOwn(run.targets, group) ? run.targets[group] : undefined;
  if (group === NO_GROUP) return run.alsoLimit;
  const { targets, except, exactHosts, leftOut } = run.released.request;
  const known = there.playbook.targets;
  const named = targets.length === 0 && known.length === 1 ? known : targets;
  const isWhole = named.every((name) => known.includes(name)) && except.length === 0 && !exactHosts && !leftOut;
  return isWhole && named.some((target) => groupOf(there, target) === group) ? run.released.hosts : undefined;
}

/** It goes by what the run had, since its template may have left a feature branch since. */
function hadSameCode(authorized: Authorized, template: Template, { code, released }: LikeRun): boolean {
  // The plain fingerprint that 0.1.0 stored covers the project and the template's branch, but not the catalog's.
  if (released)
    return (
      released.fingerprint === template.fingerprint &&
      released.branch === (authorized.playbook.launch.scm_branch ?? null)
    );
  return isDeepStrictEqual(code, codeSourceOf(authorized, template));
}

function listLacks(weighings: readonly Weighing[]): Lack {
  const all = [...new Map(weighings.flatMap(({ lacks }) => [...lacks]))];
  const lacks = LACKS.flatMap((why) => {
    const hosts = all.flatMap(([host, its]) => (its === why ? host : [])).sort();
    const more = hosts.splice(NAMES_LOGGED).length;
    return hosts.length > 0 ? { why, hosts, more } : [];
  });
  return { kind: 'hosts', lacks };
}

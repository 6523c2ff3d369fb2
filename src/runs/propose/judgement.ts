// Gathers the facts for a decision, and spells the decision for the audit log. The card and the gate share both.
import type { DecisionData, RequestColumns } from '../../domain/audit/event.js';
import { codesOf, type Refusal } from '../../domain/request/refusal.js';
import type { RunRequest } from '../../domain/request/request.js';
import type { StoredFacts } from '../../domain/run/stored-facts.js';
import type { Authorized } from '../../policy/authorize.js';
import type { Decision } from '../../policy/decide.js';
import type { AwxFacts, Facts } from '../../policy/facts.js';
import { promotionKey } from '../../policy/guards/promotion.js';
import type { Session } from '../../store/database.js';
import { countScheduledRuns, findHostHolders, findRecentLaunches, isPromoted } from '../../store/facts.js';
import { readPauses } from '../../store/pauses.js';
import type { VersionedRulebook } from '../../store/rulebooks.js';

/** A decision with all that it rested on. */
export interface Judgement {
  readonly rulebookVersion: number;
  readonly authorized: Authorized;
  readonly facts: Facts;
  readonly decision: Decision;
}

export async function readStoredFacts(
  session: Session,
  { person, playbook, placement, vars }: Authorized,
  { inventory, machines }: AwxFacts,
  now: number,
): Promise<StoredFacts> {
  const { rateLimit, promoteFrom } = placement.guards;
  const needsHosts = typeof inventory !== 'string' && !playbook.readOnly;
  return {
    recentLaunches: rateLimit
      ? await findRecentLaunches(session, person.name, rateLimit.key, now - rateLimit.windowMs)
      : [],
    holders: needsHosts ? await findHostHolders(session, inventory.id, inventory.candidates, machines, now) : [],
    pauses: await readPauses(session),
    promoted: promoteFrom !== undefined && (await isPromoted(session, promotionKey(playbook.alias, promoteFrom, vars))),
    scheduledRuns: await countScheduledRuns(session, person.name),
  };
}

/** The request's names, where the rulebook knows them. Any other name is the person's own text, which is never chained. */
export function knownNames(
  { rulebook }: VersionedRulebook,
  request: RunRequest | undefined,
): Pick<RequestColumns, 'playbook' | 'environment' | 'check_mode'> {
  const { playbook, environment } = request ?? {};
  return {
    playbook: playbook !== undefined && rulebook.playbooks.has(playbook) ? playbook : null,
    environment: environment !== undefined && rulebook.environments.has(environment) ? environment : null,
    check_mode: request?.checkMode ?? false,
  };
}

/** For a refusal that needed no facts. */
export function describeRefusal(
  current: VersionedRulebook,
  request: RunRequest | undefined,
  refusals: readonly Refusal[],
): DecisionData {
  return {
    verdict: 'denied',
    reasons: codesOf(refusals),
    ...knownNames(current, request),
    rulebook_version: current.version,
  };
}

export function describeJudgement({ rulebookVersion, authorized, facts, decision }: Judgement): DecisionData {
  const { playbook, placement, request, vars } = authorized;
  const result =
    decision.verdict === 'denied'
      ? { reasons: codesOf(decision.refusals), hosts: decision.hosts }
      : {
          reasons: [],
          hosts: [...decision.plan.spec.hosts, ...playbook.alsoLimit],
          plan_hash: decision.plan.hash,
          passed: codesOf(decision.passed),
        };
  return {
    verdict: decision.verdict,
    ...result,
    playbook: playbook.alias,
    environment: placement.environment.name,
    extra_vars: { ...placement.fixedVars, ...vars },
    check_mode: request.checkMode,
    ticket: request.ticket ?? null,
    rulebook_version: rulebookVersion,
    facts: { ...facts, machines: undefined },
  };
}

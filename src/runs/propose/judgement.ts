// Gathers the facts for a decision, and spells the decision for the audit log. The card and the gate share both.
import type { DecisionData, RequestColumns } from '../../domain/audit/event.js';
import { LIMITS } from '../../domain/limits.js';
import type { Mask } from '../../domain/mask.js';
import { codesOf, type Refusal } from '../../domain/request/refusal.js';
import type { RunRequest } from '../../domain/request/request.js';
import type { Preset } from '../../domain/run/preset.js';
import type { Run } from '../../domain/run/run.js';
import type { StoredFacts } from '../../domain/run/stored-facts.js';
import { findPromotion } from '../../history/promotion.js';
import { digest, newSalt } from '../../lib/digest.js';
import { entriesOf } from '../../policy/access.js';
import type { Authorized } from '../../policy/authorize.js';
import { decide, hostsDecidedOn, type Decision } from '../../policy/decide.js';
import type { AwxFacts, Facts } from '../../policy/facts.js';
import { countsAgainst } from '../../policy/guards/rate-limit.js';
import { presetsInForce } from '../../policy/presets.js';
import { saltTemplate, templateFacts } from '../../policy/template-facts.js';
import { chainedTicket } from '../../policy/ticket.js';
import type { Session } from '../../store/database.js';
import { countScheduledRuns, findHostHolders, findRecentLaunches } from '../../store/facts.js';
import { readPauses } from '../../store/pauses.js';
import type { VersionedRulebook } from '../../store/rulebooks.js';

const REFUSAL_FACTS_BYTES = 32 * 1024;

/** A decision with all that it rested on. */
export interface Judgement {
  readonly rulebookVersion: number;
  readonly authorized: Authorized;
  readonly facts: Facts;
  readonly decision: Decision;
  /** Of the plan's fingerprint, and so of its hash. */
  readonly salt: string;
  /** Masked. Empty unless there is a plan. */
  readonly presets: readonly Preset[];
}

/** Decides. The gate gives its run's salt, so that the same plan gets the same hash. */
export function judge(
  grounds: Pick<Judgement, 'rulebookVersion' | 'authorized' | 'facts'>,
  mask: Mask,
  salt = newSalt(),
): Judgement {
  const { authorized, facts } = grounds;
  const { template } = facts;
  if (typeof template === 'string') return { ...grounds, decision: decide(authorized, facts), salt, presets: [] };
  const decision = decide(authorized, { ...facts, template: saltTemplate(template, salt) });
  const presets = decision.verdict === 'allowed' ? presetsInForce(template, decision.plan.spec, mask) : [];
  return { ...grounds, decision, salt, presets };
}

/** Whether the plan just allowed is the one on the run's card. */
export function isPlanOf(run: Run, { decision, facts: { template } }: Judgement): boolean {
  if (decision.verdict !== 'allowed' || typeof template === 'string') return false;
  if (run.salt !== undefined) return decision.plan.hash === run.planHash;
  // 0.1.0 had no salt, and spelled every choice as text. The rest of the plan and the survey fix the variables.
  const { spec } = decision.plan;
  const asReleased = {
    ...spec,
    template: { ...spec.template, fingerprint: template.fingerprint },
    body: { ...spec.body, extra_vars: run.plan.body.extra_vars },
  };
  return digest(asReleased) === run.planHash;
}

export async function readStoredFacts(
  session: Session,
  authorized: Authorized,
  awxFacts: AwxFacts,
  now: number,
): Promise<StoredFacts> {
  const { rulebook, person, playbook, placement } = authorized;
  const { inventory, machines } = awxFacts;
  const { rateLimit } = placement.guards;
  const needsHosts = typeof inventory !== 'string' && !playbook.readOnly;
  const launches = rateLimit
    ? await findRecentLaunches(session, entriesOf(rulebook, person), now - rateLimit.windowMs)
    : [];
  return {
    recentLaunches: launches.filter((past) => countsAgainst(past, authorized, awxFacts)).map(({ at }) => at),
    holders: needsHosts ? await findHostHolders(session, inventory.id, inventory.candidates, machines, now) : [],
    pauses: await readPauses(session),
    promotion: await findPromotion(session, authorized, awxFacts, now),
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
  const { template } = facts;
  const logged = {
    ...facts,
    machines: undefined,
    targetHosts: undefined,
    sourceHosts: undefined,
    template: typeof template === 'string' ? template : templateFacts(authorized, hostsDecidedOn(decision), template),
  };
  const result =
    decision.verdict === 'denied'
      ? { reasons: codesOf(decision.refusals), ...keepSmall(decision.hosts, logged) }
      : {
          reasons: [],
          hosts: [...decision.plan.spec.hosts, ...playbook.alsoLimit],
          plan_hash: decision.plan.hash,
          passed: codesOf(decision.passed),
          facts: logged,
        };
  return {
    verdict: decision.verdict,
    ...result,
    playbook: playbook.alias,
    environment: placement.environment.name,
    extra_vars: { ...placement.fixedVars, ...vars },
    check_mode: request.checkMode,
    ticket: chainedTicket(authorized),
    rulebook_version: rulebookVersion,
  };
}

/** Anybody can be refused again and again, and the chain keeps it for ever. Part of the facts would replay wrongly. */
function keepSmall(hosts: readonly string[], facts: object): Pick<DecisionData, 'hosts' | 'host_count' | 'facts'> {
  if (Buffer.byteLength(JSON.stringify(facts)) <= REFUSAL_FACTS_BYTES) return { hosts, facts };
  return { hosts: hosts.slice(0, LIMITS.hostsInRefusal), host_count: hosts.length };
}

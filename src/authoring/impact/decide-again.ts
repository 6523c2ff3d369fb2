import { codesOf, type Mismatch } from '../../domain/request/refusal.js';
import { nameOfMissing } from '../../domain/request/request.js';
import type { PlanSpec } from '../../domain/run/plan.js';
import { digest } from '../../lib/digest.js';
import type { Authorization, Authorized } from '../../policy/authorize.js';
import { decide, hostsDecidedOn, type Decision } from '../../policy/decide.js';
import { groupOf, type Facts } from '../../policy/facts.js';
import { sourceOf } from '../../policy/guards/promotion.js';
import { WITHHELD } from '../../policy/template-facts.js';

/** What the log would have to hold, and does not. */
export type FactGap =
  'no_facts' | 'template' | 'inventory' | 'hosts' | 'rate_window' | 'promotion' | 'locks' | 'awx_role';

export type ReplayedVerdict =
  | { readonly verdict: 'allowed'; readonly approvals: number }
  | { readonly verdict: 'denied'; readonly reasons: readonly string[] }
  | { readonly verdict: 'asked'; readonly missing: readonly string[] }
  | { readonly verdict: 'cannot_tell'; readonly gaps: readonly FactGap[] };

/** The facts of a logged decision, with the request for which they were gathered. */
export interface LoggedFacts {
  readonly facts: Facts;
  readonly gatheredFor: Authorized;
}

/** Decides on logged facts, but only where they answer all that these rules ask. */
export function decideAgain(
  authorization: Authorization,
  recorded: LoggedFacts | undefined,
): ReplayedVerdict & { spec?: PlanSpec } {
  if (authorization.verdict === 'denied') return { verdict: 'denied', reasons: codesOf(authorization.refusals) };
  if (authorization.verdict === 'incomplete')
    return { verdict: 'asked', missing: authorization.missing.map(nameOfMissing) };
  if (!recorded) return { verdict: 'cannot_tell', gaps: ['no_facts'] };
  const gaps = findGaps(recorded, authorization.authorized);
  if (gaps.length > 0) return { verdict: 'cannot_tell', gaps };

  const decision = decide(authorization.authorized, recorded.facts);
  if (restsOnWithheld(recorded, authorization.authorized, decision))
    return { verdict: 'cannot_tell', gaps: ['template'] };
  return decision.verdict === 'denied'
    ? { verdict: 'denied', reasons: codesOf(decision.refusals) }
    : { verdict: 'allowed', approvals: decision.approvalsNeeded, spec: decision.plan.spec };
}

/** The log holds only those of a template's values that were wanted then, so it cannot say that another is not there. */
function restsOnWithheld({ facts, gatheredFor: then }: LoggedFacts, now: Authorized, decision: Decision): boolean {
  const { template } = facts;
  // 0.1.0 logged a fingerprint, and withheld nothing that `findGaps` does not know of.
  if (decision.verdict === 'allowed' || typeof template === 'string' || Object.hasOwn(template, 'fingerprint'))
    return false;
  const isDoubtful = (problem: Mismatch): boolean =>
    problem.kind === 'var_ignored' ||
    (problem.kind === 'field_ignored' && template.own[problem.field] === WITHHELD) ||
    (problem.kind === 'survey_refuses' &&
      template.survey.some(({ variable, type }) => variable === problem.name && type.startsWith('multi')));
  const wanted = ({ playbook, placement, vars }: Authorized, of: Decision): string =>
    digest([
      hostsDecidedOn(of),
      playbook.alsoLimit,
      playbook.hostsVar ?? null,
      playbook.launch,
      placement.fixedVars,
      vars,
    ]);
  return (
    decision.refusals.some((refusal) => refusal.code === 'template_mismatch' && refusal.problems.some(isDoubtful)) &&
    wanted(now, decision) !== wanted(then, decide(then, facts))
  );
}

function findGaps({ facts, gatheredFor: then }: LoggedFacts, now: Authorized): FactGap[] {
  const { playbook, placement } = now;
  const [limit, oldLimit] = [placement.guards.rateLimit, then.placement.guards.rateLimit];
  // A template's own values are logged only under the names that the plan then had.
  const ownVarsMatter = typeof facts.template !== 'string' && !facts.template.asks.extra_vars;
  const newOwnVars = ownVarsMatter && !isSubset(variableNamesOf(now), variableNamesOf(then));
  const [awxUser, oldAwxUser] = [now, then].map((of) => (of.rulebook.settings.awxRoles ? of.person.awx : undefined));
  const [environment, oldEnvironment] = [placement.environment, then.placement.environment];
  const otherProduction =
    environment.productionElsewhere.length > 0 &&
    digest(environment.productionElsewhere) !== digest(oldEnvironment.productionElsewhere);
  const otherLocks = environment.isolated
    ? !oldEnvironment.isolated && facts.holders.length > 0
    : oldEnvironment.isolated;

  const gaps: FactGap[] = [];
  if (placement.template !== then.placement.template || newOwnVars) gaps.push('template');
  if (environment.inventory !== oldEnvironment.inventory || otherProduction) gaps.push('inventory');
  else if (!hostsAreKnown(facts, then, now)) gaps.push('hosts');
  if (limit && (limit.key !== oldLimit?.key || limit.windowMs > oldLimit.windowMs)) gaps.push('rate_window');
  if (sourceOf(now) && !promotionIsKnown(facts, then, now)) gaps.push('promotion');
  if (!playbook.readOnly && (then.playbook.readOnly || otherLocks)) gaps.push('locks');
  if (awxUser !== undefined && awxUser !== oldAwxUser) gaps.push('awx_role');
  return gaps;
}

/** The log holds the hosts that were candidates then, and their place in the groups that were named then. */
function hostsAreKnown({ inventory }: Facts, then: Authorized, now: Authorized): boolean {
  if (typeof inventory === 'string') return true;
  const groups = (of: Authorized, targets: readonly string[]): string[] => targets.map((name) => groupOf(of, name));
  const sources = (of: Authorized): string =>
    digest([of.hosts, of.hosts.length > 0 ? [] : groups(of, of.targets), of.exceptHosts, of.playbook.alsoLimit]);
  const { group, productionGroups } = now.placement.environment;
  const targets = [...(now.targets.length > 0 ? now.targets : now.playbook.targets), ...now.exceptTargets];
  const needed = [...groups(now, targets), ...productionGroups, ...(group === undefined ? [] : [group])];
  return sources(then) === sources(now) && isSubset(needed, Object.keys(inventory.groups));
}

function variableNamesOf({ playbook, placement }: Authorized): string[] {
  return [...playbook.vars.keys(), ...Object.keys(placement.fixedVars), playbook.hostsVar ?? []].flat();
}

/** A pass is logged with its age, and a lack only as the window of the time made it. */
function promotionIsKnown({ promotion }: Facts, then: Authorized, now: Authorized): boolean {
  if (promotionOf(now) !== promotionOf(then)) return false;
  const widened = now.placement.guards.promoteWithinMs - then.placement.guards.promoteWithinMs;
  if (!promotion) return true;
  if ('passedAt' in promotion) return widened >= 0 || Number.isFinite(promotion.passedAt);
  return widened <= 0 || promotion.lack.kind !== 'hosts';
}

/** All that the search of past runs went by, but for the window. */
function promotionOf(authorized: Authorized): string | undefined {
  const { playbook, vars } = authorized;
  const source = sourceOf(authorized);
  if (!source) return undefined;
  const { name, inventory, group } = source.environment;
  const targets = authorized.targets.length > 0 ? authorized.targets : playbook.targets;
  const groups = targets.map((target) => groupOf({ ...authorized, placement: source }, target));
  return digest({
    name,
    inventory,
    group,
    groups,
    template: source.template,
    vars,
    branch: playbook.launch.scm_branch,
  });
}

function isSubset(some: readonly string[], all: readonly string[]): boolean {
  return some.every((name) => all.includes(name));
}

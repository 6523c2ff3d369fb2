import { codesOf, PASSABLE, type Mismatch, type Refusal } from '../domain/request/refusal.js';
import type { PlanSpec } from '../domain/run/plan.js';
import { digest } from '../lib/digest.js';
import type { Authorized } from './authorize.js';
import type { Facts } from './facts.js';
import { access } from './guards/access.js';
import { approval, approvalsRequired } from './guards/approval.js';
import { awxRole } from './guards/awx-role.js';
import { freeze } from './guards/freeze.js';
import type { Guard } from './guards/guard.js';
import { hostLock } from './guards/host-lock.js';
import { later } from './guards/later.js';
import { maxHosts, refuseLongLimit } from './guards/max-hosts.js';
import { pause } from './guards/pause.js';
import { pinOf, promotion } from './guards/promotion.js';
import { rateLimit } from './guards/rate-limit.js';
import { selectHosts } from './hosts.js';
import { launchBody, takesHostList } from './launch-body.js';
import { productionInventories } from './production-hosts.js';

const GUARDS: readonly Guard[] = [
  access,
  pause,
  awxRole,
  later,
  freeze,
  maxHosts,
  rateLimit,
  hostLock,
  promotion,
  approval,
];

/** Proof that the policy allowed this spec. The private member keeps a copy with other contents from passing as one. */
class Plan {
  #hash: string | undefined;
  readonly spec: PlanSpec;

  constructor(spec: PlanSpec) {
    this.spec = spec;
  }

  get hash(): string {
    return (this.#hash ??= digest(this.spec));
  }
}
export type { Plan };

export type Decision =
  | { readonly verdict: 'denied'; readonly refusals: readonly Refusal[]; readonly hosts: readonly string[] }
  /** `passed`: what break-glass passes. */
  | {
      readonly verdict: 'allowed';
      readonly plan: Plan;
      readonly approvalsNeeded: number;
      readonly passed: readonly Refusal[];
    };

/** The hosts that a decision was about, `also_limit` aside. */
export function hostsDecidedOn(decision: Decision): readonly string[] {
  return decision.verdict === 'denied' ? decision.hosts : decision.plan.spec.hosts;
}

/** Gives every reason that applies, or the only `Plan` there is. It needs no clock, database or network. */
export function decide(authorized: Authorized, facts: Facts): Decision {
  const { person, playbook, placement, request, vars } = authorized;
  const { template, inventory } = facts;
  const refusals: Refusal[] = [];
  const problems: Mismatch[] = [];
  if (typeof template === 'string')
    problems.push({ kind: template === 'workflow' ? template : `template_${template}` });
  if (typeof inventory === 'string')
    problems.push({ kind: `inventory_${inventory}`, inventory: placement.environment.inventory });
  else
    for (const name of productionInventories(placement.environment))
      if (inventory.unread?.includes(name)) problems.push({ kind: 'production_unread', inventory: name });

  const asList = typeof template !== 'string' && takesHostList(template, playbook.hostsVar);
  const hosts = typeof inventory === 'string' ? [] : selectHosts(authorized, inventory, asList, refusals);
  // With no hosts to send, the template's complaints would only be noise.
  const hostsStand = hosts.length > 0 || refusals.length === 0;
  for (const guard of GUARDS) {
    const refusal = guard(authorized, facts, hosts);
    if (refusal) refusals.push(refusal);
  }

  let spec: PlanSpec | undefined;
  if (typeof template !== 'string' && typeof inventory !== 'string' && hostsStand) {
    const { checkMode } = request;
    const pin = pinOf(authorized, facts);
    const launch = launchBody(template, {
      playbook,
      placement,
      inventory,
      hosts,
      vars,
      checkMode,
      commit: pin?.commit,
    });
    problems.push(...launch.problems);
    const tooLong = refuseLongLimit(launch.body.limit);
    if (tooLong && !codesOf(refusals).includes(tooLong.code)) refusals.push(tooLong);
    // An empty limit means every host.
    if (hosts.length + playbook.alsoLimit.length === 0)
      refusals.push({ code: 'no_hosts', inventory: inventory.name, groups: [] });
    spec = {
      person: person.name,
      playbook: playbook.alias,
      environment: placement.environment.name,
      production: placement.environment.production,
      template: { id: template.id, name: template.name, fingerprint: template.fingerprint },
      inventory: { id: inventory.id, name: inventory.name },
      hosts,
      alsoLimit: playbook.alsoLimit,
      vars,
      fixedVars: placement.fixedVars,
      launch: playbook.launch,
      ...(pin && { pin }),
      checkMode,
      readOnly: playbook.readOnly,
      body: launch.body,
    };
  }
  if (problems.length > 0) refusals.push({ code: 'template_mismatch', template: placement.template, problems });

  const breakGlass = request.breakGlass !== undefined;
  const blocking = breakGlass ? refusals.filter(({ code }) => !PASSABLE.includes(code)) : refusals;
  if (!spec || blocking.length > 0) return { verdict: 'denied', refusals: blocking, hosts };
  return {
    verdict: 'allowed',
    plan: new Plan(spec),
    approvalsNeeded: breakGlass ? 0 : approvalsRequired(authorized),
    passed: refusals,
  };
}

import type { PlanSpec } from '../../domain/run/plan.js';
import type { Person, Placement, Rulebook } from '../../rulebook/rulebook.js';
import { hasAnyRole, holdsRight, identityOf } from '../access.js';
import type { Authorized } from '../authorize.js';
import type { Guard } from './guard.js';

type Subject = Pick<PlanSpec, 'person' | 'playbook' | 'environment'>;

export function approvalsRequired({ playbook, placement }: Pick<Authorized, 'playbook' | 'placement'>): number {
  return playbook.readOnly ? 0 : placement.guards.approvals;
}

export function isApprover(person: Person, { guards }: Placement, now: number): boolean {
  return holdsRight(person, 'approve', now) && hasAnyRole(person, guards.approvers);
}

export function placementOf({ playbooks }: Rulebook, { playbook, environment }: Subject): Placement | undefined {
  return playbooks.get(playbook)?.placements.get(environment);
}

export function mayApprove(rulebook: Rulebook, name: string, plan: Subject, now: number): boolean {
  const [person, placement] = [rulebook.people.get(name), placementOf(rulebook, plan)];
  return !!person && !!placement && isApprover(person, placement, now) && !isSamePerson(rulebook, name, plan.person);
}

export function isSamePerson(rulebook: Rulebook, one: string, other: string): boolean {
  return countPeople(rulebook, [one, other]) === 1;
}

export function countPeople({ people }: Rulebook, names: readonly string[]): number {
  return new Set(names.map((name) => identityOf(people.get(name) ?? { name }))).size;
}

/** An approval counts only while its giver may still approve this plan. */
export const approval: Guard = (authorized, { approvedBy, now }) => {
  const { rulebook, person, playbook, placement, request } = authorized;
  const needed = approvalsRequired(authorized);
  // At the card approvals are still to come, unless break-glass is to pass them.
  if (needed === 0 || (!approvedBy && request.breakGlass === undefined)) return undefined;
  const plan = { person: person.name, playbook: playbook.alias, environment: placement.environment.name };
  const given = (approvedBy ?? []).filter((name) => mayApprove(rulebook, name, plan, now));
  return countPeople(rulebook, given) < needed ? { code: 'not_approved', needed } : undefined;
};

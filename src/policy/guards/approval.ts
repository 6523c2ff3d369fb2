import type { Rulebook } from '../../rulebook/rulebook.js';
import { holdsRight } from '../access.js';
import type { Authorized } from '../authorize.js';
import type { Guard } from './guard.js';

export function approvalsRequired({ playbook, placement }: Authorized): number {
  return playbook.readOnly ? 0 : placement.guards.approvals;
}

export function mayApprove(rulebook: Rulebook, name: string, requester: string, now: number): boolean {
  const person = rulebook.people.get(name);
  return person !== undefined && name !== requester && holdsRight(person, 'approve', now);
}

/** An approval counts only while its giver still holds the right. */
export const approval: Guard = (authorized, { approvedBy, now }) => {
  const { rulebook, person, request } = authorized;
  const needed = approvalsRequired(authorized);
  // At the card approvals are still to come, unless break-glass is to pass them.
  if (needed === 0 || (!approvedBy && request.breakGlass === undefined)) return undefined;
  const given = new Set(approvedBy?.filter((name) => mayApprove(rulebook, name, person.name, now)));
  return given.size < needed ? { code: 'not_approved', needed } : undefined;
};

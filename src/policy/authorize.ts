import type { Refusal } from '../domain/request/refusal.js';
import type { Missing, RunRequest, Vars } from '../domain/request/request.js';
import type { Person, Placement, Playbook, Rulebook } from '../rulebook/rulebook.js';
import { isInert } from '../rulebook/value.js';
import { hasAnyRole, mayRun } from './access.js';
import { environmentsFor, nearestPlaybooks } from './offers.js';
import { readScope, type Scope } from './scope.js';
import { readVariables, type RequestGaps } from './variables.js';

const LONGEST_TICKET = 100;

/** A request that the rulebook allows, as far as it can tell with no facts. */
export interface Authorized extends Scope {
  readonly rulebook: Rulebook;
  readonly person: Person;
  readonly playbook: Playbook;
  readonly placement: Placement;
  readonly request: RunRequest;
  readonly vars: Vars;
  readonly defaulted: readonly string[];
}

export type Authorization =
  | { readonly verdict: 'denied'; readonly refusals: readonly Refusal[] }
  | { readonly verdict: 'incomplete'; readonly missing: readonly Missing[] }
  | { readonly verdict: 'authorized'; readonly authorized: Authorized };

/** Gives every reason that applies, and a refusal before a question. It needs no clock, database or network. */
export function authorize(rulebook: Rulebook, personName: string, request: RunRequest): Authorization {
  const person = rulebook.people.get(personName);
  if (!person) return { verdict: 'denied', refusals: [{ code: 'unknown_user' }] };
  const playbook = rulebook.playbooks.get(request.playbook);
  if (!playbook) {
    const nearest = nearestPlaybooks(rulebook, person, request.playbook);
    return { verdict: 'denied', refusals: [{ code: 'unknown_playbook', name: request.playbook, nearest }] };
  }

  const gaps: RequestGaps = { refusals: [], missing: [] };
  const { refusals, missing } = gaps;
  const placement = findPlacement(rulebook, person, playbook, request.environment, gaps);
  const scope = readScope(rulebook, playbook, request, gaps);
  const variables = readVariables(playbook, request, gaps);
  checkTicket(placement, request.ticket, gaps);
  if (request.breakGlass !== undefined && !person.rights.has('break-glass'))
    refusals.push({ code: 'right_missing', right: 'break-glass' });

  if (refusals.length > 0) return { verdict: 'denied', refusals };
  if (!placement || missing.length > 0) return { verdict: 'incomplete', missing };
  const authorized = { rulebook, person, playbook, placement, request, ...scope, ...variables };
  return { verdict: 'authorized', authorized };
}

function findPlacement(
  rulebook: Rulebook,
  person: Person,
  playbook: Playbook,
  name: string | undefined,
  { refusals, missing }: RequestGaps,
): Placement | undefined {
  const placement = name === undefined ? undefined : playbook.placements.get(name);
  if (placement && mayRun(person, placement)) return placement;

  const allowed = environmentsFor(person, playbook);
  const candidates = placement ? [placement] : [...playbook.placements.values()];
  const withRole = candidates.filter(({ roles }) => hasAnyRole(person, roles));
  if (withRole.length === 0)
    refusals.push({
      code: 'playbook_not_allowed',
      playbook: playbook.alias,
      roles: placement?.roles ?? playbook.roles,
    });

  const forbid = (environment: string, roles: readonly string[]): void => {
    if (!hasAnyRole(person, roles)) refusals.push({ code: 'environment_forbidden', environment, roles, allowed });
  };
  if (name === undefined) {
    if (allowed.length > 0) missing.push({ what: 'environment', choices: allowed });
    // No answer could help, so there is no question.
    else for (const { environment } of withRole) forbid(environment.name, environment.roles);
    return undefined;
  }

  const environment = rulebook.environments.get(name);
  if (!environment) refusals.push({ code: 'unknown_environment', name, allowed });
  else {
    if (!placement) refusals.push({ code: 'environment_not_allowed', environment: name, allowed });
    forbid(name, environment.roles);
  }
  return placement;
}

function checkTicket(
  placement: Placement | undefined,
  ticket: string | undefined,
  { refusals, missing }: RequestGaps,
): void {
  const pattern = placement?.guards.ticket;
  if (ticket === undefined) {
    if (pattern) missing.push({ what: 'ticket', pattern: pattern.source });
  } else if (
    ticket.length > LONGEST_TICKET ||
    !isInert(ticket) ||
    !(pattern?.matches(ticket) ?? /^\S+$/.test(ticket))
  ) {
    refusals.push({ code: 'invalid_ticket', ticket, pattern: pattern?.source ?? `\\S{1,${LONGEST_TICKET}}` });
  }
}

import { programActor } from '../domain/audit/event.js';
import type { Refusal } from '../domain/request/refusal.js';
import { activePerson } from '../policy/access.js';
import { environmentsFor } from '../policy/offers.js';
import { isSameAccount } from '../rulebook/narrow.js';
import type { Person, Playbook } from '../rulebook/rulebook.js';
import type { Act, RunsContext } from '../runs/context.js';
import { appendEvents } from '../store/events.js';
import { findTokenByHash, type ProgramToken } from '../store/programs.js';
import type { RulebookInForce } from '../store/rulebooks.js';
import { hashSecret, tokenState } from './tokens.js';

/** A program and the person for whom it acts, under the rulebook of this one call. */
export interface Caller {
  readonly token: ProgramToken;
  readonly person: Person;
  readonly current: RulebookInForce;
}

/** The one source of a program's identity. A bad token costs one read, and leaves no trace. */
export async function identifyCaller({ store, now }: RunsContext, secret: string): Promise<Caller | undefined> {
  const token = await findTokenByHash(store.db, hashSecret(secret));
  if (!token || tokenState(token, now()) !== 'live') return undefined;
  const current = await store.rulebooks.current();
  const person = findActiveAccount(current, token.person, now());
  return person && { token, person, current };
}

/** The person, if they have access under every version that binds. */
export function findActiveAccount(
  { rulebook, contested }: RulebookInForce,
  name: string,
  now: number,
): Person | undefined {
  const person = activePerson(rulebook, name, now);
  return contested.every((other) => isSameAccount(person, other.rulebook.people.get(name))) ? person : undefined;
}

/** Commits the call as a `message`, before anything is done about it. `text` is already masked. */
export async function logCall({ store, now }: RunsContext, caller: Caller, tool: string, text: string): Promise<Act> {
  const { program, person } = caller.token;
  const by = programActor(program);
  const messageSeq = await appendEvents(store.db, [
    { kind: 'message', actor: by, data: { program, person, tool }, text },
  ]);
  return { by, at: now(), messageSeq };
}

export function outsideToken(
  { playbooks, environments }: ProgramToken,
  playbook: string,
  environment: string,
): Refusal[] {
  const outside = (what: 'playbook' | 'environment', name: string, allowed: string[] | null): Refusal[] =>
    allowed && !allowed.includes(name) ? [{ code: 'outside_token', what, allowed }] : [];
  return [...outside('playbook', playbook, playbooks), ...outside('environment', environment, environments)];
}

/** The playbooks that both the person and the token may run, each with where. */
export function playbooksOpenTo({ token, person, current }: Caller): { playbook: Playbook; environments: string[] }[] {
  return [...current.rulebook.playbooks.values()].flatMap((playbook) => {
    const environments = environmentsFor(person, playbook).filter(
      (environment) => outsideToken(token, playbook.alias, environment).length === 0,
    );
    return environments.length > 0 ? [{ playbook, environments }] : [];
  });
}

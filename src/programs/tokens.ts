import { hash, randomBytes } from 'node:crypto';
import { mergeChanges, type Change } from '../domain/change.js';
import type { Run } from '../domain/run/run.js';
import { UserError } from '../lib/user-error.js';
import { accessEnded } from '../policy/access.js';
import type { Person, Rulebook } from '../rulebook/rulebook.js';
import type { Act } from '../runs/context.js';
import { withdrawRun } from '../runs/end.js';
import type { Session } from '../store/database.js';
import { retryOnConflict } from '../store/errors.js';
import { lockProgram } from '../store/locks.js';
import { dropInvites, findToken, saveToken, type ProgramToken } from '../store/programs.js';
import { findRunsIn } from '../store/runs.js';
import type { Store, Transaction } from '../store/store.js';

export type Grant = Pick<ProgramToken, 'program' | 'person' | 'playbooks' | 'environments' | 'expiresAt'>;

export function tokenState({ revokedAt, expiresAt }: ProgramToken, now: number): 'live' | 'expired' | 'revoked' {
  if (revokedAt !== null) return 'revoked';
  return now < expiresAt ? 'live' : 'expired';
}

export async function findOpenCards(
  session: Session,
  { program, person }: ProgramToken,
): Promise<Run<'awaiting_confirmation'>[]> {
  return (await findRunsIn(session, ['awaiting_confirmation'], { person })).filter((run) => run.program === program);
}

/** Runs `work` in a transaction that has the program to itself. */
export function withProgram<Result>(
  store: Store,
  program: string,
  work: (transaction: Transaction, token: ProgramToken | undefined) => Promise<Result>,
): Promise<Result> {
  return retryOnConflict(() =>
    store.transaction(async (transaction) => {
      await lockProgram(transaction, program);
      return work(transaction, await findToken(transaction, program));
    }),
  );
}

/** Gives the token, which is never seen again. */
export function createToken(store: Store, grant: Grant, act: Act): Promise<string> {
  return withProgram(store, grant.program, async (transaction, old) => {
    if (old && tokenState(old, act.at) === 'live') {
      throw new UserError(
        `${old.program} already has a token, for ${old.person}. Choose another name, or first run: interlock token revoke ${old.program}`,
      );
    }
    return replaceToken(transaction, old, grant, act, 'command');
  });
}

/** Call it inside `withProgram`, as the last step. */
export async function replaceToken(
  transaction: Transaction,
  old: ProgramToken | undefined,
  grant: Grant,
  act: Act,
  how: 'command' | 'invite',
): Promise<string> {
  const { program, person, playbooks, environments, expiresAt } = grant;
  const secret = newSecret('ilk');
  const ending = old && tokenState(old, act.at) === 'live' ? await endToken(transaction, old, act) : undefined;
  await dropInvites(transaction, program);
  await saveToken(transaction, {
    ...grant,
    hash: hashSecret(secret),
    createdAt: act.at,
    createdBy: act.by,
    revokedAt: null,
  });
  const data = { program, person, playbooks, environments, expires_at: new Date(expiresAt).toISOString(), how };
  await transaction.commit(mergeChanges(ending, { events: [{ kind: 'token_created', actor: act.by, data }] }));
  return secret;
}

/** Ends the program's token, its open cards and the invites that could bring it back. Undefined if it had none. */
export function revokeToken(store: Store, program: string, act: Act): Promise<{ withdrawn: number } | undefined> {
  return withProgram(store, program, async (transaction, token) => {
    const invites = await dropInvites(transaction, program);
    const ending = token?.revokedAt === null ? await endToken(transaction, token, act) : undefined;
    const change = mergeChanges(ending, {
      events: invites.map(({ person }) => ({
        kind: 'token_revoked',
        actor: act.by,
        data: { program, person, what: 'invite' },
      })),
    });
    if (change.events.length === 0) {
      if (token) return undefined;
      throw new UserError('No program has that name. interlock token list shows them.', 1);
    }
    await transaction.commit(change);
    return { withdrawn: change.runs.length };
  });
}

async function endToken(session: Session, token: ProgramToken, act: Act): Promise<Change> {
  const { program, person } = token;
  await saveToken(session, { ...token, revokedAt: act.at });
  const cards = await findOpenCards(session, token);
  return mergeChanges(
    { events: [{ kind: 'token_revoked', actor: act.by, data: { program, person, what: 'token' } }] },
    ...cards.map((run) => withdrawRun(run, act, 'canceled')),
  );
}

/** `ilk`: a token. `ili`: an invite. Masking knows both prefixes. */
export function newSecret(prefix: 'ilk' | 'ili'): string {
  return `${prefix}_${randomBytes(24).toString('hex')}`;
}

/** With 192 random bits there is nothing to guess, so a salt or a slow hash would add nothing. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}

/** The name goes on cards and into the chain, so it is short and cannot pass for anything else. */
export function isProgramName(text: string): boolean {
  return /^[a-z0-9][a-z0-9-]{0,39}$/.test(text);
}

/** Refuses a token that could never work, and gives its person. */
export function checkGrant(rulebook: Rulebook, grant: Grant, now: number): Person {
  if (!isProgramName(grant.program))
    throw new UserError("A program's name is up to 40 lower-case letters, digits and dashes, such as deploy-agent.");
  const person = rulebook.people.get(grant.person);
  if (!person) throw unknownNameError('person', grant.person);
  if (accessEnded(person, now))
    throw new UserError(`The access of ${person.name} has ended. Extend their \`until\` in the rulebook first.`);
  for (const name of grant.playbooks ?? []) if (!rulebook.playbooks.has(name)) throw unknownNameError('playbook', name);
  for (const name of grant.environments ?? [])
    if (!rulebook.environments.has(name)) throw unknownNameError('environment', name);
  return person;
}

function unknownNameError(what: string, name: string): UserError {
  return new UserError(
    `The rulebook in force has no ${what} ${JSON.stringify(name)}. Check the name; if it is new, run interlock reload first.`,
  );
}

import { programActor } from '../domain/audit/event.js';
import { holdAccount } from '../store/accounts.js';
import { takeLaunchLock } from '../store/locks.js';
import { findInvite, saveInvite } from '../store/programs.js';
import type { Store } from '../store/store.js';
import { findActiveAccount } from './caller.js';
import { PROGRAM_LIMITS } from './limits.js';
import { hashSecret, newSecret, replaceToken, withProgram, type Grant } from './tokens.js';

export type Redemption =
  | { readonly kind: 'token'; readonly token: string; readonly grant: Grant }
  | { readonly kind: 'invalid_invite' | 'name_taken' };

const INVALID = { kind: 'invalid_invite' } as const;

export async function issueInvite(
  store: Store,
  { program, person, now, messageSeq }: { program: string; person: string; now: number; messageSeq?: number },
): Promise<{ code: string; until: number }> {
  const code = newSecret('ili');
  const until = now + PROGRAM_LIMITS.inviteMs;
  await withProgram(store, program, async (transaction) => {
    if (!(await holdAccount(transaction, person, messageSeq))) return;
    await saveInvite(transaction, { hash: hashSecret(code), program, person, expiresAt: until }, now);
    const data = { program, person, expires_at: new Date(until).toISOString(), message_seq: messageSeq };
    await transaction.commit({ events: [{ kind: 'invite', actor: person, data }] });
  });
  return { code, until };
}

/** Exchanges an invite for a token, once. A wrong code writes nothing. */
export async function redeemInvite(store: Store, code: string, now: number): Promise<Redemption> {
  const invite = await findInvite(store.db, hashSecret(code));
  if (!invite || now >= invite.expiresAt) return INVALID;
  const { program, person } = invite;
  if (!findActiveAccount(await store.rulebooks.current(), person, now)) return INVALID;

  return withProgram(store, program, async (transaction, old) => {
    // A new rulebook, which may end the account, drops the invite before this or the token after it.
    await takeLaunchLock(transaction);
    if (!(await findInvite(transaction, invite.hash))) return INVALID;
    // Even a name whose token has ended stays its person's, so that `program:NAME` in the log means one thing.
    if (old && old.person !== person) return { kind: 'name_taken' };
    // Renewing a token must not undo an operator's narrowing.
    const narrowing = { playbooks: old?.playbooks ?? null, environments: old?.environments ?? null };
    const grant = { program, person, ...narrowing, expiresAt: now + PROGRAM_LIMITS.invitedTokenMs };
    const act = { by: programActor(program), at: now };
    return { kind: 'token', token: await replaceToken(transaction, old, grant, act, 'invite'), grant };
  });
}

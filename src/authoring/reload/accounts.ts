// An account is a name with its Telegram id. When either goes, all that the account held ends for good.
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { WAITING, type WaitingRun } from '../../domain/run/run.js';
import { UserError } from '../../lib/user-error.js';
import { rulebookFrom } from '../../rulebook/load.js';
import { isSameAccount } from '../../rulebook/narrow.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { denyRun } from '../../runs/end.js';
import { reviseRun } from '../../runs/move.js';
import { closeAccounts, revokeTokensOf } from '../../store/accounts.js';
import type { Session } from '../../store/database.js';
import { takeLaunchLock } from '../../store/locks.js';
import { listTokens, type ProgramToken } from '../../store/programs.js';
import {
  hasUncheckedVersions,
  readStoredFiles,
  takeUncheckedVersions,
  type VersionedRulebook,
} from '../../store/rulebooks.js';
import { findRunsIn } from '../../store/runs.js';
import type { Store } from '../../store/store.js';

/** Undefined if today's checks reject it: that must not keep its replacement out. */
export async function readStoredRulebook(session: Session, version: number): Promise<Rulebook | undefined> {
  const files = await readStoredFiles(session, version);
  try {
    return rulebookFrom(files);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Call it under the launch lock, as the new version is stored. The caller commits the change. */
export async function endReplacedAccounts(
  transaction: Session,
  before: Rulebook | undefined,
  { rulebook, version }: VersionedRulebook,
): Promise<Change | undefined> {
  const names = findChangedAccounts(before, rulebook);
  if (names.length === 0) return undefined;
  await closeAccounts(transaction, names);
  const tokens = await revokeTokensOf(transaction, names, Date.now());
  const ended = new Set(names);
  const runs = await findRunsIn(transaction, WAITING);
  return mergeChanges(
    logRevoked(tokens),
    ...runs.map((run) =>
      ended.has(run.person)
        ? denyRun(run, [{ code: 'unknown_user' }], SYSTEM, { stage: 'gate', rulebook_version: version })
        : forgetApprovers(run, ended),
    ),
  );
}

/** Release 0.1.0 stored its versions without ending any token. This makes up for it, once. */
export async function endTokensOfPastAccounts(store: Store, now: number): Promise<void> {
  if (!(await hasUncheckedVersions(store.db))) return;
  await store.transaction(async (transaction) => {
    await takeLaunchLock(transaction);
    const versions = await takeUncheckedVersions(transaction);
    const live = (await listTokens(transaction)).filter((token) => token.revokedAt === null && now < token.expiresAt);
    const revoked: ProgramToken[] = [];
    for (const { version, storedAt } of versions) {
      if (version === 1 || !live.some(({ createdAt }) => createdAt <= storedAt)) continue;
      const before = await readStoredRulebook(transaction, version - 1);
      const names = findChangedAccounts(before, await readStoredRulebook(transaction, version));
      revoked.push(...(await revokeTokensOf(transaction, names, now, storedAt)));
    }
    await transaction.commit(logRevoked(revoked));
  });
}

/** A name that is new counts too: whatever is still stored under it was somebody else's. */
function findChangedAccounts(before: Rulebook | undefined, after: Rulebook | undefined): string[] {
  const names = new Set([...(before?.people.keys() ?? []), ...(after?.people.keys() ?? [])]);
  return [...names].filter((name) => !isSameAccount(before?.people.get(name), after?.people.get(name)));
}

function logRevoked(tokens: readonly ProgramToken[]): Change {
  return {
    events: tokens.map(({ program, person }) => ({
      kind: 'token_revoked',
      actor: SYSTEM,
      data: { program, person, what: 'token' },
    })),
  };
}

function forgetApprovers(run: WaitingRun, ended: ReadonlySet<string>): Change | undefined {
  const stays = (name: string): boolean => !ended.has(name);
  const approvedBy = run.approvedBy.filter(stays);
  // Written even if nothing differs, so that an approval given under the old rulebook just now is judged again.
  if (run.state === 'awaiting_approval')
    return { runs: [reviseRun(run, { approvedBy, asked: run.asked.filter(stays) })] };
  return run.approvedBy.every(stays) ? undefined : { runs: [reviseRun(run, { approvedBy })] };
}

import { hostname } from 'node:os';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges } from '../../domain/change.js';
import type { Mask } from '../../domain/mask.js';
import { digest } from '../../lib/digest.js';
import type { Log } from '../../lib/log.js';
import type { Clock } from '../../lib/time.js';
import { UserError } from '../../lib/user-error.js';
import { raiseAlert } from '../../policy/alerts.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import type { RulebookFiles } from '../../rulebook/rulebook.js';
import type { Session } from '../../store/database.js';
import { retryOnConflict } from '../../store/errors.js';
import { takeLaunchLock } from '../../store/locks.js';
import { clearContests, contestVersion, newestVersion, storeRulebook } from '../../store/rulebooks.js';
import type { Store } from '../../store/store.js';
import { requireValidRulebook, type ValidRulebook } from '../check/check.js';
import { endReplacedAccounts, endTokensOfPastAccounts, readStoredRulebook } from './accounts.js';
import { carryPauses } from './pauses.js';

const PROBLEMS_TOLD = 10;

interface KeeperContext {
  readonly store: Store;
  readonly now: Clock;
  readonly mask: Mask;
  readonly log: Log;
}

/** Files that cannot be read have the error in their place, and its message for a digest. */
interface FilesRead {
  readonly hash: string;
  readonly files: RulebookFiles | UserError;
}

/** Keeps the stored rulebook in step with this replica's files. */
export class RulebookKeeper {
  readonly #context: KeeperContext;
  readonly #dir: string;
  /** The digests of the files as last read, as last adopted or rejected, and as last found valid. */
  #readHash: string | undefined;
  #handledHash: string | undefined;
  #validHash: string | undefined;

  constructor(context: KeeperContext, dir: string) {
    this.#context = context;
    this.#dir = dir;
  }

  /** Fails only when the files are bad and there is no stored rulebook to go on with. */
  async start(): Promise<void> {
    await endTokensOfPastAccounts(this.#context.store, this.#context.now());
    await this.#adoptOrReject(this.#readFiles());
    await this.#context.store.rulebooks.current();
  }

  /** Takes an edit once it has stood still from one call to the next, so that a half-saved one never counts. */
  async refresh(): Promise<void> {
    const read = this.#readFiles();
    const unchanged = read.hash === this.#readHash;
    this.#readHash = read.hash;
    if (unchanged && read.hash !== this.#handledHash) await this.#adoptOrReject(read);
    await this.#context.store.rulebooks.current();
  }

  #readFiles(): FilesRead {
    try {
      const files = readRulebookFiles(this.#dir);
      return { hash: digest(files), files };
    } catch (error) {
      if (error instanceof UserError) return { hash: error.message, files: error };
      throw error;
    }
  }

  async #adoptOrReject({ hash, files }: FilesRead): Promise<void> {
    try {
      if (files instanceof UserError) throw files;
      await this.#adopt(await requireValidRulebook(files, this.#context.now()));
      this.#validHash = hash;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await this.#reject(error);
    }
    this.#handledHash = hash;
  }

  async #adopt(candidate: ValidRulebook): Promise<void> {
    const { store, now, log } = this.#context;
    // Files that go from the current version back to an old one are a revert. Any other old files are a stale replica's.
    const wereCurrent = async (newest: number, transaction: Session): Promise<boolean> =>
      this.#validHash !== undefined && (await newestVersion(transaction, this.#validHash)) === newest;
    const { version: keptVersion, outdated: filesVersion } = await adoptRulebook(store, candidate, SYSTEM, wereCurrent);
    if (filesVersion === undefined) {
      log.info({ rulebook_version: keptVersion }, 'the rulebook is in force');
      // Neither a restart nor an edit settles a contest, and whoever made it may think that it did.
      const { rulebook, contested } = store.rulebooks.known;
      const versions = contested.map(({ version }) => version);
      if (versions.length > 0)
        await store.commit(raiseAlert(rulebook, { kind: 'rulebook_contested', versions, keptVersion }, now()));
      return;
    }
    log.warn(
      { files_version: filesVersion, rulebook_version: keptVersion },
      'these rulebook files are older than the stored rulebook, so a launch must pass both. Run interlock reload with the files that are meant',
    );
    const alert = { kind: 'rulebook_outdated', host: hostname(), filesVersion, keptVersion } as const;
    const event = {
      kind: 'rulebook_rejected',
      actor: SYSTEM,
      data: { why: 'outdated', files_version: filesVersion, rulebook_version: keptVersion, host: alert.host },
    } as const;
    const { rulebook } = await store.rulebooks.current();
    await store.commit(mergeChanges({ events: [event] }, raiseAlert(rulebook, alert, now())));
  }

  async #reject(error: UserError): Promise<void> {
    const { store, now, mask, log } = this.#context;
    if ((await newestVersion(store.db)) === 0) throw error;
    const { rulebook, version } = await store.rulebooks.current();
    const problems = mask(error.message).split('\n').slice(0, PROBLEMS_TOLD);
    log.error(
      { problems, rulebook_version: version },
      'the rulebook files do not pass check, so the stored rulebook stays',
    );
    const event = {
      kind: 'rulebook_rejected',
      actor: SYSTEM,
      data: { why: 'invalid', rulebook_version: version, host: hostname() },
      text: problems.join('\n'),
    } as const;
    const alert = { kind: 'rulebook_rejected', problems, keptVersion: version } as const;
    await store.commit(mergeChanges({ events: [event] }, raiseAlert(rulebook, alert, now())));
  }
}

interface Adoption {
  /** The version in force. */
  readonly version: number;
  readonly fresh: boolean;
  /** Set when the files were left out, as being this older version. */
  readonly outdated?: number;
}

/**
 * Makes these files the current rulebook, for every replica. Files that were in force once before replace only a
 * version that `mayRevert` accepts. That is judged under the lock, since other replicas may be adopting theirs.
 * Otherwise they may be a revert or a stale copy, so their version binds too. Only a call with no `mayRevert`, which is
 * an operator's word on what is meant, ends that.
 */
export async function adoptRulebook(
  store: Store,
  { files, rulebook }: ValidRulebook,
  actor: string,
  mayRevert?: (newest: number, transaction: Session) => Promise<boolean>,
): Promise<Adoption> {
  const hash = digest(files);
  const adoption = await retryOnConflict(() =>
    store.transaction(async (transaction): Promise<Adoption> => {
      await takeLaunchLock(transaction);
      const [newest, same] = [await newestVersion(transaction), await newestVersion(transaction, hash)];
      const settled = !mayRevert && (await clearContests(transaction));
      // A settled contest is a new version even of the same files, so that the log shows who ended it.
      if (same > 0 && same === newest && !settled) return { version: newest, fresh: false };
      if (same > 0 && mayRevert && !(await mayRevert(newest, transaction))) {
        await contestVersion(transaction, same);
        return { version: newest, fresh: false, outdated: same };
      }
      const version = newest + 1;
      await storeRulebook(transaction, version, hash, files);
      const before = newest === 0 ? rulebook : await readStoredRulebook(transaction, newest);
      const endings = await endReplacedAccounts(transaction, before, { version, rulebook });
      const pauses = before && (await carryPauses(transaction, before, rulebook));
      const data = { rulebook_version: version, hash, host: hostname() };
      await transaction.commit(mergeChanges({ events: [{ kind: 'rulebook', actor, data }] }, endings, pauses));
      return { version, fresh: true };
    }),
  );
  if (adoption.outdated === undefined) store.rulebooks.keepCompiled({ version: adoption.version, rulebook });
  await store.rulebooks.current();
  return adoption;
}

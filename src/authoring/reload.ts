import { hostname } from 'node:os';
import { SYSTEM } from '../domain/audit/event.js';
import { mergeChanges } from '../domain/change.js';
import type { Mask } from '../domain/mask.js';
import { digest } from '../lib/digest.js';
import type { Log } from '../lib/log.js';
import type { Clock } from '../lib/time.js';
import { UserError } from '../lib/user-error.js';
import { raiseAlert } from '../policy/alerts.js';
import { readRulebookFiles } from '../rulebook/files.js';
import { failedCheck } from '../rulebook/load.js';
import type { Rulebook, RulebookFiles } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { takeLaunchLock } from '../store/facts.js';
import { newestVersion, storeRulebook } from '../store/rulebooks.js';
import type { Store } from '../store/store.js';
import { checkRulebook } from './check/check.js';

const PROBLEMS_TOLD = 10;

export interface ValidRulebook {
  readonly files: RulebookFiles;
  readonly rulebook: Rulebook;
}

/** Throws a `UserError` that lists every problem, unless the files pass `check`. */
export async function requireValidRulebook(files: RulebookFiles, now: number): Promise<ValidRulebook> {
  const result = await checkRulebook(files, now);
  if ('problems' in result) throw failedCheck(result.problems);
  return { files, rulebook: result.rulebook };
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
 */
export async function adoptRulebook(
  store: Store,
  { files, rulebook }: ValidRulebook,
  actor: string,
  mayRevert: (newest: number, transaction: Session) => Promise<boolean> = () => Promise.resolve(true),
): Promise<Adoption> {
  const hash = digest(files);
  const adoption = await store.transaction(async (transaction): Promise<Adoption> => {
    await takeLaunchLock(transaction);
    const [newest, same] = [await newestVersion(transaction), await newestVersion(transaction, hash)];
    if (same > 0 && same === newest) return { version: newest, fresh: false };
    if (same > 0 && !(await mayRevert(newest, transaction))) return { version: newest, fresh: false, outdated: same };
    const version = newest + 1;
    await storeRulebook(transaction, version, hash, files);
    await transaction.commit({
      events: [{ kind: 'rulebook', actor, data: { rulebook_version: version, hash, host: hostname() } }],
    });
    return { version, fresh: true };
  });
  if (adoption.outdated === undefined) store.rulebooks.remember({ version: adoption.version, rulebook });
  return adoption;
}

interface Context {
  readonly store: Store;
  readonly now: Clock;
  readonly mask: Mask;
  readonly log: Log;
}

/** Keeps the stored rulebook in step with this replica's files. */
export class RulebookKeeper {
  readonly #context: Context;
  readonly #dir: string;
  /** The digests of the files as last read, as last dealt with, and as last found valid. */
  #read: string | undefined;
  #dealtWith: string | undefined;
  #valid: string | undefined;

  constructor(context: Context, dir: string) {
    this.#context = context;
    this.#dir = dir;
  }

  /** Fails only when the files are bad and there is no stored rulebook to go on with. */
  async start(): Promise<void> {
    await this.#dealWith(this.#readFiles());
    await this.#context.store.rulebooks.current();
  }

  /** Takes an edit once it has stood still from one call to the next, so that a half-saved one never counts. */
  async look(): Promise<void> {
    const reading = this.#readFiles();
    const still = reading.hash === this.#read;
    this.#read = reading.hash;
    if (still && reading.hash !== this.#dealtWith) await this.#dealWith(reading);
    await this.#context.store.rulebooks.current();
  }

  #readFiles(): { hash: string; files: RulebookFiles | UserError } {
    try {
      const files = readRulebookFiles(this.#dir);
      return { hash: digest(files), files };
    } catch (error) {
      if (error instanceof UserError) return { hash: error.message, files: error };
      throw error;
    }
  }

  async #dealWith({ hash, files }: { hash: string; files: RulebookFiles | UserError }): Promise<void> {
    try {
      if (files instanceof UserError) throw files;
      await this.#offer(await requireValidRulebook(files, this.#context.now()));
      this.#valid = hash;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await this.#reject(error);
    }
    this.#dealtWith = hash;
  }

  async #offer(candidate: ValidRulebook): Promise<void> {
    const { store, now, log } = this.#context;
    // Files that go from the current version back to an old one are a revert. Any other old files are a stale replica's.
    const wereCurrent = async (newest: number, transaction: Session): Promise<boolean> =>
      this.#valid !== undefined && (await newestVersion(transaction, this.#valid)) === newest;
    const { version: keptVersion, outdated: filesVersion } = await adoptRulebook(store, candidate, SYSTEM, wereCurrent);
    if (filesVersion === undefined) {
      log.info({ rulebook_version: keptVersion }, 'the rulebook is in force');
      return;
    }
    log.warn(
      { files_version: filesVersion, rulebook_version: keptVersion },
      'these rulebook files are older than the stored rulebook, which stays. To adopt them, run interlock reload',
    );
    const alert = { kind: 'rulebook_outdated', host: hostname(), filesVersion, keptVersion } as const;
    const event = {
      kind: 'rulebook_rejected',
      actor: SYSTEM,
      data: { why: 'outdated', files_version: filesVersion, rulebook_version: keptVersion, host: alert.host },
    } as const;
    await store.commit(
      mergeChanges({ events: [event] }, raiseAlert((await store.rulebooks.current()).rulebook, alert, now())),
    );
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
    await store.commit(
      mergeChanges(
        { events: [event] },
        raiseAlert(rulebook, { kind: 'rulebook_rejected', problems, keptVersion: version }, now()),
      ),
    );
  }
}

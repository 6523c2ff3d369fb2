import { desc, eq } from 'drizzle-orm';
import { UserError } from '../lib/user-error.js';
import { rulebookFrom } from '../rulebook/load.js';
import type { Rulebook, RulebookFiles } from '../rulebook/rulebook.js';
import type { Session } from './database.js';
import { rulebooks } from './schema/runs.js';

export interface VersionedRulebook {
  readonly version: number;
  readonly rulebook: Rulebook;
}

/** The current rulebook is the newest stored. This keeps it compiled. */
export class RulebookVersions {
  readonly #db: Session;
  #known: VersionedRulebook | undefined;

  constructor(db: Session) {
    this.#db = db;
  }

  /** The newest that this process has seen, for work that a slightly older one cannot harm. */
  get known(): VersionedRulebook {
    if (!this.#known) throw new Error('no rulebook has been read yet');
    return this.#known;
  }

  async current(): Promise<VersionedRulebook> {
    const version = await newestVersion(this.#db);
    if (version === 0)
      throw new UserError('This database holds no rulebook yet. Start the bot once, or run interlock reload.', 1);
    if (this.#knows(version)) return this.known;
    const files = await readStoredFiles(this.#db, version);
    // Many callers may have waited here, and compiling a large rulebook takes a while.
    return this.#knows(version) ? this.known : this.remember({ version, rulebook: rulebookFrom(files) });
  }

  remember(seen: VersionedRulebook): VersionedRulebook {
    if (!this.#known || seen.version > this.#known.version) this.#known = seen;
    return this.#known;
  }

  #knows(version: number): boolean {
    return this.#known !== undefined && this.#known.version >= version;
  }
}

export async function readStoredFiles({ orm }: Session, version: number): Promise<RulebookFiles> {
  const [stored] = await orm.select({ files: rulebooks.files }).from(rulebooks).where(eq(rulebooks.version, version));
  if (!stored) throw new Error(`rulebook version ${version} is not stored`);
  return stored.files;
}

/** The newest version, or the newest with this hash; 0 if there is none. */
export async function newestVersion({ orm }: Session, hash?: string): Promise<number> {
  const [found] = await orm
    .select({ version: rulebooks.version })
    .from(rulebooks)
    .where(hash === undefined ? undefined : eq(rulebooks.hash, hash))
    .orderBy(desc(rulebooks.version))
    .limit(1);
  return found?.version ?? 0;
}

export async function storeRulebook(
  { orm }: Session,
  version: number,
  hash: string,
  files: RulebookFiles,
): Promise<void> {
  await orm.insert(rulebooks).values({ version, hash, files, accountsChecked: true });
}

/** The versions whose ended accounts may still hold tokens. Each is given once. */
export async function takeUncheckedVersions({ orm }: Session): Promise<{ version: number; storedAt: number }[]> {
  const rows = await orm
    .update(rulebooks)
    .set({ accountsChecked: true })
    .where(eq(rulebooks.accountsChecked, false))
    .returning({ version: rulebooks.version, storedAt: rulebooks.storedAt });
  return rows.map(({ version, storedAt }) => ({ version, storedAt: storedAt.getTime() }));
}

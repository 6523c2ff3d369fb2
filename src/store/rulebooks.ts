import { desc, eq, or, sql } from 'drizzle-orm';
import { UserError } from '../lib/user-error.js';
import { rulebookFrom } from '../rulebook/load.js';
import { narrowRights } from '../rulebook/narrow.js';
import type { Rulebook, RulebookFiles } from '../rulebook/rulebook.js';
import type { Session } from './database.js';
import { rulebooks } from './schema/runs.js';

export interface VersionedRulebook {
  readonly version: number;
  readonly rulebook: Rulebook;
}

/** The newest version, less the rights that a contested one does not give. A launch must pass those as well. */
export interface RulebookInForce extends VersionedRulebook {
  readonly contested: readonly VersionedRulebook[];
}

/** Which versions bind: the newest, and the contested ones in order. */
interface VersionsInForce {
  readonly version: number;
  readonly contested: readonly { readonly version: number }[];
}

/** The current rulebook is the newest stored. This keeps it compiled. */
export class RulebookVersions {
  readonly #db: Session;
  readonly #compiled = new Map<number, Rulebook>();
  #known: RulebookInForce | undefined;

  constructor(db: Session) {
    this.#db = db;
  }

  /** The newest that this process has seen, for work that a slightly older one cannot harm. */
  get known(): RulebookInForce {
    if (!this.#known) throw new Error('no rulebook has been read yet');
    return this.#known;
  }

  async current(): Promise<RulebookInForce> {
    const inForce = await readVersionsInForce(this.#db);
    const { version } = inForce;
    if (version === 0)
      throw new UserError('This database holds no rulebook yet. Start the bot once, or run interlock reload.', 1);
    if (this.#knows(inForce)) return this.known;
    const { rulebook } = await this.#compile(version);
    const contested = await Promise.all(inForce.contested.map((one) => this.#compile(one.version)));
    if (this.#knows(inForce)) return this.known;
    const others = contested.map((one) => one.rulebook);
    this.#known = { version, rulebook: narrowRights(rulebook, others), contested };
    for (const old of this.#compiled.keys())
      if (old < version && !contested.some((one) => one.version === old)) this.#compiled.delete(old);
    return this.#known;
  }

  /** Gives `known` a rulebook that was not read from the store, for a pause that must not wait for one. */
  remember(seen: VersionedRulebook): VersionedRulebook {
    return (this.#known ??= { ...seen, contested: [] });
  }

  /** Spares compiling a version that the caller has just stored. */
  keepCompiled({ version, rulebook }: VersionedRulebook): void {
    this.#compiled.set(version, rulebook);
  }

  async #compile(version: number): Promise<VersionedRulebook> {
    const kept = this.#compiled.get(version);
    if (kept) return { version, rulebook: kept };
    const files = await readStoredFiles(this.#db, version);
    // Many callers may have waited here, and compiling a large rulebook takes a while.
    const rulebook = this.#compiled.get(version) ?? rulebookFrom(files);
    this.keepCompiled({ version, rulebook });
    return { version, rulebook };
  }

  /** Within one version contests are only added, since settling them stores the next. */
  #knows({ version, contested }: VersionsInForce): boolean {
    const known = this.#known;
    if (!known) return false;
    return known.version === version ? known.contested.length >= contested.length : known.version > version;
  }
}

async function readVersionsInForce({ orm }: Session): Promise<VersionsInForce> {
  const rows = await orm
    .select({ version: rulebooks.version, contested: rulebooks.contested })
    .from(rulebooks)
    .where(or(eq(rulebooks.contested, true), eq(rulebooks.version, sql`(select max(version) from rulebooks)`)))
    .orderBy(rulebooks.version);
  return { version: rows.at(-1)?.version ?? 0, contested: rows.filter(({ contested }) => contested) };
}

export async function isStillInForce(session: Session, current: RulebookInForce): Promise<boolean> {
  const { version, contested } = await readVersionsInForce(session);
  return version === current.version && contested.length === current.contested.length;
}

export async function contestVersion({ orm }: Session, version: number): Promise<void> {
  await orm.update(rulebooks).set({ contested: true }).where(eq(rulebooks.version, version));
}

/** Returns whether any version was contested. */
export async function clearContests({ orm }: Session): Promise<boolean> {
  const { contested, version } = rulebooks;
  const cleared = await orm
    .update(rulebooks)
    .set({ contested: false })
    .where(eq(contested, true))
    .returning({ version });
  return cleared.length > 0;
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

export async function hasUncheckedVersions({ orm }: Session): Promise<boolean> {
  return (await orm.$count(rulebooks, eq(rulebooks.accountsChecked, false))) > 0;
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

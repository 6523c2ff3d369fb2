// Reads the names in a search as people type them, and says which it does not know.
import { REFUSING_REMARKS } from '../../domain/audit/refusals.js';
import { REASON_CODES } from '../../domain/request/refusal.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { rulebooks } from '../../store/schema/runs.js';
import type { Store } from '../../store/store.js';
import { telegramIdIn, type Search } from './filters.js';

const NAMED = ['person', 'approver', 'playbook', 'environment', 'reason'] as const;
export type NamedFilter = (typeof NAMED)[number];

/** A name that was not taken as typed. */
export interface NameNote {
  readonly filter: NamedFilter;
  readonly typed: string;
  /** Absent if it is no one name. */
  readonly readAs?: string;
  readonly near: readonly string[];
}

const NAMES_OFFERED = 8;
const CODES: readonly string[] = [...REASON_CODES, ...REFUSING_REMARKS];
const COLUMNS = { person: 'person', approver: 'person', playbook: 'playbook', environment: 'environment' } as const;

/** An unknown name stays as it is, and is no error: a script may ask about somebody who has done nothing. */
export async function resolveNames(store: Store, given: Search): Promise<{ search: Search; notes: NameNote[] }> {
  const search = { ...given };
  const notes: NameNote[] = [];
  for (const filter of NAMED) {
    const typed = given[filter];
    if (typed === undefined || (await isInLog(store, filter, typed))) continue;
    const names = await listNames(store, filter);
    if (names.has(typed)) continue;
    const note = { filter, typed, ...matchName(filter, typed, names) };
    search[filter] = note.readAs ?? typed;
    notes.push(note);
  }
  return { search, notes };
}

async function isInLog({ db }: Store, filter: NamedFilter, typed: string): Promise<boolean> {
  if (filter === 'reason') return CODES.includes(typed);
  if (filter === 'person' && (telegramIdIn(typed) !== undefined || typed.startsWith('cli:'))) return true;
  const column = COLUMNS[filter];
  // The order makes it use the index, however common the name is.
  const sql = `select from audit_requests where ${column} = $1 order by requested_at desc limit 1`;
  return (await db.query(sql, [typed])).length > 0;
}

/** Each name with its other spellings. The log also has those that have left the rulebook. */
async function listNames(store: Store, filter: NamedFilter): Promise<Map<string, readonly string[]>> {
  if (filter === 'reason') return new Map(CODES.map((code) => [code, []]));
  const column = COLUMNS[filter];
  // This steps through the index from one name to the next, where DISTINCT would read every row.
  const logged = await store.db.query<{ name: string }>(
    `with recursive names (name) as (
       select min(${column}) from audit_requests
       union all select (select min(${column}) from audit_requests where ${column} > name) from names where name is not null)
     select name from names where name is not null`,
  );
  const rulebook = (await store.db.orm.$count(rulebooks)) > 0 && (await store.rulebooks.current()).rulebook;
  return new Map([...logged.map(({ name }) => [name, []] as const), ...(rulebook ? namesIn(rulebook, column) : [])]);
}

function namesIn(rulebook: Rulebook, what: keyof typeof COLUMNS): (readonly [string, readonly string[]])[] {
  if (what === 'playbook') return [...rulebook.playbooks].map(([name, { phrases }]) => [name, phrases]);
  if (what === 'environment') return [...rulebook.environments].map(([name, { phrases }]) => [name, phrases]);
  return [...rulebook.people.keys()].map((name) => [name, []]);
}

function matchName(
  filter: NamedFilter,
  typed: string,
  names: ReadonlyMap<string, readonly string[]>,
): Pick<NameNote, 'readAs' | 'near'> {
  const wanted = fold(typed);
  const where = (fits: (name: string, phrases: readonly string[]) => boolean): string[] =>
    [...names].filter(([name, phrases]) => fits(fold(name), phrases.map(fold))).map(([name]) => name);
  const holding = where((name) => name.includes(wanted));
  // Part of a person's name may well be somebody else's whole name.
  const isPerson = filter === 'person' || filter === 'approver';
  const tries = [where((name) => name === wanted), where((_, phrases) => phrases.includes(wanted)), holding];
  const found = tries.slice(0, isPerson ? 1 : undefined).find(({ length }) => length > 0);
  if (found?.length === 1) return { readAs: found[0], near: [] };
  const near = found ?? (holding.length > 0 ? holding : where((name) => name.startsWith(wanted.slice(0, 3))));
  return { near: near.slice(0, NAMES_OFFERED) };
}

function fold(name: string): string {
  return name
    .toLowerCase()
    .replace(/^@/, '')
    .replace(/[\s_]+/g, '-');
}

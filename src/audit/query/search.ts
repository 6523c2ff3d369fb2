// From the filters as they were typed to a search, for the console and the command line.
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Store } from '../../store/store.js';
import type { LexiconReader } from '../findings/finding.js';
import { findRequestsOfFinding, FINDINGS_DAYS } from '../findings/list.js';
import { parseTime, type RequestFilters, type Search } from './filters.js';
import { resolveNames, type NameNote } from './names.js';
import { listRequests } from './requests.js';

export interface SearchContext {
  readonly store: Store;
  readonly now: number;
  readonly zone: string;
  readonly readerFor: (rulebook: Rulebook) => LexiconReader | Promise<LexiconReader>;
}

/** `notes` say how a name was read, or that it is unknown, so that an empty list misleads nobody. */
export async function prepareSearch(
  { store, now, zone, readerFor }: SearchContext,
  { finding, ...filters }: RequestFilters,
): Promise<{ search: Search; notes: string[] }> {
  const resolved = await resolveNames(store, { ...filters, zone });
  const notes = resolved.notes.map(wordNote);
  const { host } = filters;
  if (host !== undefined && (await listRequests(store.db, { host, limit: 1 }, now)).rows.length === 0)
    notes.push(`No logged request names the host “${host}”. Give one host's full or short name.`);
  if (finding === undefined) return { search: resolved.search, notes };

  const { rulebook } = await store.rulebooks.current();
  const since = new Date(parseTime(filters.since ?? `${FINDINGS_DAYS}d`, now, zone)).toISOString();
  const among = await findRequestsOfFinding(
    { db: store.db, rulebook, reader: await readerFor(rulebook), since, now },
    finding,
  );
  if (!among) notes.push(`There is no finding “${finding}” in this time. It may be older, or have been mended.`);
  return { search: { ...resolved.search, among: among ?? [] }, notes };
}

function wordNote({ filter, typed, readAs, near }: NameNote): string {
  if (readAs !== undefined) return `The ${filter} “${typed}” is read as ${readAs}.`;
  const unknown = `No ${filter === 'approver' ? 'person' : filter} is called “${typed}”.`;
  return near.length > 0 ? `${unknown} Did you mean ${near.join(', ')}?` : unknown;
}

import { hash } from 'node:crypto';
import { desc, inArray } from 'drizzle-orm';
import type { EventKind } from '../domain/audit/event.js';
import type { Session } from '../store/database.js';
import { auditEvents } from '../store/schema/audit.js';

/** A place in the chain. Its hash stands for every event up to it. */
export interface ChainLink {
  readonly seq: number;
  readonly hash: string;
}

/** An event in the form that is hashed, with its text. */
export interface StoredEvent extends ChainLink {
  readonly at: string;
  readonly kind: EventKind;
  readonly request_id: string | null;
  readonly actor: string;
  /** JSON, as PostgreSQL prints it. */
  readonly data: string;
  readonly has_text_row: boolean;
  readonly salt: string | null;
  readonly text: string | null;
}

/** Why the log cannot be trusted from this event on. */
export interface AuditProblem {
  readonly seq: number;
  readonly why: string;
}

export const CHAIN_START: ChainLink = { seq: 0, hash: '0'.repeat(64) };

const LINK_COLUMNS = { seq: auditEvents.seq, hash: auditEvents.hash };
const PAGE_CHARACTERS = 250_000;
const MOST_PAGE_EVENTS = 2000;

export function sha256(text: string): string {
  return hash('sha256', text);
}

/** What `audit_append` computes. It is repeated here because the database's owner can change its functions. */
export function hashEvent(
  previous: string,
  { seq, at, kind, request_id, actor, data }: Omit<StoredEvent, 'hash' | 'has_text_row' | 'salt' | 'text'>,
): string {
  const json = JSON.stringify;
  return sha256(`["${previous}", ${seq}, "${at}", ${json(kind)}, ${json(request_id)}, ${json(actor)}, ${data}]`);
}

export async function readHead({ orm }: Session): Promise<ChainLink> {
  const [head] = await orm.select(LINK_COLUMNS).from(auditEvents).orderBy(desc(auditEvents.seq)).limit(1);
  return head ?? CHAIN_START;
}

/** The hashes that the log now has at these places, by `seq`. */
export async function readHashes(
  { orm }: Session,
  links: readonly { readonly seq: number }[],
): Promise<Map<number, string>> {
  const seqs = links.map(({ seq }) => seq);
  const stored = await orm.select(LINK_COLUMNS).from(auditEvents).where(inArray(auditEvents.seq, seqs));
  return new Map([CHAIN_START, ...stored].map(({ seq, hash }) => [seq, hash]));
}

export async function chainHolds(session: Session, { seq, hash }: ChainLink): Promise<boolean> {
  return (await readHashes(session, [{ seq }])).get(seq) === hash;
}

/** The events after one, in order. Their order is that of their commits, so a reader that goes on later misses none. */
export async function* readEventPages(session: Session, after: number): AsyncGenerator<readonly StoredEvent[]> {
  for (let most = 100; ;) {
    // Raw SQL, since the time and the data must come as the very characters that were hashed.
    const page = await session.query<StoredEvent>(
      `select e.seq::float8 as seq, to_char(e.at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') as at, e.kind,
         e.request_id, e.actor, e.data::text as data, e.hash, t.seq is not null as has_text_row, t.salt, t.text
       from audit_events e left join audit_texts t on t.seq = e.seq and t.seq > $1
       where e.seq > $1 order by e.seq limit $2`,
      [after, most],
    );
    const last = page.at(-1);
    if (!last) return;
    yield page;
    after = last.seq;
    // An event that lists thousands of hosts is large, so pages are sized by what the last one weighed.
    const characters = page.reduce((sum, { data, text }) => sum + data.length + (text?.length ?? 0), 0);
    most = Math.min(MOST_PAGE_EVENTS, Math.ceil((page.length * PAGE_CHARACTERS) / characters));
  }
}

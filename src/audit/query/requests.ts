import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Database, Session } from '../../store/database.js';
import { auditRequests } from '../../store/schema/audit.js';
import { ACTS } from './acts.js';
import { toConditions, type RequestConditions } from './conditions.js';
import { readEntries, type Entry, type RequestRow } from './entries.js';
import type { Search } from './filters.js';

export type { RequestRow } from './entries.js';

export interface RequestPage {
  readonly rows: readonly Entry[];
  /** The `before` of the next page, if there is one. */
  readonly next?: string;
}

export const PAGE_ROWS = 50;
export const MOST_PAGE_ROWS = 1000;
/** A value that fills no page among this many of the newest requests is rare enough to fetch whole and sort. */
const RECENT_ROWS = 10_000;

const ID = { id: sql<string>`request_id` };
const NEWEST_FIRST = sql`requested_at desc, request_id desc`;
/** The same order in a form that no index has, so that the matches are found first and then sorted. */
const NEWEST_FIRST_WITHOUT_INDEX = sql`requested_at at time zone 'UTC' desc, request_id desc`;

/** One page of requests, refused commands and pauses, newest first. */
export async function listRequests(session: Session, search: Search, now: number): Promise<RequestPage> {
  const limit = Math.min(search.limit ?? PAGE_ROWS, MOST_PAGE_ROWS);
  const conditions = toConditions(search, now);
  const newest = (await findNewest(session, conditions, limit + 1)).map(({ id }) => id);
  const found = await session.orm
    .select(ID)
    .from(mergeWithActs(inArray(auditRequests.request_id, newest), conditions.acts, limit + 1))
    .orderBy(NEWEST_FIRST)
    .limit(limit + 1);
  const ids = found.slice(0, limit).map(({ id }) => id);
  return { rows: await readEntries(session, ids), next: found.length > limit ? ids.at(-1) : undefined };
}

function mergeWithActs(requests: SQL | undefined, acts: SQL, most: number | null): SQL {
  return sql`(select requested_at, request_id from audit_requests where ${requests ?? sql`true`}
    union all (select requested_at, request_id from ${ACTS} where ${acts} order by ${NEWEST_FIRST} limit ${most})) merged`;
}

/**
 * The planner cannot tell a rare host or word from a common one, and either of its plans takes seconds on the wrong
 * kind. So this reads the recent requests, where a common one fills the page, and only then the inverted indexes.
 */
async function findNewest({ orm }: Session, conditions: RequestConditions, most: number): Promise<{ id: string }[]> {
  const { columns, contents, indexKeys } = conditions;
  const matching = orm
    .select(ID)
    .from(auditRequests)
    .where(and(columns, indexKeys, contents))
    .limit(most);
  if (!indexKeys) return matching.orderBy(NEWEST_FIRST);

  const recent = orm.select().from(auditRequests).where(columns).orderBy(NEWEST_FIRST).limit(RECENT_ROWS).as('recent');
  const found = await orm.select(ID).from(recent).where(contents).orderBy(NEWEST_FIRST).limit(most);
  if (found.length === most || (await orm.$count(recent)) < RECENT_ROWS) return found;
  return matching.orderBy(NEWEST_FIRST_WITHOUT_INDEX);
}

/** Hands over every match, newest first and a page at a time, from one snapshot. */
export function streamRequests(
  db: Database,
  search: Search,
  now: number,
  take: (rows: readonly Entry[]) => Promise<void>,
): Promise<void> {
  const { columns, contents, indexKeys, acts } = toConditions(search, now);
  const limit = search.limit ?? null;
  return db.transaction(async (session) => {
    await session.query('set transaction isolation level repeatable read, read only');
    await session.query('set local cursor_tuple_fraction = 1');
    // Drizzle does not decode what a cursor gives, so the cursor holds only ids.
    await session.orm.execute(sql`declare matching no scroll cursor for
      select request_id from ${mergeWithActs(and(columns, indexKeys, contents), acts, limit)}
      order by ${NEWEST_FIRST} limit ${limit}`);
    for (;;) {
      const page = await session.query<{ request_id: string }>(`fetch ${MOST_PAGE_ROWS} from matching`);
      if (page.length === 0) return;
      const ids = page.map(({ request_id }) => request_id);
      await take(await readEntries(session, ids));
    }
  });
}

export async function findRequest({ orm }: Session, id: string): Promise<RequestRow | undefined> {
  const [request] = await orm.select().from(auditRequests).where(eq(auditRequests.request_id, id));
  return request;
}

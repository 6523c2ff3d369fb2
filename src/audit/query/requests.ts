import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Database, Session } from '../../store/database.js';
import { auditRequests } from '../../store/schema/audit.js';
import { toConditions, type RequestConditions } from './conditions.js';
import type { RequestFilters } from './filters.js';

export type RequestRow = typeof auditRequests.$inferSelect;

export interface RequestPage {
  readonly rows: readonly RequestRow[];
  /** The `before` of the next page, if there is one. */
  readonly next?: string;
}

export const PAGE_ROWS = 50;
export const MOST_PAGE_ROWS = 1000;
/** A value that fills no page among this many of the newest requests is rare enough to fetch whole and sort. */
const RECENT_ROWS = 10_000;

const NEWEST_FIRST = sql`requested_at desc, request_id desc`;
/** The same order in a form that no index has, so that the matches are found first and then sorted. */
const NEWEST_FIRST_WITHOUT_INDEX = sql`requested_at at time zone 'UTC' desc, request_id desc`;

/** One page, newest first. */
export async function listRequests(session: Session, filters: RequestFilters, now: number): Promise<RequestPage> {
  const limit = Math.min(filters.limit ?? PAGE_ROWS, MOST_PAGE_ROWS);
  const found = await findNewest(session, toConditions(filters, now), limit + 1);
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? rows.at(-1)?.request_id : undefined };
}

/**
 * The planner cannot tell a rare host or word from a common one, and either of its plans takes seconds on the wrong
 * kind. So this reads the recent requests, where a common one fills the page, and only then the inverted indexes.
 */
async function findNewest({ orm }: Session, conditions: RequestConditions, most: number): Promise<RequestRow[]> {
  const { columns, contents, indexKeys } = conditions;
  const matching = orm
    .select()
    .from(auditRequests)
    .where(and(columns, indexKeys, contents))
    .limit(most);
  if (!indexKeys) return matching.orderBy(NEWEST_FIRST);

  const recent = orm.select().from(auditRequests).where(columns).orderBy(NEWEST_FIRST).limit(RECENT_ROWS).as('recent');
  const found = await orm.select().from(recent).where(contents).orderBy(NEWEST_FIRST).limit(most);
  if (found.length === most || (await orm.$count(recent)) < RECENT_ROWS) return found;
  return matching.orderBy(NEWEST_FIRST_WITHOUT_INDEX);
}

/** Hands over every match, newest first and a page at a time, from one snapshot. */
export function streamRequests(
  db: Database,
  filters: RequestFilters,
  now: number,
  take: (rows: readonly RequestRow[]) => Promise<void>,
): Promise<void> {
  const { columns, contents, indexKeys } = toConditions(filters, now);
  return db.transaction(async (session) => {
    const { orm } = session;
    await session.query('set transaction isolation level repeatable read, read only');
    await session.query('set local cursor_tuple_fraction = 1');
    // Drizzle does not decode what a cursor gives, so the cursor holds only ids.
    const matching = orm
      .select({ request_id: auditRequests.request_id })
      .from(auditRequests)
      .where(and(columns, indexKeys, contents))
      .orderBy(NEWEST_FIRST);
    await orm.execute(sql`declare matching no scroll cursor for ${matching} limit ${filters.limit ?? null}`);
    for (;;) {
      const page = await session.query<{ request_id: string }>(`fetch ${MOST_PAGE_ROWS} from matching`);
      if (page.length === 0) return;
      const ids = page.map(({ request_id }) => request_id);
      await take(
        await orm.select().from(auditRequests).where(inArray(auditRequests.request_id, ids)).orderBy(NEWEST_FIRST),
      );
    }
  });
}

export async function findRequest({ orm }: Session, id: string): Promise<RequestRow | undefined> {
  const [request] = await orm.select().from(auditRequests).where(eq(auditRequests.request_id, id));
  return request;
}

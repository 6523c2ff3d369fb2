import { MINUTE } from '../../lib/time.js';
import type { Database, Session } from '../../store/database.js';
import type { auditRequests } from '../../store/schema/audit.js';
import { Conditions } from './conditions.js';
import { parseTime, type RequestFilters } from './filters.js';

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

const COLUMNS = `request_id, requested_at, person, program, telegram_id::float8, chat::float8, text_seq::float8, text,
  intent, verdict, reasons, playbook, environment, hosts, extra_vars, check_mode, ticket, confirmed_at, approved_by,
  job_id::float8, outcome`;
const NEWEST_FIRST = 'order by requested_at desc, request_id desc';

/** One page, newest first. */
export async function listRequests(session: Session, filters: RequestFilters, now: number): Promise<RequestPage> {
  const limit = Math.min(filters.limit ?? PAGE_ROWS, MOST_PAGE_ROWS);
  const found = await newest(session, filters, now, limit + 1);
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? rows.at(-1)?.request_id : undefined };
}

// The planner cannot tell a rare host or word from a common one, and either plan takes seconds on the wrong kind.
async function newest(session: Session, filters: RequestFilters, now: number, most: number): Promise<RequestRow[]> {
  const indexed = new Conditions().narrowing(filters).length > 0;
  const sql = new Conditions();
  const [ordered, inside] = [sql.ordered(filters, now), sql.inside(filters)];
  const source = indexed
    ? `(select * from audit_requests ${where(ordered)} ${NEWEST_FIRST} limit ${RECENT_ROWS}) recent ${where(inside)}`
    : `audit_requests ${where([...ordered, ...inside])}`;
  const recent = await session.query<RequestRow>(
    `select ${COLUMNS} from ${source} ${NEWEST_FIRST} limit ${most}`,
    sql.values,
  );
  if (!indexed || recent.length === most || !(await goesBeyondRecent(session, filters, now))) return recent;

  // Each match costs a page of the table, so first try only as far back as the recent ones suggest.
  const since = likelyReach(recent, most);
  if (since - MINUTE > (filters.since === undefined ? 0 : parseTime(filters.since, now))) {
    const near = await sorted(
      session,
      { ...filters, since: `${new Date(since).toISOString().slice(0, 16)}Z` },
      now,
      most,
    );
    if (near.length === most) return near;
  }
  return sorted(session, filters, now, most);
}

async function goesBeyondRecent(session: Session, filters: RequestFilters, now: number): Promise<boolean> {
  const sql = new Conditions();
  const query = `select from audit_requests ${where(sql.ordered(filters, now))} ${NEWEST_FIRST} offset ${RECENT_ROWS} limit 1`;
  return (await session.query(query, sql.values)).length > 0;
}

/** The time that holds twice `most` matches, if they go on as often as these. 0 where too few are known to tell. */
function likelyReach(recent: readonly RequestRow[], most: number): number {
  const times = recent.map(({ requested_at }) => requested_at.getTime());
  const [first, last] = [Math.max(...times), Math.min(...times)];
  return times.length < 5 ? 0 : first - ((first - last) * 2 * most) / (times.length - 1);
}

function sorted(session: Session, filters: RequestFilters, now: number, most: number): Promise<RequestRow[]> {
  const { conditions, values } = everyCondition(filters, now);
  return session.query<RequestRow>(
    `with matching as materialized (select request_id, requested_at from audit_requests ${conditions})
     select ${COLUMNS} from audit_requests
     where request_id = any (array(select request_id from matching ${NEWEST_FIRST} limit ${most})) ${NEWEST_FIRST}`,
    values,
  );
}

/** Hands over every match, newest first and a page at a time, from one snapshot. */
export function streamRequests(
  db: Database,
  filters: RequestFilters,
  now: number,
  take: (rows: readonly RequestRow[]) => Promise<void>,
): Promise<void> {
  const { conditions, values } = everyCondition(filters, now);
  return db.transaction(async (session) => {
    await session.query('set local cursor_tuple_fraction = 1');
    await session.query(
      `declare matching no scroll cursor for
       select ${COLUMNS} from audit_requests ${conditions} ${NEWEST_FIRST} limit ${filters.limit ?? 'all'}`,
      values,
    );
    for (;;) {
      const rows = await session.query<RequestRow>(`fetch ${MOST_PAGE_ROWS} from matching`);
      if (rows.length === 0) return;
      await take(rows);
    }
  });
}

export async function findRequest(session: Session, id: string): Promise<RequestRow | undefined> {
  return (await session.query<RequestRow>(`select ${COLUMNS} from audit_requests where request_id = $1`, [id]))[0];
}

function everyCondition(filters: RequestFilters, now: number): { conditions: string; values: unknown[] } {
  const sql = new Conditions();
  const conditions = where([...sql.ordered(filters, now), ...sql.narrowing(filters), ...sql.inside(filters)]);
  return { conditions, values: sql.values };
}

function where(conditions: readonly string[]): string {
  return conditions.length > 0 ? `where ${conditions.join(' and ')}` : '';
}

import { sql } from 'drizzle-orm';
import { DateTime } from 'luxon';
import { UNFINISHED } from '../../domain/run/run.js';
import type { Session } from '../../store/database.js';
import { ACTS } from './acts.js';
import { PARTIAL_SUCCESSES } from './conditions.js';
import { readEntries, type Entry } from './entries.js';

export interface DayCounts {
  readonly from: number;
  readonly requests: number;
  readonly runs: number;
  /** Of the runs. */
  readonly failed: number;
  readonly partial: number;
  /** Requests, commands and presses. */
  readonly refused: number;
}

export interface EndedEntry extends Entry {
  readonly endedAt: number;
}

/** How far back "lately" looks, so that its cost does not grow with the log. */
const RECENT_EVENTS = 2000;

/** Requests by the day on which they were made, in this time zone. The last day is today. */
export async function countByDay({ orm }: Session, days: number, timezone: string, now: number): Promise<DayCounts[]> {
  const today = DateTime.fromMillis(now, { zone: timezone }).startOf('day');
  const starts = Array.from({ length: days }, (_, index) => today.minus({ days: days - 1 - index }).toMillis());
  const bounds = starts.map((from) => new Date(from).toISOString());
  const day = sql<number>`width_bucket(requested_at, ${sql.param(bounds)}::timestamptz[]) - 1`;
  const inWindow = sql`requested_at >= ${bounds[0]}`;
  const refused = sql<number>`count(*) filter (where verdict = 'denied')::int`;
  const ofRequests = await orm
    .select({
      day,
      requests: sql<number>`count(*)::int`,
      runs: sql<number>`count(job_id)::int`,
      failed: sql<number>`count(job_id) filter (where outcome = 'failed')::int`,
      partial: sql<number>`count(*) filter (where outcome = 'partial' or request_id in ${PARTIAL_SUCCESSES})::int`,
      refused,
    })
    .from(sql`audit_requests`)
    .where(inWindow)
    .groupBy(sql`1`);
  const ofActs = await orm
    .select({ day, refused })
    .from(ACTS)
    .where(inWindow)
    .groupBy(sql`1`);
  return starts.map((from, index) => {
    const isToday = (row: { day: number }): boolean => row.day === index;
    const { requests = 0, runs = 0, failed = 0, partial = 0, refused = 0 } = ofRequests.find(isToday) ?? {};
    return { from, requests, runs, failed, partial, refused: refused + (ofActs.find(isToday)?.refused ?? 0) };
  });
}

/** The requests whose runs ended last, in any way. */
export async function listLatelyEnded(db: Session, most: number): Promise<EndedEntry[]> {
  const rows = await db.query<{ request_id: string; ended_at: number }>(
    `select request_id, extract(epoch from at)::float8 * 1000 as ended_at from (
       select distinct on (request_id) request_id, seq, at, data->>'outcome' as state
       from (select * from audit_events order by seq desc limit ${RECENT_EVENTS}) recent
       where request_id is not null and data ? 'run_id' order by request_id, seq desc) latest
     where state <> all ($1) order by seq desc limit $2`,
    [UNFINISHED, most],
  );
  const ends = new Map(rows.map(({ request_id, ended_at }) => [request_id, ended_at]));
  const entries = await readEntries(db, [...ends.keys()]);
  return entries.map((entry) => ({ ...entry, endedAt: ends.get(entry.request_id) ?? entry.requested_at.getTime() }));
}

import { DateTime } from 'luxon';
import type { Session } from '../../store/database.js';

export interface DayCounts {
  readonly from: number;
  readonly requests: number;
  readonly runs: number;
  /** Of the runs. */
  readonly failed: number;
  readonly refused: number;
}

/** Requests by the day on which they were made, in this time zone. The last day is today. */
export async function countByDay(db: Session, days: number, timezone: string, now: number): Promise<DayCounts[]> {
  const today = DateTime.fromMillis(now, { zone: timezone }).startOf('day');
  const starts = Array.from({ length: days }, (_, index) => today.minus({ days: days - 1 - index }).toMillis());
  const bounds = starts.map((from) => new Date(from).toISOString());
  const rows = await db.query<Omit<DayCounts, 'from'> & { day: number }>(
    `select width_bucket(requested_at, $1::timestamptz[]) - 1 as day, count(*)::int as requests, count(job_id)::int as runs,
       count(*) filter (where outcome = 'failed' and job_id is not null)::int as failed,
       count(*) filter (where verdict = 'denied')::int as refused
     from audit_requests where requested_at >= $2 group by 1`,
    [bounds, bounds[0]],
  );
  return starts.map((from, index) => {
    const { requests = 0, runs = 0, failed = 0, refused = 0 } = rows.find(({ day }) => day === index) ?? {};
    return { from, requests, runs, failed, refused };
  });
}

import { LIMITS } from '../domain/limits.js';
import { IN_AWX, WAITING, type RunState } from '../domain/run/run.js';
import type { Session } from './database.js';

export interface Gauges {
  /** `age`: how many seconds the oldest has waited. */
  readonly queues: readonly { readonly queue: string; readonly size: number; readonly age: number }[];
  readonly runs: Readonly<Partial<Record<RunState, number>>> | null;
  /** An empty name stands for all environments. */
  readonly paused: readonly string[];
  readonly rulebookVersion: number;
}

const listed = (states: readonly RunState[]): string => states.map((state) => `'${state}'`).join(', ');

// Each condition is that of a partial index, so the cost follows the backlog and not the history.
const QUERY = `select jsonb_build_object(
  'queues', (select jsonb_agg(jsonb_build_object('queue', queue, 'size', size, 'age', greatest(age, 0))) from (
    select 'inbox' as queue, count(*) as size, extract(epoch from now() - min(received_at)) as age
    from inbox where item is not null
    union all
    select 'outbox', count(*), extract(epoch from now() - min(created_at)) from outbox where pending
    union all
    select 'runs', count(*), ($1::bigint - min(deadline)) / 1000.0 from runs where state = 'queued') q),
  'runs', (select jsonb_object_agg(state, size) from (
    select state, count(*) as size from runs where state in (${listed(WAITING)}) group by state
    union all
    select state, count(*) from runs where state in (${listed(IN_AWX)}) group by state) r),
  'paused', array(select environment from pauses),
  'rulebookVersion', (select coalesce(max(version), 0) from rulebooks)) as gauges`;

export async function readGauges(session: Session, now: number): Promise<Gauges | undefined> {
  // A queued run's deadline lies a fixed time after it joined the queue.
  const [row] = await session.query<{ gauges: Gauges }>(QUERY, [now + LIMITS.startMs]);
  return row?.gauges;
}

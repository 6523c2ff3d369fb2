import { asc, eq, inArray } from 'drizzle-orm';
import type { Change } from '../domain/change.js';
import type { HostResult } from '../domain/run/host-result.js';
import type { Session } from './database.js';
import { hostResults } from './schema/runs.js';

/** PostgreSQL takes 65,535 values in a statement, and the embedded database half as many. */
const ROWS_AT_ONCE = 2000;

/** A run whose job was hidden and has come back gets its results anew. */
export async function saveHostResults({ orm }: Session, ended: Required<Change>['results']): Promise<void> {
  const runIds = ended.map(({ run }) => run.id);
  await orm.delete(hostResults).where(inArray(hostResults.runId, runIds));
  const rows = ended.flatMap(({ run, hosts }) =>
    hosts.map((result) => ({ runId: run.id, requestId: run.requestId, ...result })),
  );
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE)
    await orm.insert(hostResults).values(rows.slice(from, from + ROWS_AT_ONCE));
}

/** By name. Empty until the run's job has ended. */
export function findHostResults({ orm }: Session, runId: string): Promise<HostResult[]> {
  const { host, result, changed, offCard } = hostResults;
  return orm
    .select({ host, result, changed, offCard })
    .from(hostResults)
    .where(eq(hostResults.runId, runId))
    .orderBy(asc(host));
}

// The past runs of one playbook with the same variables, which promotion weighs.
import { desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { RunRequest, Vars } from '../domain/request/request.js';
import type { HostResultKind } from '../domain/run/host-result.js';
import type { CodeSource, TargetHosts } from '../domain/run/promotion.js';
import type { RunState } from '../domain/run/run.js';
import type { Session } from './database.js';
import { auditEvents } from './schema/audit.js';
import { toJsonb } from './schema/columns.js';
import { hostResults, runs } from './schema/runs.js';

/** A playbook's name can pass to something else, so its template and inventory must be the same too. */
export interface Likeness {
  readonly playbook: string;
  readonly environment: string;
  readonly template: { readonly name: string };
  readonly inventory: { readonly name: string };
  readonly vars: Vars;
}

export interface LikeRun {
  readonly at: number;
  readonly state: RunState;
  /** Those on its card. Empty once it has results. */
  readonly awaited: readonly string[];
  readonly results: Partial<Record<HostResultKind, readonly string[]>>;
  /** It skipped plays unexpectedly, ran off its card, or was set up otherwise than its card showed; or may have. */
  readonly strayed: boolean;
  readonly alsoLimit: readonly string[];
  /** Empty where AWX gave none. */
  readonly commit: string;
  readonly code: CodeSource | null;
  readonly targets: TargetHosts | null;
  /** For a launch of release 0.1.0, which recorded neither `code` nor `targets`. */
  readonly released: {
    readonly request: RunRequest;
    readonly hosts: readonly string[];
    readonly fingerprint: string;
    readonly branch: string | null;
  } | null;
}

/** In whatever order a list was given. It hashes the database's spelling, as the migration did for the runs of 0.1.0. */
export function promotionKeyOf({ playbook, environment, template, inventory, vars }: Likeness): SQL {
  const sorted = Object.entries(vars).map(
    ([name, value]) => [name, typeof value === 'object' ? value.toSorted() : value] as const,
  );
  const parts = toJsonb([playbook, environment, template.name, inventory.name, Object.fromEntries(sorted)]);
  return sql`encode(sha256(convert_to(${parts}::text::jsonb::text, 'UTF8')), 'hex')`;
}

/** The newest launches that may have changed a host, newest first. */
export async function findLikeRuns({ orm }: Session, like: Likeness, most: number): Promise<LikeRun[]> {
  const part = <Value>(path: string): SQL<Value> => sql`doc #> ${sql.raw(`'{${path}}'`)}`;
  const found = await orm
    .select({
      id: runs.id,
      at: sql`${runs.launchedAt}`.mapWith(Number),
      state: runs.state,
      locks: runs.locks,
      strayed: sql<boolean>`doc @? '$ ? (exists(@.skippedPlays[*]) || @.cancel.why == "differs" || @.incomplete == true)'`,
      alsoLimit: part<string[]>('plan,alsoLimit'),
      commit: sql<string>`coalesce((select data ->> 'scm_revision' from ${auditEvents} event
        where event.request_id = runs.request_id and kind = 'outcome' order by seq desc limit 1), '')`,
      code: part<LikeRun['code']>('launch,code'),
      targets: part<LikeRun['targets']>('launch,targets'),
      released: sql<LikeRun['released']>`case when not doc -> 'launch' ? 'targets' then jsonb_build_object(
        'request', ${part('request')}, 'hosts', ${part('plan,hosts')},
        'fingerprint', ${part('plan,template,fingerprint')}, 'branch', ${part('plan,launch,scm_branch')}) end`,
    })
    .from(runs)
    .where(eq(runs.promotionKey, promotionKeyOf(like)))
    .orderBy(desc(runs.launchedAt))
    .limit(most);
  // As a subquery, its cost leads PostgreSQL to read every run in parallel instead of the index.
  const { runId, result, host, offCard } = hostResults;
  const groups = await orm
    .select({ runId, result, hosts: sql<string[]>`json_agg(${host})`, offCard: sql<boolean>`bool_or(${offCard})` })
    .from(hostResults)
    .where(
      inArray(
        runId,
        found.map(({ id }) => id),
      ),
    )
    .groupBy(runId, result);
  return found.map(({ id, locks, ...run }) => {
    const own = groups.filter((group) => group.runId === id);
    return {
      ...run,
      awaited: own.length > 0 ? [] : locks,
      results: Object.fromEntries(own.map((group) => [group.result, group.hosts])),
      strayed: run.strayed || own.some((group) => group.offCard),
    };
  });
}

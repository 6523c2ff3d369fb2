import { and, inArray, sql } from 'drizzle-orm';
import type { Awx } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import type { Job } from '../../domain/run/job.js';
import { summarizeRun } from '../../domain/run/summary.js';
import type { Log } from '../../lib/log.js';
import { MINUTE, type Clock } from '../../lib/time.js';
import { repeat } from '../../lib/waiting.js';
import { raiseAlert } from '../../policy/alerts.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Session } from '../../store/database.js';
import { lockChain } from '../../store/locks.js';
import { findRunOfRequest } from '../../store/runs.js';
import { auditEvents } from '../../store/schema/audit.js';
import type { Store } from '../../store/store.js';
import { CatalogTemplates } from './catalog-templates.js';
import { DEFAULT_LOOK_BACK_MS, readLogStart, reconcile, type Discrepancy } from './reconcile.js';

interface ReconcileContext {
  readonly store: Store;
  readonly awx: Awx;
  readonly now: Clock;
  readonly log: Log;
}

/** A job shows only when its launch commits, which can be minutes after the time that it bears. */
const OVERLAP_MS = 15 * MINUTE;
const REPORTED_AT_ONCE = 100;

/** Logs each discrepancy and tells the auditors, once. What is kept in memory only saves work. */
export function reconcileOnTimer(context: ReconcileContext, signal: AbortSignal, everyMs: number): Promise<void> {
  const { store, awx, now, log } = context;
  const templates = new CatalogTemplates(awx);
  let last = { at: 0, templateIds: new Set<number>(), undecided: [] as readonly number[] };

  async function* jobsToCompare(ids: readonly number[], earliest: number): AsyncGenerator<Job> {
    const { at, templateIds, undecided } = last;
    const sources = [
      await awx.jobs(undecided),
      awx.jobsSince(
        ids.filter((id) => templateIds.has(id)),
        Math.max(earliest, at - OVERLAP_MS),
      ),
      awx.jobsSince(
        ids.filter((id) => !templateIds.has(id)),
        earliest,
      ),
    ];
    for (const source of sources) {
      for await (const job of source) {
        if (signal.aborted) return;
        yield job;
      }
    }
  }

  async function reconcileOnce(): Promise<void> {
    const at = now();
    const began = await readLogStart(store.db);
    if (began === undefined) return;
    const { rulebook } = await store.rulebooks.current();
    const { ids } = await templates.find(rulebook, signal);
    const jobs = jobsToCompare(ids, Math.max(began, at - DEFAULT_LOOK_BACK_MS));
    const { discrepancies, undecided } = await reconcile(store.db, awx, jobs);
    for (let start = 0; start < discrepancies.length; start += REPORTED_AT_ONCE)
      await reportDiscrepancies(context, rulebook, discrepancies.slice(start, start + REPORTED_AT_ONCE));
    last = { at, templateIds: new Set(ids), undecided };
  }

  return repeat(everyMs, signal, reconcileOnce, (err) =>
    log.warn({ err }, "AWX's jobs could not be compared with the log"),
  );
}

function reportDiscrepancies(
  { store, awx, now }: ReconcileContext,
  rulebook: Rulebook,
  found: readonly Discrepancy[],
): Promise<void> {
  return store.transaction(async (transaction) => {
    // Two leaders may overlap for a moment.
    await lockChain(transaction);
    const fresh = await dropReported(transaction, found);
    if (fresh.length === 0) return;

    const changes = fresh.map(recordDiscrepancy);
    for (const discrepancy of fresh.filter((one) => one.kind === 'job_differs')) {
      const { kind, requestId, fields } = discrepancy;
      const run = await findRunOfRequest(transaction, requestId);
      if (run) changes.push(raiseAlert(rulebook, { kind, run: summarizeRun(run), fields }, now()));
    }
    const jobs = fresh
      .filter(({ kind }) => kind === 'bypass')
      .map(({ job }) => ({
        id: job.id,
        url: awx.jobUrl(job.id),
        template: job.templateName,
        by: job.launchedBy?.name ?? job.launchType,
      }));
    if (jobs.length > 0) changes.push(raiseAlert(rulebook, { kind: 'bypass', jobs }, now()));
    await transaction.commit(mergeChanges(...changes));
  });
}

async function dropReported(session: Session, found: readonly Discrepancy[]): Promise<Discrepancy[]> {
  const { kind, request_id, data } = auditEvents;
  const jobId = sql`${data}->>'job_id'`;
  const jobIds = found.map(({ job }) => String(job.id));
  const logged = await session.orm
    .select({ key: sql<string>`concat(${jobId}, ' ', coalesce(${request_id}, ${data}->>'created_at'))` })
    .from(auditEvents)
    .where(and(inArray(kind, ['bypass', 'job_differs']), inArray(jobId, jobIds)));
  const keys = new Set(logged.map(({ key }) => key));
  return found.filter(
    (one) =>
      !keys.has(`${one.job.id} ${one.kind === 'bypass' ? new Date(one.job.createdAt).toISOString() : one.requestId}`),
  );
}

function recordDiscrepancy(discrepancy: Discrepancy): Change {
  const { kind, job } = discrepancy;
  if (kind === 'job_differs') {
    const { requestId, fields } = discrepancy;
    return { events: [{ kind, requestId, actor: SYSTEM, data: { job_id: job.id, fields } }] };
  }
  const data = {
    job_id: job.id,
    template_id: job.templateId,
    template: job.templateName,
    created_at: new Date(job.createdAt).toISOString(),
    launch_type: job.launchType,
    launched_by: job.launchedBy,
  };
  return { events: [{ kind, actor: SYSTEM, data }] };
}

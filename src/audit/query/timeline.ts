import { desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { HostResult } from '../../domain/run/host-result.js';
import type { Session } from '../../store/database.js';
import { findHostResults } from '../../store/host-results.js';
import { auditEvents, auditTexts } from '../../store/schema/audit.js';
import { auditRuns } from '../../store/schema/runs.js';
import { seqOfAct } from './acts.js';
import { readEntries, type Entry } from './entries.js';

export type TimelineEvent = typeof auditEvents.$inferSelect & {
  readonly text: string | null;
  /** It had a text, which has been erased. */
  readonly erased: boolean;
};

export interface Timeline {
  readonly request: Entry;
  /** Oldest first. */
  readonly events: readonly TimelineEvent[];
  /** Empty until its job has ended. */
  readonly hosts: readonly HostResult[];
  readonly jobUrl?: string;
  /** The time for which it was set, if it was not to run at once. */
  readonly setFor?: number;
}

/** A request with its events, the refused attempts on it, and the messages that caused them all. Or else one act. */
export async function readTimeline(session: Session, id: string): Promise<Timeline | undefined> {
  const [request] = /^[\w-]+$/.test(id) ? await readEntries(session, [id]) : [];
  if (!request) return undefined;
  const seq = seqOfAct(id);
  if (seq !== undefined) return { request, events: await readEvents(session, eq(auditEvents.seq, seq)), hosts: [] };

  const events = await readEvents(
    session,
    sql`request_id = ${id} or (kind = 'command_refused' and data->>'about' = ${id})`,
  );
  const runs = await session.orm
    .select()
    .from(auditRuns)
    .where(eq(auditRuns.request_id, id))
    .orderBy(desc(auditRuns.created_at));
  const [run] = runs;
  return {
    request,
    events,
    hosts: run ? await findHostResults(session, run.run_id) : [],
    jobUrl: run?.job_url ?? undefined,
    // When a reminder's time comes, a run with no time takes its place.
    setFor: runs.find(({ set_for }) => set_for !== null)?.set_for ?? undefined,
  };
}

function readEvents({ orm }: Session, which: SQL): Promise<TimelineEvent[]> {
  const seqs = orm
    .select({ seq: sql`unnest(array[seq, (data->>'message_seq')::bigint, (data->>'text_seq')::bigint])` })
    .from(auditEvents)
    .where(which);
  return orm
    .select({
      ...getTableColumns(auditEvents),
      text: auditTexts.text,
      erased: sql<boolean>`${auditEvents.data} ? 'text_hash' and ${auditTexts.text} is null`,
    })
    .from(auditEvents)
    .leftJoin(auditTexts, eq(auditTexts.seq, auditEvents.seq))
    .where(sql`${auditEvents.seq} = any (array${seqs})`)
    .orderBy(auditEvents.seq);
}

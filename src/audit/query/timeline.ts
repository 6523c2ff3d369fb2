import { eq, getTableColumns, sql } from 'drizzle-orm';
import type { Session } from '../../store/database.js';
import { auditEvents, auditTexts } from '../../store/schema/audit.js';
import { findRequest, type RequestRow } from './requests.js';

export type TimelineEvent = typeof auditEvents.$inferSelect & {
  readonly text: string | null;
  /** It had a text, which has been erased. */
  readonly erased: boolean;
};

export interface Timeline {
  readonly request: RequestRow;
  /** Oldest first. */
  readonly events: readonly TimelineEvent[];
}

/** A request with its events, and the messages that caused them. */
export async function readTimeline(session: Session, requestId: string): Promise<Timeline | undefined> {
  const request = /^[\w-]+$/.test(requestId) ? await findRequest(session, requestId) : undefined;
  if (!request) return undefined;
  const seqs = session.orm
    .select({ seq: sql`unnest(array[seq, (data->>'message_seq')::bigint, (data->>'text_seq')::bigint])` })
    .from(auditEvents)
    .where(eq(auditEvents.request_id, requestId));
  const events = await session.orm
    .select({
      ...getTableColumns(auditEvents),
      text: auditTexts.text,
      erased: sql<boolean>`${auditEvents.data} ? 'text_hash' and ${auditTexts.text} is null`,
    })
    .from(auditEvents)
    .leftJoin(auditTexts, eq(auditTexts.seq, auditEvents.seq))
    .where(sql`${auditEvents.seq} = any (array${seqs})`)
    .orderBy(auditEvents.seq);
  return { request, events };
}

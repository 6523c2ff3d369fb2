import { and, desc, eq, gt } from 'drizzle-orm';
import { EVENT_DATA, type AuditEvent, type EventData } from '../domain/audit/event.js';
import type { ReasonCode } from '../domain/request/refusal.js';
import type { Session } from './database.js';
import { auditEvents, auditRequests } from './schema/audit.js';
import { toJsonb } from './schema/columns.js';

/** Chains the events, in order, and returns the last one's `seq`. */
export async function appendEvents(session: Session, events: readonly AuditEvent[]): Promise<number> {
  const [row] = await session.query<{ seq: string }>('select audit_append($1::text::jsonb)::text as seq', [
    toJsonb(events),
  ]);
  return Number(row?.seq);
}

/** The reasons of the request's latest decision. Undefined unless this program made it for this person. */
export async function findReasonsOfOwnRequest(
  { orm }: Session,
  requestId: string,
  { program, person }: { program: string; person: string },
  afterSeq: number,
): Promise<ReasonCode[] | undefined> {
  const [row] = await orm
    .select({ reasons: auditRequests.reasons })
    .from(auditRequests)
    .where(
      and(
        eq(auditRequests.request_id, requestId),
        eq(auditRequests.program, program),
        eq(auditRequests.person, person),
        afterSeq > 0 ? gt(auditRequests.text_seq, afterSeq) : undefined,
      ),
    );
  return row?.reasons;
}

export async function findLoggedOutcome(
  { orm }: Session,
  requestId: string,
): Promise<EventData<'outcome'> | undefined> {
  const [row] = await orm
    .select({ data: auditEvents.data })
    .from(auditEvents)
    .where(and(eq(auditEvents.request_id, requestId), eq(auditEvents.kind, 'outcome')))
    .orderBy(desc(auditEvents.seq))
    .limit(1);
  return row && EVENT_DATA.outcome.parse(row.data);
}

import { and, desc, eq } from 'drizzle-orm';
import type { AuditEvent } from '../domain/audit/event.js';
import type { Language } from '../domain/chat/language.js';
import type { ReasonCode } from '../domain/request/refusal.js';
import type { Json } from '../domain/request/request.js';
import { toJsonb, type Session } from './database.js';
import { auditEvents, auditRequests } from './schema/audit.js';
import { programReceipts } from './schema/programs.js';
import { conversations } from './schema/work.js';

export type KeptReceipt = typeof programReceipts.$inferSelect;

/** Commits one event by itself, and gives its `seq`. */
export async function appendEvent(session: Session, event: AuditEvent): Promise<number> {
  const [row] = await session.query<{ seq: string }>('select audit_append($1::text::jsonb)::text as seq', [
    toJsonb([event]),
  ]);
  return Number(row?.seq);
}

export async function keptReceipt({ orm }: Session, keyHash: string): Promise<KeptReceipt | undefined> {
  return (await orm.select().from(programReceipts).where(eq(programReceipts.keyHash, keyHash)))[0];
}

export async function keepReceipt({ orm }: Session, kept: KeptReceipt): Promise<void> {
  await orm.insert(programReceipts).values(kept);
}

export async function lastLanguage({ orm }: Session, sender: number): Promise<Language | undefined> {
  const [row] = await orm.select().from(conversations).where(eq(conversations.sender, sender));
  return row?.state.language;
}

/** The reasons of the request's latest decision. Undefined unless this program made it for this person. */
export async function reasonsOfOwnRequest(
  { orm }: Session,
  requestId: string,
  { program, person }: { program: string; person: string },
): Promise<ReasonCode[] | undefined> {
  const [row] = await orm
    .select({ reasons: auditRequests.reasons })
    .from(auditRequests)
    .where(
      and(
        eq(auditRequests.request_id, requestId),
        eq(auditRequests.program, program),
        eq(auditRequests.person, person),
      ),
    );
  return row?.reasons;
}

export async function loggedOutcome({ orm }: Session, requestId: string): Promise<Record<string, Json> | undefined> {
  const [row] = await orm
    .select({ data: auditEvents.data })
    .from(auditEvents)
    .where(and(eq(auditEvents.request_id, requestId), eq(auditEvents.kind, 'outcome')))
    .orderBy(desc(auditEvents.seq))
    .limit(1);
  return row?.data;
}

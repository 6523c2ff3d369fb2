import { and, eq, gte, min } from 'drizzle-orm';
import type { ChatAddress } from '../domain/chat/channel.js';
import type { Language } from '../domain/chat/language.js';
import type { Notice } from '../domain/chat/notice.js';
import type { Run } from '../domain/run/run.js';
import type { Session } from './database.js';
import { outbox } from './schema/work.js';

export interface OutgoingNotice {
  readonly ids: readonly number[];
  readonly place: ChatAddress;
  readonly language: Language;
  readonly notice: Notice;
  /** For an edit: the card's message, or null if it never arrived. */
  readonly edits?: { readonly messageId: number | null };
}

export interface Finished {
  readonly ids: readonly number[];
  readonly messageId?: number;
}

/** A chat's messages share a lane. Its edits have another, so that they never hold a message up. */
export function messageLane(chat: number): string {
  return String(chat);
}

export function nextOutgoing(session: Session, lane: string, done?: Finished): Promise<OutgoingNotice | null> {
  return session.call('outbox_next', { lane, done });
}

export async function waitingLanes({ orm }: Session): Promise<string[]> {
  const rows = await orm.selectDistinct({ lane: outbox.lane }).from(outbox).where(eq(outbox.pending, true));
  return rows.map(({ lane }) => lane);
}

export interface CardCopy {
  readonly runId: string | null;
  readonly pending: boolean;
  readonly messageId: number | null;
}

/** Every card of any run addressed to the requester, from this run's first on, oldest first. */
export function findCardsSince({ orm }: Session, run: Run): Promise<CardCopy[]> {
  const first = orm
    .select({ id: min(outbox.id) })
    .from(outbox)
    .where(and(eq(outbox.run_id, run.id), eq(outbox.kind, 'card')));
  return orm
    .select({ runId: outbox.run_id, pending: outbox.pending, messageId: outbox.message_id })
    .from(outbox)
    .where(and(eq(outbox.reader, run.person), gte(outbox.id, first)))
    .orderBy(outbox.id);
}

export function countUnsentCards({ orm }: Session, reader: string): Promise<number> {
  return orm.$count(outbox, and(eq(outbox.reader, reader), eq(outbox.kind, 'card'), eq(outbox.pending, true)));
}

/** The run whose refusal this message of ours asked a reason for. */
export async function findRunAwaitingReason(
  { orm }: Session,
  chat: number,
  messageId: number,
): Promise<string | undefined> {
  const [row] = await orm
    .select({ runId: outbox.run_id })
    .from(outbox)
    .where(and(eq(outbox.kind, 'reason_wanted'), eq(outbox.lane, messageLane(chat)), eq(outbox.message_id, messageId)));
  return row?.runId ?? undefined;
}

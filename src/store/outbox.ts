import { and, eq, getTableColumns, gte, inArray, isNotNull, min, sql } from 'drizzle-orm';
import type { AddressedNotice } from '../domain/change.js';
import type { ChatAddress } from '../domain/chat/channel.js';
import type { Language } from '../domain/chat/language.js';
import { noticeSchema, type Notice } from '../domain/chat/notice.js';
import type { Run } from '../domain/run/run.js';
import { readLastLanguages } from './conversations.js';
import type { Session } from './database.js';
import { findRun } from './runs.js';
import { outbox } from './schema/chat.js';

/** One statement takes only so many parameters, and an alert may go to everybody. */
const ROWS_IN_INSERT = 1000;

export interface OutgoingNotice {
  /** Its rows. Several edits of one card are sent as one. */
  readonly ids: readonly number[];
  readonly place: ChatAddress;
  readonly language: Language;
  /** Undefined if what is stored is no notice. */
  readonly notice: Notice | undefined;
  /** For an edit: the card's message, or null if it never arrived. */
  readonly edits?: { readonly messageId: number | null };
}

/** A chat's messages share a lane. Its edits have another, so that they never hold a message up. */
export function messageLane(chat: number): string {
  return String(chat);
}

export async function queueNotices(session: Session, notices: readonly AddressedNotice[]): Promise<void> {
  const unprompted = notices.filter((notice) => notice.unprompted).map(({ place }) => place.chat);
  // A person's private chat has their own id.
  const lastLanguages = await readLastLanguages(session, unprompted);
  const rows = notices.map(({ place, language, unprompted, notice, runId, reader }) => ({
    lane: messageLane(place.chat),
    kind: notice.kind,
    place,
    language: (unprompted && lastLanguages.get(place.chat)) ?? language,
    notice,
    runId,
    reader,
  }));
  await insertRows(session, rows);
}

/** Queues an edit of every card that these runs have had. */
export async function queueCardEdits(session: Session, runIds: readonly string[]): Promise<void> {
  const cards = await session.orm
    .select({
      edits: outbox.id,
      lane: outbox.lane,
      place: outbox.place,
      language: outbox.language,
      runId: outbox.runId,
    })
    .from(outbox)
    .where(and(inArray(outbox.runId, runIds), isNotNull(outbox.reader)))
    .orderBy(outbox.id);
  await insertRows(
    session,
    cards.map((card) => ({ ...card, kind: 'card_update', lane: `${card.lane}:edit` })),
  );
}

async function insertRows({ orm }: Session, rows: (typeof outbox.$inferInsert)[]): Promise<void> {
  for (let from = 0; from < rows.length; from += ROWS_IN_INSERT)
    await orm.insert(outbox).values(rows.slice(from, from + ROWS_IN_INSERT));
}

export async function listWaitingLanes({ orm }: Session): Promise<string[]> {
  const rows = await orm.selectDistinct({ lane: outbox.lane }).from(outbox).where(eq(outbox.pending, true));
  return rows.map(({ lane }) => lane);
}

/** What the lane is to send next, if anything can be sent now. */
export async function findNextOutgoing(session: Session, lane: string): Promise<OutgoingNotice | undefined> {
  const { orm } = session;
  const isWaiting = and(eq(outbox.lane, lane), eq(outbox.pending, true));
  // The notice is parsed apart, since one that cannot be read must not block its chat.
  const [head] = await orm
    .select({ ...getTableColumns(outbox), notice: sql`${outbox.notice}` })
    .from(outbox)
    .where(isWaiting)
    .orderBy(outbox.id)
    .limit(1);
  if (!head) return undefined;
  const { id, place, language, runId, edits } = head;
  if (edits === null || runId === null)
    return { ids: [id], place, language, notice: noticeSchema.safeParse(head.notice).data };

  const [card] = await orm
    .select({ pending: outbox.pending, messageId: outbox.messageId })
    .from(outbox)
    .where(eq(outbox.id, edits));
  if (card?.pending) return undefined;
  // An edit shows the run as it is now, so one serves for all that wait on the card. The run is read after them, so
  // that it is no older than the last.
  const merged = await orm
    .select({ id: outbox.id })
    .from(outbox)
    .where(and(isWaiting, eq(outbox.edits, edits)));
  const run = await findRun(session, runId);
  return {
    ids: merged.map((edit) => edit.id),
    place,
    language,
    notice: run && { kind: 'card_update', run },
    edits: { messageId: card?.messageId ?? null },
  };
}

export interface SentNotice {
  readonly ids: readonly number[];
  /** Absent if it could not be delivered. */
  readonly messageId?: number;
}

export async function markSent({ orm }: Session, { ids, messageId }: SentNotice): Promise<void> {
  await orm.update(outbox).set({ pending: false, notice: null, messageId }).where(inArray(outbox.id, ids));
}

export type CardCopy = Pick<typeof outbox.$inferSelect, 'runId' | 'pending' | 'messageId'>;

/** Every card of any run addressed to the requester, from this run's first on, oldest first. */
export function findCardsSince({ orm }: Session, run: Run): Promise<CardCopy[]> {
  const first = orm
    .select({ id: min(outbox.id) })
    .from(outbox)
    .where(and(eq(outbox.runId, run.id), eq(outbox.kind, 'card')));
  return orm
    .select({ runId: outbox.runId, pending: outbox.pending, messageId: outbox.messageId })
    .from(outbox)
    .where(and(eq(outbox.reader, run.person), gte(outbox.id, first)))
    .orderBy(outbox.id);
}

export function countUnsentCards({ orm }: Session, reader: string): Promise<number> {
  return orm.$count(outbox, and(eq(outbox.reader, reader), eq(outbox.kind, 'card'), eq(outbox.pending, true)));
}

/** The run whose refusal this message of ours asked a reason for. */
export async function findRunAwaitingReason(
  session: Session,
  chat: number,
  messageId: number,
): Promise<Run | undefined> {
  const [row] = await session.orm
    .select({ runId: outbox.runId })
    .from(outbox)
    .where(and(eq(outbox.kind, 'reason_wanted'), eq(outbox.lane, messageLane(chat)), eq(outbox.messageId, messageId)));
  return row?.runId ? findRun(session, row.runId) : undefined;
}

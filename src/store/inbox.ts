import { and, eq, inArray, isNotNull } from 'drizzle-orm';
import type { AuditEvent } from '../domain/audit/event.js';
import type { InboxItem } from '../domain/chat/update.js';
import type { Session } from './database.js';
import { ConflictError } from './errors.js';
import { appendEvents } from './events.js';
import { lockChain } from './locks.js';
import { inbox } from './schema/chat.js';

export interface InboxEntry {
  readonly key: string;
  readonly item: Omit<InboxItem, 'seq'>;
  readonly event: AuditEvent<'message'>;
}

export interface PendingUpdate {
  readonly id: number;
  readonly item: InboxItem;
}

/** Stores and logs the entries whose keys are new, and returns those. */
export async function addToInbox(transaction: Session, entries: readonly InboxEntry[]): Promise<InboxEntry[]> {
  // Taken this early, the chain's lock also keeps two receivers from both finding one update new.
  await lockChain(transaction);
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const known = await transaction.orm
    .select({ key: inbox.key })
    .from(inbox)
    .where(inArray(inbox.key, [...byKey.keys()]));
  for (const { key } of known) byKey.delete(key);
  const added = [...byKey.values()];
  if (added.length === 0) return [];

  const lastSeq = await appendEvents(
    transaction,
    added.map(({ event }) => event),
  );
  const firstSeq = lastSeq - added.length + 1;
  await transaction.orm
    .insert(inbox)
    .values(
      added.map(({ key, item }, index) => ({ key, sender: item.sender, item: { ...item, seq: firstSeq + index } })),
    );
  return added;
}

export async function listWaitingSenders({ orm }: Session): Promise<number[]> {
  const rows = await orm.selectDistinct({ sender: inbox.sender }).from(inbox).where(isNotNull(inbox.item));
  return rows.map(({ sender }) => sender);
}

/** The sender's updates that are not handled yet, oldest first. The flood limit keeps them few. */
export async function listPendingUpdates({ orm }: Session, sender: number): Promise<PendingUpdate[]> {
  const rows = await orm
    .select({ id: inbox.id, item: inbox.item })
    .from(inbox)
    .where(and(eq(inbox.sender, sender), isNotNull(inbox.item)))
    .orderBy(inbox.id);
  return rows.flatMap(({ id, item }) => (item ? [{ id, item }] : []));
}

/** The oldest of them. */
export async function findNextUpdate(session: Session, sender: number): Promise<PendingUpdate | undefined> {
  return (await listPendingUpdates(session, sender))[0];
}

export async function markHandled({ orm }: Session, id: number): Promise<void> {
  const marked = await orm
    .update(inbox)
    .set({ item: null })
    .where(and(eq(inbox.id, id), isNotNull(inbox.item)))
    .returning({ id: inbox.id });
  if (marked.length === 0) throw new ConflictError(`update ${id} is already handled`);
}

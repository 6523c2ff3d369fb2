import { isNotNull } from 'drizzle-orm';
import type { AuditEvent } from '../domain/audit/event.js';
import type { Conversation, InboxItem } from '../domain/chat/conversation.js';
import type { Run } from '../domain/run/run.js';
import type { Session } from './database.js';
import { inbox } from './schema/work.js';
import type { Store } from './store.js';

export interface InboxEntry {
  readonly key: string;
  readonly sender: number;
  readonly item: Omit<InboxItem, 'seq'>;
  readonly event: AuditEvent;
}

export interface PendingUpdate {
  readonly id: number;
  readonly item: InboxItem;
  /** The sender has further updates waiting. */
  readonly more: boolean;
  readonly conversation: Conversation;
  /** The card that answered them, while it is open. */
  readonly card: Run | null;
  readonly rulebookVersion: number;
}

/** Commits the updates that are new, each with its event. */
export async function storeUpdates(store: Store, entries: readonly InboxEntry[]): Promise<void> {
  const distinct = [...new Map(entries.map((entry) => [entry.key, entry])).values()];
  const next = await store.db.call<PendingUpdate[]>('inbox_receive', { entries: distinct, notify: !store.leading });
  for (const pending of next) store.committed.emit('inbox', pending);
  const senders = new Set(next.map(({ item }) => item.sender));
  for (const { sender, event } of distinct) if (senders.has(sender)) store.committed.emit('event', event);
}

export function nextUpdate(session: Session, sender: number): Promise<PendingUpdate | null> {
  return session.call('inbox_next', sender);
}

export async function waitingSenders({ orm }: Session): Promise<number[]> {
  const rows = await orm.selectDistinct({ sender: inbox.sender }).from(inbox).where(isNotNull(inbox.item));
  return rows.map(({ sender }) => sender);
}

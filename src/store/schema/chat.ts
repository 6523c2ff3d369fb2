import { sql } from 'drizzle-orm';
import { boolean, index, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { chatAddressSchema } from '../../domain/chat/channel.js';
import { conversationSchema } from '../../domain/chat/conversation.js';
import type { Language } from '../../domain/chat/language.js';
import { noticeSchema, type Notice } from '../../domain/chat/notice.js';
import { inboxItemSchema } from '../../domain/chat/update.js';
import { bigintNumber, parsedJson } from './columns.js';

/** A handled row loses its item, and stays a few days so that a repeated update is known by its key. */
export const inbox = pgTable(
  'inbox',
  {
    id: bigintNumber().primaryKey().generatedByDefaultAsIdentity(),
    key: text().notNull().unique('inbox_key_key'),
    sender: bigintNumber().notNull(),
    item: parsedJson(inboxItemSchema),
    receivedAt: timestamp('received_at', { withTimezone: true }).notNull().defaultNow(),
  },
  (rows) => [
    index('inbox_pending')
      .on(rows.sender, rows.id)
      .where(sql`item is not null`),
  ],
);

export const conversations = pgTable('conversations', {
  sender: bigintNumber().primaryKey(),
  state: parsedJson(conversationSchema).notNull(),
});

/** A lane is sent in order. A finished row loses its notice, and keeps its message id if it got one. */
export const outbox = pgTable(
  'outbox',
  {
    id: bigintNumber().primaryKey().generatedByDefaultAsIdentity(),
    lane: text().notNull(),
    pending: boolean().notNull().default(true),
    kind: text().$type<Notice['kind']>().notNull(),
    place: parsedJson(chatAddressSchema).notNull(),
    language: text().$type<Language>().notNull(),
    notice: parsedJson(noticeSchema),
    runId: text('run_id'),
    /** For a card of either kind: the person who is to act on it. */
    reader: text(),
    /** For an edit: the row of the card to bring up to date. */
    edits: bigintNumber(),
    messageId: bigintNumber('message_id'),
    createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
  },
  (rows) => [
    index('outbox_pending')
      .on(rows.lane, rows.id)
      .where(sql`pending`),
    index('outbox_by_run')
      .on(rows.runId)
      .where(sql`run_id is not null`),
    index('outbox_cards')
      .on(rows.reader, rows.id)
      .where(sql`reader is not null`),
    index('outbox_prompts')
      .on(rows.lane, rows.messageId)
      .where(sql`kind = 'reason_wanted'`),
  ],
);

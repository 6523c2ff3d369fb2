import { bigint, boolean, integer, jsonb, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { ChatAddress } from '../../domain/chat/channel.js';
import type { Conversation, InboxItem } from '../../domain/chat/conversation.js';
import type { Language } from '../../domain/chat/language.js';
import type { Notice } from '../../domain/chat/notice.js';
import type { Run, RunState } from '../../domain/run/run.js';
import type { RulebookFiles } from '../../rulebook/rulebook.js';

// The SQL in migrations/ defines these tables, and explains them.
export const rulebooks = pgTable('rulebooks', {
  version: integer().primaryKey(),
  hash: text().notNull(),
  files: jsonb().$type<RulebookFiles>().notNull(),
  stored_at: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

export const inbox = pgTable('inbox', {
  id: bigint({ mode: 'number' }).primaryKey(),
  key: text().notNull(),
  sender: bigint({ mode: 'number' }).notNull(),
  item: jsonb().$type<InboxItem>(),
  received_at: timestamp({ withTimezone: true }).notNull(),
});

export const conversations = pgTable('conversations', {
  sender: bigint({ mode: 'number' }).primaryKey(),
  state: jsonb().$type<Conversation>().notNull(),
});

export const runs = pgTable('runs', {
  id: text().primaryKey(),
  request_id: text().notNull(),
  revision: integer().notNull(),
  state: text().$type<RunState>().notNull(),
  person: text().notNull(),
  environment: text().notNull(),
  template_id: bigint({ mode: 'number' }).notNull(),
  inventory_id: bigint({ mode: 'number' }).notNull(),
  locks: text().array().notNull(),
  created_at: bigint({ mode: 'number' }).notNull(),
  deadline: bigint({ mode: 'number' }),
  rate_key: text(),
  launched_at: bigint({ mode: 'number' }),
  job_id: bigint({ mode: 'number' }),
  promotion_key: text(),
  doc: jsonb().$type<Run>().notNull(),
});

export const pauses = pgTable('pauses', {
  environment: text().primaryKey(),
  person: text().notNull(),
  at: bigint({ mode: 'number' }).notNull(),
});

export const outbox = pgTable('outbox', {
  id: bigint({ mode: 'number' }).primaryKey(),
  lane: text().notNull(),
  pending: boolean().notNull(),
  kind: text().$type<Notice['kind']>().notNull(),
  place: jsonb().$type<ChatAddress>().notNull(),
  language: text().$type<Language>().notNull(),
  notice: jsonb().$type<Notice>(),
  run_id: text(),
  reader: text(),
  edits: bigint({ mode: 'number' }),
  message_id: bigint({ mode: 'number' }),
  created_at: timestamp({ withTimezone: true }).notNull(),
});

// How programs and console users get in. Of each secret only its SHA-256 is kept.
import { sql } from 'drizzle-orm';
import { check, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { receiptSchema } from '../../domain/request/receipt.js';
import { bigintNumber, parsedJson } from './columns.js';

/** A program's newest token; the audit log has the earlier ones. */
export const programTokens = pgTable('program_tokens', {
  program: text().primaryKey(),
  person: text().notNull(),
  hash: text().notNull().unique('program_tokens_hash_key'),
  /** Null: not narrowed. */
  playbooks: text().array(),
  environments: text().array(),
  createdAt: bigintNumber('created_at').notNull(),
  createdBy: text('created_by').notNull(),
  expiresAt: bigintNumber('expires_at').notNull(),
  revokedAt: bigintNumber('revoked_at'),
});

export const programInvites = pgTable(
  'program_invites',
  {
    hash: text().primaryKey(),
    program: text().notNull(),
    person: text().notNull(),
    expiresAt: bigintNumber('expires_at').notNull(),
  },
  (invites) => [unique('program_invites_program_person_key').on(invites.program, invites.person)],
);

/** The first answer to each idempotency key. The key is free text, so only its hash is kept. */
export const programReceipts = pgTable('program_receipts', {
  keyHash: text('key_hash').primaryKey(),
  contentHash: text('content_hash').notNull(),
  receipt: parsedJson(receiptSchema, 'json').notNull(),
});

/** One-time sign-in links, and the sessions that they open. */
export const consoleSecrets = pgTable(
  'console_secrets',
  {
    hash: text().primaryKey(),
    kind: text({ enum: ['link', 'session'] }).notNull(),
    person: text().notNull(),
    until: bigintNumber().notNull(),
  },
  () => [check('console_secrets_kind_check', sql`kind in ('link', 'session')`)],
);

/** Names that have left the rulebook, joined it or changed hands, with the log's last event at that moment. */
export const endedAccounts = pgTable('ended_accounts', {
  person: text().primaryKey(),
  seq: bigintNumber().notNull(),
});

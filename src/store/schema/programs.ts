import { bigint, json, pgTable, text } from 'drizzle-orm/pg-core';
import type { Refusal } from '../../domain/request/refusal.js';
import type { Run } from '../../domain/run/run.js';

/** The answer to a program's request: the card that it opened, or else the refusals. */
export interface Receipt {
  readonly requestId: string;
  readonly refusals: readonly Refusal[];
  readonly card?: Pick<Run, 'plan' | 'approvalsNeeded' | 'deadline'>;
}

// migrations/0004_programs.sql defines these tables, and explains them.
export const programTokens = pgTable('program_tokens', {
  program: text().primaryKey(),
  person: text().notNull(),
  hash: text().notNull(),
  playbooks: text().array(),
  environments: text().array(),
  createdAt: bigint('created_at', { mode: 'number' }).notNull(),
  createdBy: text('created_by').notNull(),
  expiresAt: bigint('expires_at', { mode: 'number' }).notNull(),
  revokedAt: bigint('revoked_at', { mode: 'number' }),
});

export const programInvites = pgTable('program_invites', {
  hash: text().primaryKey(),
  program: text().notNull(),
  person: text().notNull(),
  expiresAt: bigint('expires_at', { mode: 'number' }).notNull(),
});

export const programReceipts = pgTable('program_receipts', {
  keyHash: text('key_hash').primaryKey(),
  contentHash: text('content_hash').notNull(),
  receipt: json().$type<Receipt>().notNull(),
});

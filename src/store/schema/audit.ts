import { bigint, boolean, jsonb, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { EventKind, RequestVerdict } from '../../domain/audit/event.js';
import type { ReasonCode } from '../../domain/request/refusal.js';
import type { Json } from '../../domain/request/request.js';
import type { RunState } from '../../domain/run/run.js';

// The keys are the columns' own names, which are a contract with those who query them.
export const auditEvents = pgTable('audit_events', {
  seq: bigint({ mode: 'number' }).primaryKey(),
  at: timestamp({ withTimezone: true }).notNull(),
  kind: text().$type<EventKind>().notNull(),
  request_id: text(),
  actor: text().notNull(),
  data: jsonb().$type<Record<string, Json>>().notNull(),
  hash: text().notNull(),
});

export const auditRequests = pgTable('audit_requests', {
  request_id: text().primaryKey(),
  requested_at: timestamp({ withTimezone: true }).notNull(),
  person: text(),
  program: text(),
  telegram_id: bigint({ mode: 'number' }),
  chat: bigint({ mode: 'number' }),
  text_seq: bigint({ mode: 'number' }),
  text: text(),
  intent: jsonb().$type<Json>(),
  verdict: text().$type<RequestVerdict>().notNull(),
  reasons: text().array().$type<ReasonCode[]>().notNull(),
  playbook: text(),
  environment: text(),
  hosts: text().array().notNull(),
  extra_vars: jsonb().$type<Record<string, Json>>().notNull(),
  check_mode: boolean().notNull(),
  ticket: text(),
  confirmed_at: timestamp({ withTimezone: true }),
  approved_by: text().array().notNull(),
  job_id: bigint({ mode: 'number' }),
  outcome: text().$type<RunState>(),
});

// The audit log. Only the SQL function `audit_append` adds to these tables, and triggers keep them append-only: both
// are in migrations/0000_audit_chain.sql. The keys are the columns' own names, a contract with those who query them.
import { sql } from 'drizzle-orm';
import { boolean, index, jsonb, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { EventKind, RequestVerdict } from '../../domain/audit/event.js';
import type { ReasonCode } from '../../domain/request/refusal.js';
import type { RunState } from '../../domain/run/run.js';
import type { Json } from '../../lib/schema.js';
import { bigintNumber } from './columns.js';

/** The events that belong to no request, and stand in the lists beside the requests. */
export const IS_LISTED_ACT = sql`(kind in ('command_refused', 'pause', 'resume') or (kind = 'check' and data->>'verdict' = 'denied'))`;

/** Release 0.1.0 logged as successful a job that missed hosts of its card, or ran on others. */
export const IS_PARTIAL_SUCCESS = sql`kind = 'outcome' and data->>'outcome' = 'successful'
  and (data->'extra_hosts' <> '[]' or (data->'missed_hosts' <> '[]' and data->'incomplete' = 'false'))`;

export const auditEvents = pgTable(
  'audit_events',
  {
    seq: bigintNumber().primaryKey(),
    at: timestamp({ withTimezone: true }).notNull(),
    kind: text().$type<EventKind>().notNull(),
    request_id: text(),
    actor: text().notNull(),
    /** Not parsed here, since reviewers must also see an event that was tampered with. `EVENT_DATA` has each kind's keys. */
    data: jsonb().$type<Record<string, Json>>().notNull(),
    hash: text().notNull(),
  },
  (events) => [
    index('audit_events_by_request')
      .on(events.request_id, events.seq)
      .where(sql`request_id is not null`),
    // The kinds that every run writes are quick to find without an index.
    index('audit_events_by_kind')
      .on(events.kind, events.seq)
      .where(sql`kind not in ('message', 'reading', 'decision', 'yes', 'launch', 'launched', 'outcome')`),
    index('audit_events_by_reported_job')
      .on(sql`(data->>'job_id')`)
      .where(sql`kind in ('bypass', 'job_differs')`),
    index('audit_events_acts').on(events.at).where(IS_LISTED_ACT),
    index('audit_events_attempts')
      .on(sql`(data->>'about')`)
      .where(sql`kind = 'command_refused'`),
    index('audit_events_partial_successes').on(events.request_id).where(IS_PARTIAL_SUCCESS),
    // For findings.
    index('audit_events_unread')
      .on(events.at, events.request_id)
      .where(sql`kind = 'question' or (kind = 'reading' and data->>'read_by' = 'model')`),
  ],
);

/** What people typed stands beside the chain, which holds its salted hash, so that it can be erased. */
export const auditTexts = pgTable('audit_texts', {
  seq: bigintNumber().primaryKey(),
  salt: text(),
  text: text(),
});

/** Short, since the write that fills an inverted index's pending list has to merge it. */
const SHORT_PENDING_LIST = { gin_pending_list_limit: 128 };

/** A row for each request, derived from its events. */
export const auditRequests = pgTable(
  'audit_requests',
  {
    request_id: text().primaryKey(),
    requested_at: timestamp({ withTimezone: true }).notNull(),
    person: text(),
    program: text(),
    telegram_id: bigintNumber(),
    chat: bigintNumber(),
    text_seq: bigintNumber(),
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
    job_id: bigintNumber(),
    outcome: text().$type<RunState>(),
  },
  (requests) => {
    const byTime = [requests.requested_at, requests.request_id] as const;
    return [
      index('audit_requests_by_time').on(...byTime),
      index('audit_requests_by_person')
        .on(requests.person, ...byTime)
        .where(sql`person is not null`),
      index('audit_requests_by_sender').on(requests.telegram_id, ...byTime),
      index('audit_requests_by_playbook')
        .on(requests.playbook, ...byTime)
        .where(sql`playbook is not null`),
      index('audit_requests_by_environment')
        .on(requests.environment, ...byTime)
        .where(sql`environment is not null`),
      index('audit_requests_by_verdict').on(requests.verdict, ...byTime),
      index('audit_requests_by_outcome')
        .on(requests.outcome, ...byTime)
        .where(sql`outcome is not null`),
      index('audit_requests_by_job')
        .on(requests.job_id)
        .where(sql`job_id is not null`),
      // A ticket that is not chained is only in the reading.
      index('audit_requests_by_ticket')
        .on(sql`lower(coalesce(ticket, intent->>'ticket'))`, ...byTime)
        .where(sql`lower(coalesce(ticket, intent->>'ticket')) is not null`),
      index('audit_requests_by_host')
        .using('gin', sql`audit_short_names(hosts) collate "C"`)
        .with(SHORT_PENDING_LIST),
      index('audit_requests_by_text')
        .using('gin', sql`audit_trigrams(text) collate "C"`)
        .with(SHORT_PENDING_LIST),
      index('audit_requests_by_approver')
        .using('gin', requests.approved_by)
        .with(SHORT_PENDING_LIST)
        .where(sql`approved_by <> '{}'`),
      index('audit_requests_by_reason')
        .using('gin', requests.reasons)
        .with(SHORT_PENDING_LIST)
        .where(sql`reasons <> '{}'`),
    ];
  },
);

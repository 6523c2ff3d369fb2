import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, pgView, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import type { HostResultKind } from '../../domain/run/host-result.js';
import { runSchema, UNFINISHED, type Run, type RunState } from '../../domain/run/run.js';
import type { RulebookFiles } from '../../rulebook/rulebook.js';
import { bigintNumber, parsedJson } from './columns.js';

/** `doc` is the run. The other columns are copies to search by. */
export const runs = pgTable(
  'runs',
  {
    id: text().primaryKey(),
    requestId: text('request_id').notNull(),
    revision: integer().notNull(),
    state: text().$type<RunState>().notNull(),
    person: text().notNull(),
    playbook: text().notNull(),
    environment: text().notNull(),
    templateId: bigintNumber('template_id').notNull(),
    inventoryId: bigintNumber('inventory_id').notNull(),
    /** The hosts that it keeps from other runs while it is in AWX. */
    locks: text().array().notNull(),
    createdAt: bigintNumber('created_at').notNull(),
    deadline: bigintNumber(),
    rateKey: text('rate_key'),
    launchedBy: bigintNumber('launched_by'),
    launchedAt: bigintNumber('launched_at'),
    jobId: bigintNumber('job_id'),
    /** Set for a launch that may change a host: see `promotionKeyOf`. */
    promotionKey: text('promotion_key'),
    doc: parsedJson<Run>(runSchema).notNull(),
  },
  (rows) => [
    index('runs_live')
      .on(rows.state, rows.person)
      .where(sql.raw(`state in ('${UNFINISHED.join("', '")}')`)),
    index('runs_due')
      .on(rows.deadline)
      .where(sql`deadline is not null`),
    index('runs_by_request').on(rows.requestId),
    index('runs_launched')
      .on(rows.person, rows.launchedAt)
      .where(sql`launched_at is not null`),
    index('runs_launched_by')
      .on(rows.launchedBy, rows.launchedAt)
      .where(sql`launched_by is not null`),
    index('runs_by_playbook')
      .on(rows.playbook, rows.environment, rows.launchedAt)
      .where(sql`launched_at is not null`),
    index('runs_by_job')
      .on(rows.jobId)
      .where(sql`job_id is not null`),
    index('runs_promoting')
      .on(rows.promotionKey, rows.launchedAt)
      .where(sql`promotion_key is not null`),
  ],
);

/** What a reviewer needs of a run. The table itself also holds salts, which a read-only role must not see. */
export const auditRuns = pgView('audit_runs', {
  run_id: text().notNull(),
  request_id: text().notNull(),
  created_at: bigintNumber().notNull(),
  job_url: text(),
  set_for: bigintNumber(),
}).as(sql`select id as run_id, request_id, created_at, doc #>> '{job,url}' as job_url,
  (doc #>> '{later,at}')::numeric::bigint as set_for from runs`);

/** What came of each run on each host. A failure's words are in the text of the run's `outcome` event, which can be erased. */
export const hostResults = pgTable(
  'host_results',
  {
    runId: text('run_id').notNull(),
    requestId: text('request_id').notNull(),
    host: text().notNull(),
    result: text().$type<HostResultKind>().notNull(),
    changed: boolean(),
    offCard: boolean('off_card').notNull(),
  },
  (rows) => [
    primaryKey({ columns: [rows.runId, rows.host] }),
    // The card's hosts are found through `audit_requests`.
    index('host_results_off_card')
      .on(sql`audit_short_names(array[host]) collate "C"`)
      .where(sql`off_card`),
  ],
);

export const pauses = pgTable('pauses', {
  /** Empty to pause all of them. */
  environment: text().primaryKey(),
  person: text().notNull(),
  at: bigintNumber().notNull(),
});

/** The one with the highest version is in force. */
export const rulebooks = pgTable('rulebooks', {
  version: integer().primaryKey(),
  hash: text().notNull(),
  files: parsedJson<RulebookFiles>(z.record(z.string(), z.string())).notNull(),
  storedAt: timestamp('stored_at', { withTimezone: true }).notNull().defaultNow(),
  /** Whether the tokens of the accounts that it ended have been revoked. */
  accountsChecked: boolean('accounts_checked').notNull().default(false),
  /** A process was found with these files after they had been replaced. Until `reload`, it binds as well. */
  contested: boolean().notNull().default(false),
});

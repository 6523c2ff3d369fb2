// The kinds of audit event, each with its data. docs/audit.md says when each is written.
import { z } from 'zod';
import { jsonObject, listOf, strings, type Parsed } from '../../lib/schema.js';
import { modelCallSchema } from '../request/question.js';
import { REASON_CODES } from '../request/refusal.js';
import { hostCountsSchema } from '../run/host-result.js';
import { outcomeSchema } from '../run/outcome.js';
import { launchBodySchema } from '../run/plan.js';
import { runStateSchema } from '../run/run.js';

export const verdictSchema = z.enum(['allowed', 'denied', 'asked', 'none', 'error']);
export type RequestVerdict = Parsed<typeof verdictSchema>;

/**
 * The columns of `audit_requests`. In an event of a request, `audit_append` copies each key of the data that has a
 * column's name to that column. The chain is verified by the same rule, so it can never change. What keeps a key from
 * setting a column by accident is that each kind below lists the columns that it sets, and the compiler refuses others.
 */
const requestColumns = z
  .object({
    /** Creates the row. It and the five after it are given once. */
    requested_at: z.string(),
    person: z.string(),
    program: z.string(),
    telegram_id: z.number(),
    chat: z.number(),
    /** The `message` event whose text is the request's. */
    text_seq: z.number(),
    verdict: verdictSchema,
    reasons: listOf(z.enum(REASON_CODES)),
    playbook: z.string().nullable(),
    environment: z.string().nullable(),
    hosts: strings,
    extra_vars: jsonObject,
    check_mode: z.boolean(),
    ticket: z.string().nullable(),
    confirmed_at: z.string().nullable(),
    approved_by: strings,
    job_id: z.number(),
    outcome: runStateSchema,
  })
  .partial();
export type RequestColumns = Parsed<typeof requestColumns>;
type Column = keyof RequestColumns;
type NoColumnBut<Allowed> = Partial<Record<Exclude<Column, Allowed>, never>>;

export const REQUEST_COLUMNS = requestColumns.keyof().options;
export const OPENING_COLUMNS = ['requested_at', 'person', 'program', 'telegram_id', 'chat', 'text_seq'] as const;
export type OpeningColumns = Pick<RequestColumns, (typeof OPENING_COLUMNS)[number]>;
const NAMES = ['playbook', 'environment', 'check_mode'] as const;
const PLAN = [...NAMES, 'hosts', 'extra_vars', 'ticket'] as const;

/** The `message` event that caused this one. */
const message_seq = z.number().optional();

/** The data of an event that belongs to a request: the columns that it sets, and its other keys. */
function sets<const Columns extends Column, Details extends z.ZodRawShape & NoColumnBut<never>>(
  columns: readonly Columns[],
  details: Details,
): z.ZodObject<z.core.util.Writeable<Pick<typeof requestColumns.shape, Columns> & Details>> {
  const picked = Object.fromEntries(columns.map((name) => [name, requestColumns.shape[name]]));
  return z.object({ ...picked, ...details } as Pick<typeof requestColumns.shape, Columns> & Details);
}

/** `runEvent` gives each of these its `run_id`, and as `outcome` the run's state after it. */
const ofRun = { run_id: z.string().optional(), message_seq };
const plan_hash = z.string();

const RUN_EVENTS = {
  decision: sets([...OPENING_COLUMNS, 'verdict', 'reasons', ...PLAN, 'confirmed_at', 'approved_by', 'outcome'], {
    ...ofRun,
    stage: z.enum(['inbox', 'reading', 'card', 'gate', 'pause']).optional(),
    why: z.string().optional(),
    rulebook_version: z.number().optional(),
    plan_hash: plan_hash.optional(),
    passed: strings.optional(),
    facts: z.unknown().optional(),
    /** In place of `facts`, for a refusal over too many hosts to log. */
    host_count: z.number().optional(),
  }),
  yes: sets(['confirmed_at', 'outcome'], { ...ofRun, plan_hash, how: z.enum(['button', 'message']) }),
  approval: sets(['approved_by', 'outcome'], { ...ofRun, plan_hash }),
  approval_refused: sets(['verdict', 'reasons', 'outcome'], { ...ofRun, plan_hash }),
  override: sets(['outcome'], { ...ofRun, passed: strings }),
  due: sets(['outcome'], ofRun),
  withdrawn: sets(['outcome'], { ...ofRun, why: z.enum(['declined', 'superseded', 'canceled']) }),
  expired: sets(['outcome'], { ...ofRun, waiting_in: runStateSchema }),
  launch: sets(['outcome'], {
    ...ofRun,
    plan_hash,
    template_id: z.number(),
    body: launchBodySchema,
    watermark: z.number(),
  }),
  launched: sets(['job_id', 'outcome'], { ...ofRun, sought: z.literal(true).optional() }),
  not_launched: sets(['outcome'], ofRun),
  launch_unknown: sets(['outcome'], { ...ofRun, candidates: listOf(z.number()) }),
  job_found: sets(['job_id', 'outcome'], ofRun),
  settled: sets(['job_id', 'outcome'], ofRun),
  cancel: sets(['outcome'], { ...ofRun, why: z.string() }),
  job_differs: sets(['job_id', 'outcome'], { ...ofRun, fields: strings }),
  /** Its text is an `OutcomeText`, as JSON. Release 0.1.0 logged none of the optional lists. */
  outcome: sets(['job_id', 'outcome'], {
    ...ofRun,
    status: outcomeSchema.shape.status,
    counts: hostCountsSchema.optional(),
    done_hosts: strings.optional(),
    failed_hosts: strings,
    unfinished_hosts: strings.optional(),
    missed_hosts: strings,
    extra_hosts: strings,
    skipped_plays: z.number().optional(),
    skipped_tasks: z.number().optional(),
    incomplete: z.boolean(),
    scm_revision: z.string(),
    passed_revisions: strings.optional(),
  }),
};

const REQUEST_EVENTS = {
  ...RUN_EVENTS,
  /** Its text is the intent, as JSON, which sets the column `intent`. */
  reading: sets(OPENING_COLUMNS, {
    read_by: z.enum(['lexicon', 'model', 'button', 'repeat', 'program']),
    model_call: modelCallSchema.optional(),
    repeats: z.string().optional(),
    message_seq,
  }),
  question: sets(['verdict', ...NAMES], {
    stage: z.literal('reading'),
    rulebook_version: z.number(),
    doubt: z.string(),
    missing: strings,
    options: z.number(),
  }),
  undeliverable: sets([], { to: z.number(), notice: z.string(), why: z.string() }),
  redaction: sets([], { erased: listOf(z.number()) }),
};

const ofProgram = z.object({ program: z.string(), person: z.string() });
const ofRulebook = z.object({ rulebook_version: z.number(), host: z.string() });
const ofStopSwitch = z.object({ environment: z.string().optional(), message_seq });

/** These have no request, so none of their keys sets a column. */
const OTHER_EVENTS = {
  message: z.union([
    z.object({
      telegram_id: z.number(),
      chat: z.number(),
      thread: z.number().optional(),
      message_id: z.number().optional(),
      sent_at: z.string().optional(),
      button: z.boolean().optional(),
      unusable: z.string().optional(),
      flaw: z.string().optional(),
    }),
    ofProgram.extend({ tool: z.string() }),
  ]),
  flood: z.object({ dropped: z.number(), by_sender: z.record(z.string(), z.number()) }),
  check: sets(['verdict', 'reasons', 'person', ...NAMES], { message_seq }),
  /** `about`: the request that it was aimed at. */
  command_refused: sets(['playbook', 'environment'], {
    command: z.string(),
    about: z.string().optional(),
    message_seq,
  }).extend({ reasons: strings }),
  pause: ofStopSwitch,
  resume: ofStopSwitch,
  rulebook: ofRulebook.extend({ hash: z.string() }),
  rulebook_rejected: ofRulebook.extend({ why: z.enum(['invalid', 'outdated']), files_version: z.number().optional() }),
  chat_moved: z.object({ from: z.number(), to: z.number() }),
  bypass: z.object({
    job_id: z.number(),
    template_id: z.number().nullable(),
    template: z.string(),
    created_at: z.string(),
    launch_type: z.string(),
    launched_by: z.object({ id: z.number(), name: z.string(), type: z.string() }).optional(),
  }),
  sign_in_link: z.object({ person: z.string(), link: z.string(), until: z.string(), message_seq }),
  sign_in: z.object({ link: z.string(), until: z.string() }),
  invite: ofProgram.extend({ expires_at: z.string(), message_seq }),
  token_created: ofProgram.extend({
    playbooks: strings.nullable(),
    environments: strings.nullable(),
    expires_at: z.string(),
    how: z.enum(['command', 'invite']),
  }),
  token_revoked: ofProgram.extend({ what: z.enum(['token', 'invite']) }),
  restore: z.object({ lost: strings, signature: z.string() }),
};

/** For reading an event's `data` back. */
export const EVENT_DATA = { ...REQUEST_EVENTS, ...OTHER_EVENTS };
export type EventKind = keyof typeof EVENT_DATA;
export type EventData<Kind extends EventKind> = Parsed<(typeof EVENT_DATA)[Kind]>;

type EventOfKind<Kind extends EventKind> = {
  readonly kind: Kind;
  /** A person's name, `telegram:ID` for a stranger, `program:NAME`, `cli:USER`, or `interlock`. */
  readonly actor: string;
  /** Chained for good, so it holds nothing that a person typed freely. */
  readonly data: EventData<Kind>;
  /** Free text, kept beside the chain so that it can be erased. */
  readonly text?: string;
} & (Kind extends keyof typeof REQUEST_EVENTS
  ? { readonly requestId?: string; readonly data: NoColumnBut<keyof EventData<Kind>> }
  : { readonly requestId?: never });

/** An event of one of these kinds, or of any. */
export type AuditEvent<Kinds extends EventKind = EventKind> = { [Kind in Kinds]: EventOfKind<Kind> }[Kinds];
export type RunEvent = AuditEvent<keyof typeof RUN_EVENTS>;

export type DecisionData = AuditEvent<'decision'>['data'];

export const SYSTEM = 'interlock';

export function programActor(program: string): string {
  return `program:${program}`;
}

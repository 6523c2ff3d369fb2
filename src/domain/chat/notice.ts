import { z } from 'zod';
import { listOf, ofKind, strings, type Parsed } from '../../lib/schema.js';
import { modelFailureSchema, notARequestSchema, questionSchema } from '../request/question.js';
import { awxTroubleSchema, refusalSchema, RIGHTS } from '../request/refusal.js';
import { expectationSchema, varValueSchema } from '../request/request.js';
import { outcomeSchema } from '../run/outcome.js';
import {
  awaitingApprovalSchema,
  awaitingConfirmationSchema,
  cancelCauseSchema,
  runStateSchema,
  shownRunSchema,
} from '../run/run.js';
import { pauseSchema } from '../run/stored-facts.js';
import { runSummarySchema } from '../run/summary.js';
import { alertSchema } from './alert.js';
import { localizedSchema } from './language.js';
import { unusableSchema } from './update.js';

const offerSchema = z.object({
  playbook: z.string(),
  description: localizedSchema,
  phrases: strings,
  environments: strings,
  targets: strings,
  vars: listOf(
    z.object({
      name: z.string(),
      required: z.boolean(),
      default: varValueSchema.optional(),
      expected: expectationSchema,
    }),
  ),
});
/** A playbook as one person may run it. */
export type Offer = Parsed<typeof offerSchema>;

const auditLineSchema = z.object({
  requestId: z.string(),
  at: z.number(),
  person: z.string().nullable(),
  playbook: z.string().nullable(),
  environment: z.string().nullable(),
  verdict: z.string(),
  reasons: strings,
  outcome: z.string().nullable(),
  checkMode: z.boolean().optional(),
  /** For what is no request: the command or button that was refused, or else `pause` or `resume`. */
  act: z.string().optional(),
  refusals: listOf(refusalSchema).optional(),
  /** Of a pause. */
  reason: z.string().optional(),
});
export type AuditLine = Parsed<typeof auditLineSchema>;

const remarkSchema = z.enum([
  'secret_masked', // the message held a secret: nothing runs, and the secret should be changed
  'reason_masked', // the command acted, but its reason held a secret, which should be changed
  'taken_back', // /cancel came before this message was read
  'launched_meanwhile', // the request that break-glass repeats has been launched after all
  'answered_privately', // the answer shows runs that were not asked for in this group
  'too_old', // the message waited over 5 minutes: send it again if it still stands
  'flood', // too many messages: the next minute's are ignored
  'fault', // our own fault while handling this message: nothing was launched by it
  'unknown_command',
  'run_needs_text', // /run alone
  'nothing_to_confirm', // a yes with no open card
  'use_the_button', // a typed yes that cannot count: only the card's button confirms it now
  'reply_to_the_card', // in a group, a typed yes must be a reply to the card
  'not_yours', // somebody else's button
  'stale_button', // already used, withdrawn, expired or never known
  'overtaken', // a later run of the playbook has been on the hosts that the button would finish
  'own_request', // the requester can neither approve nor refuse
  'not_awaiting_approval', // a typed refusal came too early or too late
  'already_approved',
  'reason_passed_on', // an approver's reason went to the requester
  'nothing_to_cancel',
  'no_such_run',
  'question_dropped', // /cancel or "no" to an open question
  'break_glass_usage', // /breakglass needs a reason, and a request made in the last 30 minutes
  'refuse_usage', // /refuse ID REASON
  'private_only', // this command answers only in a private chat
  'invite_usage', // /invite NAME, in lower-case letters, digits and dashes
]);
/** Answers that need no details. */
export type Remark = Parsed<typeof remarkSchema>;

const run = runSummarySchema;
const rights = listOf(z.enum(RIGHTS));
const environment = z.string().optional();

export const noticeSchema = z.discriminatedUnion('kind', [
  ofKind('remark', { remark: remarkSchema }),
  ofKind('unusable', { why: unusableSchema }),
  ofKind('not_a_request', { why: notARequestSchema }),
  ofKind('model_failed', { why: modelFailureSchema }),
  ofKind('question', { id: z.string(), question: questionSchema }),
  /** `run` is set when a confirmed run or an open card was stopped. `breakGlass`: /breakglass would pass all of it. */
  /** `leaveOut`: the id of a request that may be made again without the hosts refused. */
  ofKind('refusal', {
    refusals: listOf(refusalSchema),
    leaveOut: z.string().optional(),
    /** Of a request that was refused before it had a run. */
    requestId: z.string().optional(),
    run: run.optional(),
    breakGlass: z.boolean().optional(),
  }),
  /** `again`: after a near-yes or a yes that came too early. `changed`: replaces a plan that changed. `due`: its time has come. */
  ofKind('card', { run: awaitingConfirmationSchema, occasion: z.enum(['again', 'changed', 'due']).optional() }),
  ofKind('approval_card', { run: awaitingApprovalSchema }),
  /** Replaces a card's text as its run moves. */
  ofKind('card_update', { run: shownRunSchema }),
  ofKind('awaiting_approval', { run, asked: strings, needed: z.number(), until: z.number() }),
  /** `left`: those who may still answer, when they are fewer than `needed`. */
  ofKind('approvers_unreached', { run, left: strings, needed: z.number() }),
  ofKind('approved', { run, by: z.string(), stillNeeded: z.number() }),
  ofKind('approval_refused', { run, by: z.string(), reason: z.string().optional() }),
  /** To the approver who pressed Refuse: a reply to this gives the reason. */
  ofKind('reason_wanted', { run }),
  ofKind('scheduled', { run, at: z.number(), remind: z.boolean() }),
  ofKind('withdrawn', { run, by: z.string() }),
  /** `waitingIn`: the state that ran out. */
  ofKind('expired', { run, waitingIn: runStateSchema }),
  /** Before the launch, it is tried until `until`. After it, the job is still watched. */
  ofKind('awx_outage', { run, why: awxTroubleSchema, until: z.number().optional() }),
  ofKind('not_launched', { run, why: z.string() }),
  /** AWX's reply was lost. The launch is being sought, and is not repeated. */
  ofKind('launch_lost', { run }),
  ofKind('launch_unknown', { run }),
  ofKind('launch_found', { run }),
  ofKind('settled', { run, by: z.string() }),
  ofKind('cancel_asked', { run }),
  ofKind('cancel_refused', { run }),
  ofKind('cancel_which', { runs: listOf(run) }),
  /** Offers the real run after a successful dry run. `rest`: how many hosts "finish the rest" would run on. */
  ofKind('outcome', { run, outcome: outcomeSchema, cancel: cancelCauseSchema.optional(), rest: z.number() }),
  ofKind('help', { person: z.string(), rights, offers: listOf(offerSchema), more: z.number(), group: z.boolean() }),
  /** `more`: how many are left out; `/playbooks WORD` narrows the list. */
  ofKind('playbooks', { offers: listOf(offerSchema), more: z.number() }),
  ofKind('whoami', {
    userId: z.number(),
    chatId: z.number(),
    person: z.string(),
    roles: strings,
    rights,
    until: z.number().optional(),
  }),
  ofKind('status', {
    runs: listOf(run),
    more: z.number(),
    pauses: listOf(pauseSchema),
    /** A paused environment has left the rulebook, so the pause holds everywhere. */
    strayPause: z.boolean().optional(),
    /** An earlier rulebook binds too. */
    contested: z.boolean().optional(),
  }),
  /** Each run has a "run again" button. */
  ofKind('history', { runs: listOf(run) }),
  /** `about`: the name that they asked about. `near`: set if the name is unknown, with the names that it may mean. */
  ofKind('audit', { lines: listOf(auditLineSchema), about: z.string().optional(), near: strings.optional() }),
  ofKind('pause_set', { environment, stopped: z.number(), stillRunning: z.number() }),
  ofKind('pause_lifted', { environment, lifted: z.boolean(), remaining: listOf(pauseSchema) }),
  ofKind('console_link', { url: z.string(), until: z.number() }),
  ofKind('invite', { program: z.string(), code: z.string(), url: z.string(), until: z.number() }),
  ofKind('alert', { alert: alertSchema }),
]);
/** Everything that the bot says, as data: it waits in the outbox, and is worded when sent. */
export type Notice = Parsed<typeof noticeSchema>;

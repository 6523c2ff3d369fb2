import type { ModelFailure, NotARequest, Question } from '../request/question.js';
import type { AwxTrouble, Refusal, Right } from '../request/refusal.js';
import type { Expectation, Vars, VarValue } from '../request/request.js';
import type { Outcome } from '../run/job.js';
import type { Run, RunState } from '../run/run.js';
import type { Unusable } from './channel.js';
import type { Localized } from './language.js';

/** A run, as one line of a list or of a short notice. */
export interface RunSummary {
  readonly id: string;
  /** People know a run by its request's id, which the audit log shares. */
  readonly requestId: string;
  readonly person: string;
  readonly program?: string;
  readonly playbook: string;
  readonly environment: string;
  readonly production: boolean;
  readonly hostCount: number;
  readonly vars: Vars;
  readonly checkMode: boolean;
  readonly state: RunState;
  readonly createdAt: number;
  readonly startsAt?: number;
  readonly job?: { readonly id: number; readonly url: string };
}

export function summarizeRun(run: Run): RunSummary {
  const { id, requestId, person, program, state, createdAt, job, plan } = run;
  const { playbook, environment, production, vars, checkMode } = plan;
  return {
    id,
    requestId,
    person,
    program,
    playbook,
    environment,
    production,
    vars,
    checkMode,
    state,
    createdAt,
    job,
    hostCount: plan.hosts.length,
    startsAt: run.later?.at,
  };
}

/** A playbook as one person may run it. */
export interface Offer {
  readonly playbook: string;
  readonly description: Localized;
  readonly phrases: readonly string[];
  readonly environments: readonly string[];
  readonly targets: readonly string[];
  readonly vars: readonly {
    readonly name: string;
    readonly required: boolean;
    readonly default?: VarValue;
    readonly expected: Expectation;
  }[];
}

export interface Pause {
  /** Absent when everything is paused. */
  readonly environment?: string;
  readonly by: string;
  readonly at: number;
}

export interface AuditLine {
  readonly requestId: string;
  readonly at: number;
  readonly person: string | null;
  readonly playbook: string | null;
  readonly environment: string | null;
  readonly verdict: string;
  readonly reasons: readonly string[];
  readonly outcome: string | null;
}

/** Answers that need no details. */
export type Remark =
  | 'secret_masked' // the message held a secret: nothing runs, and the secret should be changed
  | 'too_old' // the message waited over 5 minutes: send it again if it still stands
  | 'flood' // too many messages: the next minute's are ignored
  | 'fault' // our own fault while handling this message: nothing was launched by it
  | 'unknown_command'
  | 'run_needs_text' // /run alone
  | 'nothing_to_confirm' // a yes with no open card
  | 'use_the_button' // a typed yes that cannot count: only the card's button confirms it now
  | 'reply_to_the_card' // in a group, a typed yes must be a reply to the card
  | 'not_yours' // somebody else's button
  | 'stale_button' // already used, withdrawn, expired or never known
  | 'own_request' // the requester cannot approve
  | 'already_approved'
  | 'reason_passed_on' // an approver's reason went to the requester
  | 'nothing_to_cancel'
  | 'no_such_run'
  | 'question_dropped' // /cancel or "no" to an open question
  | 'break_glass_usage' // /breakglass needs a reason, and a request made in the last 30 minutes
  | 'refuse_usage' // /refuse ID REASON
  | 'private_only' // this command answers only in a private chat
  | 'invite_usage'; // /invite NAME, in lower-case letters, digits and dashes

export const ALERT_TOPICS = [
  'production_launch',
  'failure',
  'override',
  'unknown_launch',
  'bypass',
  'pause',
  'rejected_rulebook',
  'checkpoint',
] as const;
export type AlertTopic = (typeof ALERT_TOPICS)[number];

/** News for people other than the requester. */
export type Alert =
  | { readonly kind: 'production_launch' | 'failure' | 'unknown_launch'; readonly run: RunSummary }
  | { readonly kind: 'override'; readonly run: RunSummary; readonly reason: string; readonly passed: readonly string[] }
  | { readonly kind: 'job_differs'; readonly run: RunSummary; readonly fields: readonly string[] }
  | {
      readonly kind: 'bypass';
      readonly jobs: readonly {
        readonly id: number;
        readonly url: string;
        readonly template: string;
        readonly by: string;
      }[];
    }
  | {
      readonly kind: 'paused' | 'resumed';
      readonly by: string;
      readonly environment?: string;
      readonly reason?: string;
    }
  | { readonly kind: 'rulebook_rejected'; readonly problems: readonly string[]; readonly keptVersion: number }
  | {
      readonly kind: 'rulebook_outdated';
      readonly host: string;
      readonly filesVersion: number;
      readonly keptVersion: number;
    }
  | { readonly kind: 'chat_moved'; readonly from: number; readonly to: number }
  | { readonly kind: 'polling_conflict' }
  | { readonly kind: 'checkpoint'; readonly line: string };

/** Everything that the bot says. Plain JSON: it waits in the outbox, and is worded when sent. */
export type Notice =
  | { readonly kind: 'remark'; readonly remark: Remark }
  | { readonly kind: 'unusable'; readonly why: Unusable }
  | { readonly kind: 'not_a_request'; readonly why: NotARequest }
  | { readonly kind: 'model_failed'; readonly why: ModelFailure }
  | { readonly kind: 'question'; readonly id: string; readonly question: Question }
  /** `run` is set when a confirmed run or an open card was stopped. `breakGlass`: /breakglass would pass all of it. */
  | {
      readonly kind: 'refusal';
      readonly refusals: readonly Refusal[];
      readonly run?: RunSummary;
      readonly breakGlass?: boolean;
    }
  /** `again`: after a near-yes or a yes that came too early. `changed`: replaces a plan that changed. `due`: its time has come. */
  | { readonly kind: 'card'; readonly run: Run; readonly occasion?: 'again' | 'changed' | 'due' }
  | { readonly kind: 'approval_card'; readonly run: Run }
  /** Replaces a card's text as its run moves. */
  | { readonly kind: 'card_update'; readonly run: Run }
  | {
      readonly kind: 'awaiting_approval';
      readonly run: RunSummary;
      readonly asked: readonly string[];
      readonly needed: number;
      readonly until: number;
    }
  /** `left`: those who may still answer, when they are fewer than `needed`. */
  | {
      readonly kind: 'approvers_unreached';
      readonly run: RunSummary;
      readonly left: readonly string[];
      readonly needed: number;
    }
  | { readonly kind: 'approved'; readonly run: RunSummary; readonly by: string; readonly stillNeeded: number }
  | { readonly kind: 'approval_refused'; readonly run: RunSummary; readonly by: string; readonly reason?: string }
  /** To the approver who pressed Refuse: a reply to this gives the reason. */
  | { readonly kind: 'reason_wanted'; readonly run: RunSummary }
  | { readonly kind: 'scheduled'; readonly run: RunSummary; readonly at: number; readonly remind: boolean }
  | { readonly kind: 'withdrawn'; readonly run: RunSummary; readonly by: string }
  /** `waitingIn`: the state that ran out. */
  | { readonly kind: 'expired'; readonly run: RunSummary; readonly waitingIn: RunState }
  /** Before the launch, it is tried until `until`. After it, the job is still watched. */
  | { readonly kind: 'awx_outage'; readonly run: RunSummary; readonly why: AwxTrouble; readonly until?: number }
  | { readonly kind: 'not_launched'; readonly run: RunSummary; readonly why: string }
  /** AWX's reply was lost. The launch is being sought, and is not repeated. */
  | { readonly kind: 'launch_lost'; readonly run: RunSummary }
  | { readonly kind: 'launch_unknown'; readonly run: RunSummary }
  | { readonly kind: 'launch_found'; readonly run: RunSummary }
  | { readonly kind: 'settled'; readonly run: RunSummary; readonly by: string }
  | { readonly kind: 'cancel_asked'; readonly run: RunSummary }
  | { readonly kind: 'cancel_refused'; readonly run: RunSummary }
  | { readonly kind: 'cancel_which'; readonly runs: readonly RunSummary[] }
  /** Offers the real run after a successful dry run, and a retry where hosts failed. */
  | { readonly kind: 'outcome'; readonly run: RunSummary; readonly outcome: Outcome; readonly cancel?: Run['cancel'] }
  | {
      readonly kind: 'help';
      readonly person: string;
      readonly rights: readonly Right[];
      readonly offers: readonly Offer[];
      readonly more: number;
      readonly group: boolean;
    }
  /** `more`: how many are left out; `/playbooks WORD` narrows the list. */
  | { readonly kind: 'playbooks'; readonly offers: readonly Offer[]; readonly more: number }
  | {
      readonly kind: 'whoami';
      readonly userId: number;
      readonly chatId: number;
      readonly person: string;
      readonly roles: readonly string[];
      readonly rights: readonly Right[];
      readonly until?: number;
    }
  | {
      readonly kind: 'status';
      readonly runs: readonly RunSummary[];
      readonly more: number;
      readonly pauses: readonly Pause[];
    }
  /** Each run has a "run again" button. */
  | { readonly kind: 'history'; readonly runs: readonly RunSummary[] }
  | { readonly kind: 'audit'; readonly lines: readonly AuditLine[] }
  | {
      readonly kind: 'pause_set';
      readonly environment?: string;
      readonly stopped: number;
      readonly stillRunning: number;
    }
  | {
      readonly kind: 'pause_lifted';
      readonly environment?: string;
      readonly lifted: boolean;
      readonly remaining: readonly Pause[];
    }
  | { readonly kind: 'console_link'; readonly url: string; readonly until: number }
  | {
      readonly kind: 'invite';
      readonly program: string;
      readonly code: string;
      readonly url: string;
      readonly until: number;
    }
  | { readonly kind: 'alert'; readonly alert: Alert };

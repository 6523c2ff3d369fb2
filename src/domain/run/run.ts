import type { ChatAddress } from '../chat/channel.js';
import type { Language, Localized } from '../chat/language.js';
import type { Refusal } from '../request/refusal.js';
import type { Evidence, RunRequest } from '../request/request.js';
import type { LaunchBody } from './awx-facts.js';
import type { JobStatus } from './job.js';
import type { PlanSpec } from './plan.js';

/** Every state of a run, with the states that may follow it. */
export const NEXT_STATES = {
  awaiting_confirmation: ['awaiting_approval', 'scheduled', 'queued', 'withdrawn', 'expired', 'denied'],
  awaiting_approval: ['scheduled', 'queued', 'withdrawn', 'expired', 'denied'],
  scheduled: ['queued', 'withdrawn', 'expired', 'denied'],
  queued: ['launching', 'withdrawn', 'expired', 'denied'],
  launching: ['running', 'not_launched', 'unknown'],
  running: ['successful', 'failed', 'canceled', 'unknown'],
  unknown: ['running', 'not_launched', 'successful', 'failed', 'canceled'],
  successful: [],
  failed: [],
  canceled: [],
  not_launched: [],
  withdrawn: [],
  expired: [],
  denied: [],
} as const;

export type RunState = keyof typeof NEXT_STATES;

/** AWX has not heard of a run in these states. */
export const WAITING: readonly RunState[] = ['awaiting_confirmation', 'awaiting_approval', 'scheduled', 'queued'];
/** A job exists, or may. */
export const IN_AWX: readonly RunState[] = ['launching', 'running', 'unknown'];

/** A run in any other state has ended. */
export const UNFINISHED: readonly RunState[] = [...WAITING, ...IN_AWX];

/** Who asked, and where the answers go. */
export interface Origin {
  readonly requestId: string;
  readonly person: string;
  /** The program that asked for the person, if one did. */
  readonly program?: string;
  readonly place: ChatAddress;
  readonly language: Language;
}

/** What a card shows. */
export interface Card {
  readonly plan: PlanSpec;
  readonly description: Localized;
  /** The variables that took their default. */
  readonly defaulted: readonly string[];
  readonly evidence: Evidence;
  readonly approvalsNeeded: number;
  /** The guards that break-glass passes. */
  readonly passed: readonly Refusal[];
  /** Set for a later run. With `remind`, that time brings a fresh card and not a launch. */
  readonly later?: { readonly at: number; readonly remind: boolean };
}

export type CancelCause =
  { readonly why: 'asked'; readonly by: string } | { readonly why: 'never_started' | 'paused' | 'frozen' | 'differs' };

/** Plain JSON, stored whole. */
export interface Run extends Origin, Card {
  readonly id: string;
  /** Raised by every write, which holds only if the stored run still has the one before. */
  readonly revision: number;
  readonly state: RunState;
  readonly createdAt: number;
  readonly request: RunRequest;
  readonly planHash: string;
  readonly showOutput: boolean;
  /** Its card did not answer the person's last message, so no typed yes confirms it and no message withdraws it. */
  readonly buttonOnly?: boolean;
  /** When the current state runs out, if it does. */
  readonly deadline?: number;
  readonly confirmedAt?: number;
  readonly approvedBy: readonly string[];
  /** Approvers who were asked and, as far as we know, reached. */
  readonly asked: readonly string[];
  readonly refusedBy?: string;
  /** Recorded before the launch call, so that a lost reply can be sought. */
  readonly launch?: {
    readonly at: number;
    readonly body: LaunchBody;
    /** The template's newest job before ours. */
    readonly watermark: number;
    /** The rate limit that this launch counts against. */
    readonly rateKey: string;
  };
  readonly job?: { readonly id: number; readonly status: JobStatus; readonly url: string };
  readonly cancel?: CancelCause;
  /** Whether the requester has been told that AWX is not answering. */
  readonly toldOfOutage?: boolean;
  readonly failedHosts?: readonly string[];
  /** Set when the run succeeded for real on its hosts: what `promote_from` looks for. */
  readonly promotionKey?: string;
}

import type { ReasonCode } from '../request/refusal.js';
import type { Json } from '../request/request.js';
import type { RunState } from '../run/run.js';

/** docs/audit.md says what each kind holds. */
export type EventKind =
  | 'message'
  | 'flood'
  | 'reading'
  | 'question'
  | 'decision'
  | 'check'
  | 'command_refused'
  | 'yes'
  | 'approval'
  | 'approval_refused'
  | 'override'
  | 'due'
  | 'withdrawn'
  | 'expired'
  | 'launch'
  | 'launched'
  | 'not_launched'
  | 'launch_unknown'
  | 'settled'
  | 'cancel'
  | 'outcome'
  | 'pause'
  | 'resume'
  | 'rulebook'
  | 'rulebook_rejected'
  | 'undeliverable'
  | 'chat_moved'
  | 'bypass'
  | 'job_differs'
  | 'sign_in_link'
  | 'sign_in'
  | 'invite'
  | 'token_created'
  | 'token_revoked'
  | 'redaction'
  | 'restore';

export type RequestVerdict = 'allowed' | 'denied' | 'asked' | 'none' | 'error';

/** In the data of an event that belongs to a request, each of these sets its column of `audit_requests`. */
export interface RequestColumns {
  /** Creates the row. It and the five after it are given once. */
  readonly requested_at?: string;
  readonly person?: string;
  readonly program?: string;
  readonly telegram_id?: number;
  readonly chat?: number;
  /** The `message` event whose text is the request's. */
  readonly text_seq?: number;
  readonly verdict?: RequestVerdict;
  readonly reasons?: readonly ReasonCode[];
  readonly playbook?: string | null;
  readonly environment?: string | null;
  readonly hosts?: readonly string[];
  readonly extra_vars?: Readonly<Record<string, Json>>;
  readonly check_mode?: boolean;
  readonly ticket?: string | null;
  readonly confirmed_at?: string | null;
  readonly approved_by?: readonly string[];
  readonly job_id?: number;
  readonly outcome?: RunState;
}

export interface AuditEvent {
  readonly kind: EventKind;
  readonly requestId?: string;
  /** A person's name, `telegram:ID` for a stranger, `program:NAME`, `cli:USER`, or `interlock`. */
  readonly actor: string;
  /** Chained for good, so it holds nothing that a person typed freely. `message_seq` names the message that caused it. */
  readonly data: RequestColumns & Readonly<Record<string, unknown>>;
  /** Free text, kept beside the chain so that it can be erased. A `reading`'s is its intent, as JSON. */
  readonly text?: string;
}

export const SYSTEM = 'interlock';

export function programActor(program: string): string {
  return `program:${program}`;
}

import type { Evidence, Missing, RunRequest } from './request.js';

/** Why a message did not become a plan as it stood. */
export type Doubt =
  | { readonly kind: 'incomplete' }
  | { readonly kind: 'unknown_words'; readonly words: readonly string[] }
  /** Several playbooks fit, or none is named in full. */
  | { readonly kind: 'ambiguous' }
  /** Two environments, tickets or values where one is needed. */
  | { readonly kind: 'conflict'; readonly words: readonly string[] }
  | { readonly kind: 'several_requests' }
  | { readonly kind: 'condition'; readonly words: readonly string[] }
  /** It may be a question, a report or a prohibition. */
  | { readonly kind: 'maybe_no_order' }
  /** The time is vague, or the clocks change then. */
  | { readonly kind: 'time'; readonly words: readonly string[] }
  /** The model's answer and the message disagree. */
  | { readonly kind: 'ungrounded' }
  /** A follow-up changes the environment, where the hosts named before mean nothing. */
  | { readonly kind: 'other_hosts'; readonly words: readonly string[] };

export interface QuestionOption {
  readonly request: RunRequest;
  readonly evidence: Evidence;
}

/** Plain JSON: it is stored until it is answered. */
export interface Question {
  readonly doubt: Doubt;
  /** What is known so far, which a typed answer completes. */
  readonly draft?: RunRequest;
  /** The same with the words behind it, for each playbook that is still possible. */
  readonly readings?: readonly QuestionOption[];
  readonly missing: readonly Missing[];
  /** Readings that this person may run, the likeliest first. */
  readonly options: readonly QuestionOption[];
}

/** Why a message asks for no run. */
export type NotARequest = 'unrelated' | 'negated' | 'about_the_past' | 'inquiry';

export type ModelFailure = 'unavailable' | 'timeout' | 'refused' | 'filtered' | 'nonsense' | 'limited';

/** What the audit log keeps of one call to the model. */
export interface ModelCall {
  readonly model: string;
  readonly promptVersion: string;
  readonly durationMs: number;
  readonly promptTokens?: number;
  readonly completionTokens?: number;
  readonly providerRequestId?: string;
  readonly failure?: ModelFailure;
}

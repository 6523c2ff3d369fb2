import type { Evidence, Missing, RunRequest } from './request.js';

/** Why a message did not become a plan as it stood. */
export type Doubt =
  | { readonly kind: 'incomplete' }
  | { readonly kind: 'unknown_words'; readonly words: readonly string[] }
  | { readonly kind: 'ambiguous' };

export interface QuestionOption {
  readonly request: RunRequest;
  readonly evidence: Evidence;
}

/** Plain JSON: it is stored until it is answered. */
export interface Question {
  readonly doubt: Doubt;
  /** What is known so far, which a typed answer completes. */
  readonly draft?: RunRequest;
  readonly missing: readonly Missing[];
  /** Readings that this person may run, the likeliest first. */
  readonly options: readonly QuestionOption[];
}

/** Why a message asks for no run. */
export type NotARequest = 'unrelated' | 'negated' | 'about_the_past';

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

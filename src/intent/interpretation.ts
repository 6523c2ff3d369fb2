import type { ModelCall, ModelFailure, NotARequest, Question } from '../domain/request/question.js';
import type { Refusal } from '../domain/request/refusal.js';
import type { Evidence, RunRequest } from '../domain/request/request.js';
import type { Model } from '../llm/model.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { HostNames } from './grammar/message.js';

export interface Utterance {
  readonly rulebook: Rulebook;
  readonly person: string;
  /** Masked, and within the length limit. */
  readonly text: string;
  readonly now: number;
  /** Their last request in this chat, for follow-ups. */
  readonly previous?: RunRequest;
  /** The question that they have just been asked, which this may answer. */
  readonly question?: Question;
  readonly model?: Model;
  /** The hosts of these environments, where the caller can find out. Undefined if any could not be read. */
  readonly findHosts?: (environments: readonly string[]) => Promise<HostNames | undefined>;
}

export type ReadingResult =
  /** `authorize` accepts it. Facts may still refuse it. */
  | { readonly outcome: 'plan'; readonly request: RunRequest; readonly evidence: Evidence }
  | { readonly outcome: 'deny'; readonly request?: RunRequest; readonly refusals: readonly Refusal[] }
  | { readonly outcome: 'ask'; readonly question: Question }
  | { readonly outcome: 'none'; readonly why: NotARequest }
  | { readonly outcome: 'error'; readonly why: ModelFailure };

export type Interpretation = ReadingResult & {
  readonly readBy: 'lexicon' | 'model';
  /** The message answered the open question, so it belongs to that request. */
  readonly answered: boolean;
  readonly modelCall?: ModelCall;
  /** The model's valid answer, before it is held against the message. */
  readonly modelAnswer?: unknown;
};

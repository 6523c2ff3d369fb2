import type { ModelCall, ModelFailure } from '../domain/request/question.js';

export interface Prompt {
  readonly version: string;
  /** Starts the same for every call, so that servers can cache it. */
  readonly system: string;
  readonly user: string;
  /** The answer's JSON Schema, in the strict subset: no `anyOf`, `$ref` or null. */
  readonly schema: Readonly<Record<string, unknown>>;
}

export type ModelReply =
  | { readonly answer: unknown; readonly call: ModelCall }
  /** There is no `call` when the model was not asked, as over a person's limit. */
  | { readonly failure: ModelFailure; readonly call?: ModelCall };

/** Asks for one JSON answer, which it parses but does not validate. It ends within 15 seconds and never throws. */
export type Model = (prompt: Prompt) => Promise<ModelReply>;

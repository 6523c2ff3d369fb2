import type { ModelFailure } from '../domain/request/question.js';

/** A try that failed. Its message is safe to log: it never holds a token. */
export class ModelFault extends Error {
  readonly failure: ModelFailure;
  readonly status: number | undefined;
  /** Set when another try may succeed: the least time to wait for it. */
  readonly retryAfterMs: number | undefined;

  constructor(failure: ModelFailure, cause: string, more: { status?: number; retryAfterMs?: number } = {}) {
    super(cause);
    this.failure = failure;
    this.status = more.status;
    this.retryAfterMs = more.retryAfterMs;
  }
}

/** Finds our fault inside the SDK's wrapping. Of any other error only the class is told, as its text may hold a header. */
export function faultIn(error: unknown): ModelFault {
  if (error instanceof ModelFault) return error;
  if (error instanceof Error && error.cause !== undefined) return faultIn(error.cause);
  if (error instanceof SyntaxError) return new ModelFault('nonsense', 'the reply is not JSON');
  return new ModelFault('unavailable', `unexpected ${error instanceof Error ? error.name : 'error'}`);
}

import { APIConnectionError, APIConnectionTimeoutError, APIError, OpenAIError } from 'openai';
import { z } from 'zod';
import type { ModelFailure } from '../domain/request/question.js';
import { SECOND } from '../lib/time.js';

/** A try that failed. Its message is safe to log. It is an `OpenAIError` so that the SDK passes it on from `apiKey`. */
export class ModelFault extends OpenAIError {
  constructor(
    readonly failure: ModelFailure,
    cause: string,
    /** Set when another try may succeed: the least time to wait for it. */
    readonly retryAfterMs?: number,
  ) {
    super(cause);
  }
}

const failedFetch = z.object({ cause: z.object({ code: z.string() }) });
const errorReply = z.object({
  status: z.int(),
  headers: z.instanceof(Headers),
  error: z.object({ message: z.string() }),
});

/** What an error from a call to `url` means to us. */
export function toModelFault(error: unknown, url: string): ModelFault {
  const { host } = new URL(url);
  if (error instanceof ModelFault) return error;
  if (error instanceof APIConnectionError) {
    if (error.cause instanceof ModelFault) return error.cause;
    const code = failedFetch.safeParse(error.cause).data?.cause.code ?? 'connection failed';
    const why = error instanceof APIConnectionTimeoutError ? 'timed out' : code;
    return new ModelFault('unavailable', `no reply from ${host} (${why})`, 0);
  }
  const reply = errorReply.safeParse(error).data;
  if (error instanceof APIError && reply) {
    const { status, headers } = reply;
    const mayPass = status === 408 || status === 429 || status >= 500;
    return new ModelFault(
      error.code === 'content_filter' ? 'filtered' : 'unavailable',
      `${host} answered ${status}: ${reply.error.message}`,
      mayPass ? (Number(headers.get('retry-after')) || 0) * SECOND : undefined,
    );
  }
  if (error instanceof SyntaxError) return new ModelFault('nonsense', 'the reply is not JSON');
  // Only the class is told, since the text may quote a header.
  return new ModelFault('unavailable', `unexpected ${error instanceof Error ? error.name : 'error'}`);
}

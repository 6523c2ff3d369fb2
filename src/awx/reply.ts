// Turns AWX's replies into checked data, or into errors that hold no token.
import { z } from 'zod';
import { createMask } from '../domain/mask.js';
import { parseJson } from '../lib/json.js';
import { SECOND } from '../lib/time.js';
import { AwxError } from './awx.js';

export interface AwxReply {
  readonly path: string;
  readonly status: number;
  readonly text: string;
  readonly retryAfter: string;
  /** The status and AWX's own words for it, without the token. */
  describe(): string;
}

const MAX_DETAIL_LENGTH = 500;
const mask = createMask([]);
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$|CERT|^UNABLE_TO_VERIFY/;
const axiosError = z.object({ code: z.string().regex(/^\w+$/), message: z.string() });
const complaints = z.union([
  z.record(z.string(), z.union([z.string(), z.array(z.string())])),
  z.array(z.string()).transform((detail) => ({ detail })),
]);

/** No whole reply came. Only the code is kept: axios's error holds the request, and so the token. */
export class ConnectionError extends AwxError {
  /** Whether AWX may have received the request. */
  readonly maybeSent: boolean;

  constructor(error: unknown) {
    const { code, message } = axiosError.safeParse(error).data ?? { code: 'unknown error', message: '' };
    if (message.startsWith('maxContentLength')) super('bad_reply', "AWX's reply is too large.");
    else if (code === 'ERR_CANCELED') super('down', 'AWX did not answer in time.');
    else super('down', `The connection to AWX failed (${code}).`);
    this.maybeSent = !NEVER_CONNECTED.test(code);
  }
}

/** AWX answered, but not with success. */
class StatusError extends AwxError {
  constructor(
    readonly status: number,
    ...rest: ConstructorParameters<typeof AwxError>
  ) {
    super(...rest);
  }
}

export function toStatusError(reply: AwxReply): StatusError {
  const { status, path, retryAfter } = reply;
  const said = `AWX answered ${path} with ${reply.describe()}`;
  // AWX's own words claim that no token was sent, even for a wrong one.
  if (status === 401) return new StatusError(status, 'token_rejected', 'AWX rejected the token (HTTP 401).');
  if (status === 403) return new StatusError(status, 'forbidden', said);
  if (status < 500 && status !== 408 && status !== 429) return new StatusError(status, 'bad_reply', said);
  const waitMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - Date.now();
  return new StatusError(status, 'down', said, waitMs >= 0 ? waitMs : undefined);
}

/** For questions that an AWX may be unable to answer: these statuses give the fallback, and all else is thrown. */
export function fallBackOnStatus<T>(statuses: readonly number[], fallback: T, request: Promise<T>): Promise<T> {
  return request.catch((error: unknown) => {
    if (error instanceof StatusError && statuses.includes(error.status)) return fallback;
    throw error;
  });
}

/** For what only improves a message: any trouble gives the fallback. */
export function fallBackOnAwxError<T>(fallback: T, request: Promise<T>): Promise<T> {
  return request.catch((error: unknown) => {
    if (error instanceof AwxError) return fallback;
    throw error;
  });
}

export function parseReply<T>(schema: z.ZodType<T>, reply: AwxReply, success = 200): T {
  if (reply.status !== success) throw toStatusError(reply);
  const data = parseJson(reply.text);
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  // The reply may hold secrets, so only the place of the problem is named.
  const place = parsed.error.issues[0]?.path.join('.') ?? '';
  const problem = data === undefined ? 'is not JSON' : place ? `has no usable ${place}` : 'has an unknown shape';
  throw new AwxError('bad_reply', `AWX's reply to ${reply.path} ${problem}.`);
}

/** An error is `{detail}`, `{field: [messages]}`, `[messages]`, or HTML that is not worth quoting. A proxy's may hold our token. */
export function describeReply(status: number, text: string, token: string): string {
  const detail = Object.entries(complaints.safeParse(parseJson(text)).data ?? {})
    .map(([field, said]) => (field === 'detail' ? '' : `${field}: `) + [said].flat().join(' '))
    .join(' ')
    .split(' ')
    .map((word) => (word === token || (token.length >= 8 && word.includes(token)) ? '[token]' : word))
    .join(' ')
    .replace(/\p{Cc}+/gu, ' ');
  // Masked before it is cut, since a cut can take away what shows a secret to be one.
  return detail ? `HTTP ${status}: ${mask(detail).slice(0, MAX_DETAIL_LENGTH).toWellFormed()}` : `HTTP ${status}.`;
}

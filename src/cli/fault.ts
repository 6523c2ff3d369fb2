import { AwxError } from '../awx/awx.js';
import { createMask } from '../domain/mask.js';
import type { AwxTrouble } from '../domain/request/refusal.js';
import { UserError } from '../lib/user-error.js';

/** The fields of an error that are safe to show. Client errors keep requests, with our tokens, in the others. */
export interface SafeError {
  readonly type: string;
  readonly message: string;
  readonly code?: string | number;
  readonly stack?: string;
  readonly cause?: SafeError;
}

const DEEPEST_CAUSE = 4;

const AWX_REMEDIES: Record<AwxTrouble, string> = {
  down: 'Check CONTROLLER_HOST, and CONTROLLER_CA_FILE or CONTROLLER_PROXY if your site needs them.',
  token_rejected: 'Set CONTROLLER_OAUTH_TOKEN to a valid token with the scope "write".',
  forbidden: "Give the token's account Execute on each template and Use on each inventory.",
  bad_reply: 'Check CONTROLLER_HOST. AAP 2.5 and later need CONTROLLER_API_PREFIX=/api/controller/v2/.',
};

/** The error with its remedy, if it is one that the reader can mend. */
export function toUserError(error: unknown): UserError | undefined {
  if (error instanceof AwxError) return new UserError(`${error.message} ${AWX_REMEDIES[error.why]}`, 1);
  return error instanceof UserError ? error : undefined;
}

export function safeError(error: unknown, depth = 0): SafeError {
  if (!(error instanceof Error)) return { type: typeof error, message: typeof error === 'string' ? error : '' };
  const code = 'code' in error ? error.code : undefined;
  // grammY keeps the cause under `error`, and a connection tried on several addresses under `errors`.
  const cause: unknown =
    error.cause ?? ('error' in error ? error.error : error instanceof AggregateError ? error.errors[0] : undefined);
  return {
    type: error.constructor.name,
    // Drizzle's message lists the query's parameters, which hold what people typed.
    message: 'params' in error ? 'A database query failed' : error.message,
    code: typeof code === 'string' || typeof code === 'number' ? code : undefined,
    stack: framesOf(error),
    cause: cause instanceof Error && depth < DEEPEST_CAUSE ? safeError(cause, depth + 1) : undefined,
  };
}

/** A stack begins with the message, which may be unsafe. */
function framesOf({ stack = '', message }: Error): string {
  return (stack.replace(message, '').match(/^ +at .*/gm) ?? []).map((frame) => frame.trim()).join('\n');
}

/** One line for the terminal: the error and its causes. */
export function describeFault(error: unknown): string {
  const messages = new Set<string>();
  for (let link: SafeError | undefined = safeError(error); link; link = link.cause) {
    messages.add(link.message || String(link.code ?? link.type));
  }
  return createMask([])([...messages].join(': ')).replace(/[\s\p{Cc}]+/gu, ' ');
}

/** The cause, and the remedy that fits it. */
export function describeDatabaseFault(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const cause = describeFault(error);
  return /certificate|\bSSL\b|\bTLS\b/i.test(cause)
    ? `${cause}. Check sslmode and the host's name in DATABASE_URL, and give the server's CA there as sslrootcert=FILE.`
    : `${cause}. Check DATABASE_URL, and that PostgreSQL is running.`;
}

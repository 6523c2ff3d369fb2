import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { MINUTE, SECOND } from '../lib/time.js';
import { ModelFault } from './fault.js';
import type { Send } from './transport.js';

const SIGN_IN_MS = 10 * SECOND;
const REFRESH_EARLY_MS = MINUTE;

export interface SignIn {
  readonly authUrl: string;
  /** The authorization key, which is issued in base64 already. */
  readonly credentials: string;
  readonly scope: string;
  readonly send: Send;
}

const value = z.string().regex(/^[\x21-\x7e]+$/);
/** Servers give it in milliseconds or in seconds. */
const moment = z.number().transform((at) => (at < 1e12 ? at * SECOND : at));
const tokenSchema = z.union([
  z.object({ access_token: value, expires_at: moment }),
  z.object({ tok: value, exp: moment }).transform(({ tok, exp }) => ({ access_token: tok, expires_at: exp })),
]);
type Token = z.infer<typeof tokenSchema>;

/** Gives a live access token, other than the `rejected` one. Callers who need a new one at once share one refresh. */
export function gigaChatTokens(signIn: SignIn): (rejected?: string) => Promise<string> {
  let held: Token | undefined;
  let refresh: Promise<Token> | undefined;
  return async (rejected) => {
    if (held?.access_token === rejected) held = undefined;
    if (!held || Date.now() >= held.expires_at - REFRESH_EARLY_MS) {
      refresh ??= fetchToken(signIn).finally(() => (refresh = undefined));
      held = await refresh;
    }
    return held.access_token;
  };
}

async function fetchToken({ authUrl, credentials, scope, send }: SignIn): Promise<Token> {
  const { text } = await send(authUrl, {
    headers: {
      authorization: `Basic ${credentials}`,
      rquid: randomUUID(),
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
      'user-agent': 'interlock',
    },
    body: new URLSearchParams({ scope }).toString(),
    // Its own limit, since the refresh must outlive the caller who began it.
    signal: AbortSignal.timeout(SIGN_IN_MS),
  });
  try {
    return tokenSchema.parse(JSON.parse(text));
  } catch {
    throw new ModelFault('unavailable', 'GIGACHAT_AUTH_URL answered with no access token');
  }
}

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { MINUTE, SECOND } from '../lib/time.js';
import { ModelClient, type ModelServer } from './client.js';
import { ModelFault, toModelFault } from './fault.js';

const SIGN_IN_MS = 10 * SECOND;
const REFRESH_EARLY_MS = MINUTE;

export interface GigaChatAccount extends Omit<ModelServer, 'url'> {
  readonly authUrl: string;
  /** The authorization key, which is issued in base64 already. */
  readonly credentials: string;
  readonly scope: string;
}

const value = z.string().regex(/^[\x21-\x7e]+$/);
/** Servers give it in milliseconds or in seconds. */
const moment = z.number().transform((at) => (at < 1e12 ? at * SECOND : at));
const tokenSchema = z.union([
  z.object({ access_token: value, expires_at: moment }),
  z.object({ tok: value, exp: moment }).transform(({ tok, exp }) => ({ access_token: tok, expires_at: exp })),
]);
type AccessToken = z.infer<typeof tokenSchema>;

interface AccessTokens {
  /** A live token. Callers who need a new one at the same time share one sign-in. */
  readonly get: () => Promise<string>;
  /** Does nothing if the token has been replaced already. */
  readonly discard: (token: string) => void;
}

export function createAccessTokens(account: GigaChatAccount): AccessTokens {
  const headers = { authorization: `Basic ${account.credentials}` };
  const client = new ModelClient({ ...account, url: account.authUrl }, { headers });
  let held: AccessToken | undefined;
  let refresh: Promise<AccessToken> | undefined;
  return {
    async get() {
      if (!held || Date.now() >= held.expires_at - REFRESH_EARLY_MS) {
        refresh ??= signIn(client, account).finally(() => {
          refresh = undefined;
        });
        held = await refresh;
      }
      return held.access_token;
    },
    discard(token) {
      if (held?.access_token === token) held = undefined;
    },
  };
}

async function signIn(client: ModelClient, { authUrl, scope }: GigaChatAccount): Promise<AccessToken> {
  try {
    const reply = await client.post<unknown>(authUrl, {
      headers: { rquid: randomUUID(), 'content-type': 'application/x-www-form-urlencoded' },
      body: { scope },
      // Its own limit, since a shared sign-in must outlive the caller who began it.
      timeout: SIGN_IN_MS,
    });
    return tokenSchema.parse(reply);
  } catch (error) {
    const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
    if (unreadable) throw new ModelFault('unavailable', 'GIGACHAT_AUTH_URL answered with no access token');
    throw toModelFault(error, authUrl);
  }
}

// The `openai` client, set up to talk to one configured server and to tell it nothing else.
import { rootCertificates } from 'node:tls';
import OpenAI, { type ClientOptions } from 'openai';
import { Agent, fetch, ProxyAgent, type Dispatcher } from 'undici';
import { z } from 'zod';
import { boundedBody } from '../lib/bounded-body.js';
import { readComplaint } from './complaint.js';
import { ModelFault } from './fault.js';

const MAX_REPLY_BYTES = 1024 * 1024;

export interface ModelServer {
  readonly url: string;
  /** Trusted on this server's connections alone. */
  readonly ca?: string;
  readonly proxy?: string;
}

interface Credentials {
  readonly apiKey?: ClientOptions['apiKey'];
  readonly headers?: Readonly<Record<string, string>>;
  /** Told which key got a 401, which the SDK's error does not say. */
  readonly onKeyRejected?: (key: string) => void;
}

export class ModelClient extends OpenAI {
  constructor(server: ModelServer, { apiKey, headers, onKeyRejected }: Credentials) {
    // Each option that is left out here would be read from an OPENAI_* variable.
    super({
      baseURL: server.url,
      // The SDK insists on a key. With none, the header is removed below.
      apiKey: apiKey ?? 'none',
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      // The SDK would also repeat a 409, and sleep through any Retry-After, past our deadline.
      maxRetries: 0,
      fetch: (url, init = {}) => guardedFetch(z.string().parse(url), init, onKeyRejected),
      // A redirect would take people's text somewhere that the operator did not name.
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the SDK's types name Node's copy of undici, and ours does the fetching
      fetchOptions: { dispatcher: dispatcherFor(server), redirect: 'manual' },
    });
    // Set afterwards, because the SDK mixes OPENAI_CUSTOM_HEADERS into the option and has no switch for that.
    this._options.defaultHeaders = { 'user-agent': 'interlock', ...(!apiKey && { authorization: null }), ...headers };
  }
}

function dispatcherFor({ ca, proxy }: ModelServer): Dispatcher {
  const trust = ca === undefined ? {} : { ca: [...rootCertificates, ca] };
  return proxy === undefined
    ? new Agent({ connect: trust })
    : new ProxyAgent({ uri: proxy, requestTls: trust, proxyTls: trust });
}

/** Adds what the SDK has no option for: a bound on the reply's size, and errors that cannot quote the key. */
async function guardedFetch(
  url: string,
  init: RequestInit,
  onKeyRejected: Credentials['onKeyRejected'],
): Promise<Response> {
  // The SDK's own headers describe this machine.
  const sent = [...new Headers(init.headers)].filter(([name]) => !name.startsWith('x-stainless-'));
  const key = new Headers(sent).get('authorization')?.split(' ')[1];
  const { status, headers: received, body } = await fetch(url, { ...init, headers: sent });
  const bytes = await boundedBody(body, MAX_REPLY_BYTES);
  if (!bytes) throw new ModelFault('nonsense', 'the reply is over 1 MiB');
  const text = new TextDecoder().decode(bytes);

  // The SDK parses only what is labelled as JSON, and not every server labels it.
  const headers = { ...Object.fromEntries(received), 'content-type': 'application/json' };
  if (status < 300) return new Response(text, { headers });
  if (status < 400) {
    const advice = 'a redirect, which is never followed; set the final address';
    throw new ModelFault('unavailable', `${new URL(url).host} answered ${status}: ${advice}`);
  }
  if (status === 401 && key) onKeyRejected?.(key);
  return Response.json({ error: readComplaint(status, text, key) }, { status, headers });
}

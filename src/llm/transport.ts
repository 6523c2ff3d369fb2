import { rootCertificates } from 'node:tls';
import { z } from 'zod';
import { boundedBody } from '../lib/bounded-body.js';
import { SECOND } from '../lib/time.js';
import { ModelFault } from './fault.js';

export interface Post {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  readonly signal: AbortSignal;
}

/** Posts once. Anything but a whole 2xx reply of a sane size is a `ModelFault`. */
export type Send = (url: string, post: Post) => Promise<{ readonly text: string; readonly requestId?: string }>;

type Fetch = (
  url: string,
  init: Post & { method: 'POST'; redirect: 'manual' },
) => Promise<{
  status: number;
  headers: { get(name: string): string | null };
  body: AsyncIterable<Uint8Array> | null;
}>;

const MAX_REPLY_BYTES = 1024 * 1024;
const MAX_COMPLAINT_LENGTH = 300;

/** The CA is trusted on these connections alone. */
export async function createTransport(route: { ca?: string; proxy?: string }): Promise<Send> {
  const fetchOnce = route.ca === undefined && route.proxy === undefined ? fetch : await routedFetch(route);
  return async (url, post) => {
    const { host } = new URL(url);
    try {
      // A redirect would take people's text somewhere that the operator did not name.
      const { status, headers, body } = await fetchOnce(url, { ...post, method: 'POST', redirect: 'manual' });
      const bytes = await boundedBody(body, MAX_REPLY_BYTES);
      if (!bytes) throw new ModelFault('nonsense', 'the reply is over 1 MiB');
      const text = new TextDecoder().decode(bytes);
      if (status < 300) return { text, requestId: headers.get('x-request-id') ?? undefined };

      const complaint = complaintIn(text);
      const passing = status === 408 || status === 429 || status >= 500;
      throw new ModelFault(
        complaint.code === 'content_filter' ? 'filtered' : 'unavailable',
        `${host} answered ${status}: ${explain(status, complaint.message, post)}`,
        { status, retryAfterMs: passing ? (Number(headers.get('retry-after')) || 0) * SECOND : undefined },
      );
    } catch (error) {
      if (error instanceof ModelFault) throw error;
      const code = z.object({ cause: z.object({ code: z.string() }) }).safeParse(error).data?.cause.code;
      throw new ModelFault('unavailable', `no reply from ${host} (${code ?? 'connection failed'})`, {
        retryAfterMs: 0,
      });
    }
  };
}

async function routedFetch({ ca, proxy }: { ca?: string; proxy?: string }): Promise<Fetch> {
  const { Agent, ProxyAgent, fetch } = await import('undici');
  const trust = ca === undefined ? {} : { ca: [...rootCertificates, ca] };
  const dispatcher =
    proxy === undefined
      ? new Agent({ connect: trust })
      : new ProxyAgent({ uri: proxy, requestTls: trust, proxyTls: trust });
  return (url, init) => fetch(url, { ...init, dispatcher });
}

const complaintSchema = z.object({ message: z.string(), code: z.unknown().optional() });
/** OpenAI's servers wrap it; GigaChat does not. */
const errorBody = z.union([z.object({ error: complaintSchema }).transform(({ error }) => error), complaintSchema]);

function complaintIn(text: string): z.infer<typeof complaintSchema> {
  try {
    return errorBody.parse(JSON.parse(text));
  } catch {
    return { message: 'no reason given' };
  }
}

function explain(status: number, message: string, { headers }: Post): string {
  if (status < 400) return 'a redirect, which is never followed; set the final address';
  // Servers quote a part of the key that they turn down.
  if (status === 401 || status === 403) return 'the key was not accepted';
  const token = headers.authorization?.split(' ')[1];
  return (token ? message.replaceAll(token, '***') : message).slice(0, MAX_COMPLAINT_LENGTH);
}

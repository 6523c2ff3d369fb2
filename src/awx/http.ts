import type { Agent } from 'node:http';
import type { Readable } from 'node:stream';
import axios, { type AxiosInstance, type AxiosRequestConfig, type AxiosResponse } from 'axios';
import { z } from 'zod';
import { SECOND } from '../lib/time.js';
import { AwxError } from './awx.js';
import { ConnectionError, describeReply, parseReply, toStatusError, type AwxReply } from './reply.js';

export interface AwxAddress {
  readonly url: string;
  readonly token: string;
  readonly apiPrefix: string;
  readonly agent?: Agent;
  /** For one whole call, to the last byte. A POST gets twice as long. */
  readonly deadlineMs?: number;
}

export type AwxQuery = Readonly<Record<string, string | number | readonly (string | number)[] | undefined>>;

export const PAGE_SIZE = 200;
const MAX_PAGES = 10_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const page = z.object({ next: z.string().nullish(), results: z.array(z.unknown()) });

/** The wire to AWX. It never retries, never follows a redirect, and sends the token to one address only. */
export class AwxHttp {
  readonly #axios: AxiosInstance;
  readonly #token: string;
  readonly #deadlineMs: number;

  constructor({ url, token, apiPrefix, agent, deadlineMs = 15 * SECOND }: AwxAddress) {
    this.#token = token;
    this.#deadlineMs = deadlineMs;
    this.#axios = axios.create({
      baseURL: `${url}${apiPrefix}`,
      allowAbsoluteUrls: false,
      headers: { Authorization: `Bearer ${token}`, Accept: 'application/json' },
      httpAgent: agent,
      httpsAgent: agent,
      proxy: false,
      // A followed 301 turns the launch into a GET, which answers 200.
      maxRedirects: 0,
      maxContentLength: MAX_REPLY_BYTES,
      responseType: 'text',
      validateStatus: null,
    });
  }

  /** Resolves whatever the status is. */
  async getRaw(path: string, query: AwxQuery = {}): Promise<AwxReply> {
    return this.#toReply(path, await this.#send<string>({ url: path + queryString(query) }, this.#deadlineMs));
  }

  async post(path: string, data: object): Promise<AwxReply> {
    return this.#toReply(path, await this.#send<string>({ method: 'POST', url: path, data }, 2 * this.#deadlineMs));
  }

  async get<T>(schema: z.ZodType<T>, path: string, query: AwxQuery = {}): Promise<T> {
    return parseReply(schema, await this.getRaw(path, query));
  }

  async *rows<T>(row: z.ZodType<T>, path: string, query: AwxQuery): AsyncGenerator<T> {
    const schema = page.extend({ results: z.array(row) });
    let search = queryString(query);
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const { next, results } = await this.get(schema, path + search);
      yield* results;
      if (!next) return;
      // Only the query of `next` is used, so that no reply can send the token elsewhere.
      const following = next.slice(next.indexOf('?'));
      if (!following.startsWith('?') || following === search) break;
      search = following;
    }
    throw new AwxError('bad_reply', `AWX's list ${path} does not end.`);
  }

  async list<T>(row: z.ZodType<T>, path: string, query: AwxQuery): Promise<T[]> {
    const rows: T[] = [];
    for await (const each of this.rows(row, path, query)) rows.push(each);
    return rows;
  }

  /** The end of a text of any size, from the start of a line, in constant memory. */
  async tail(path: string, query: AwxQuery, bytes: number): Promise<string> {
    const response = await this.#send<Readable>(
      // AWX answers 406 to a request for text that accepts only JSON.
      { url: path + queryString(query), responseType: 'stream', maxContentLength: -1, headers: { Accept: '*/*' } },
      this.#deadlineMs,
    );
    // One byte more shows whether the first line is whole.
    let kept = Buffer.alloc(0);
    try {
      for await (const chunk of response.data as AsyncIterable<Buffer>) {
        kept = Buffer.concat([kept, chunk]).subarray(-bytes - 1);
      }
    } catch (error) {
      throw new ConnectionError(error);
    }
    const text = kept.toString();
    if (response.status !== 200) throw toStatusError(this.#toReply(path, { ...response, data: text }));
    // The indented rest of a task's result goes too: the cut may have taken the key that shows a value to be a secret.
    return kept.length > bytes ? text.replace(/^[^\n]*\n?(?:[ \r][^\n]*\n?|\n)*/, '') : text;
  }

  async #send<T>(request: AxiosRequestConfig, deadlineMs: number): Promise<AxiosResponse<T>> {
    try {
      // axios's own timeout lets a reply trickle for ever.
      return await this.#axios.request<T>({ ...request, signal: AbortSignal.timeout(deadlineMs) });
    } catch (error) {
      throw new ConnectionError(error);
    }
  }

  #toReply(path: string, { status, headers, data }: AxiosResponse<string>): AwxReply {
    return {
      path: path.replace(/\?.*/, ''),
      status,
      text: data,
      retryAfter: String(headers['retry-after'] ?? ''),
      describe: () => describeReply(status, data, this.#token),
    };
  }
}

function queryString(query: AwxQuery): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${[value].flat().map(encodeURIComponent).join(',')}`],
  );
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

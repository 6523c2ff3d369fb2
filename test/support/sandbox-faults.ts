import { EventEmitter, once } from 'node:events';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { htmlPage } from '../../src/sandbox/replies.js';

export interface Fault {
  readonly method?: 'GET' | 'POST';
  /** Part of the path and query, or a pattern for them. Every request by default. */
  readonly path?: string | RegExp;
  /** How many requests it meets: 1 by default, or `Infinity` until `remove`. */
  readonly times?: number;
  /** The request takes effect first, and only its reply suffers. */
  readonly after?: boolean;
  /** Waits for `release`, and then goes on. */
  readonly hold?: boolean;
  /** Closes the connection with no reply. */
  readonly drop?: boolean;
  /** Answers with this status, and with a page of HTML unless `body` is given. */
  readonly status?: number;
  readonly body?: string;
  readonly headers?: Record<string, string>;
}

export interface Interception {
  /** Resolves when the first request meets the fault. */
  readonly reached: Promise<unknown>;
  /** Lets held requests go on, and holds no more. */
  release(): void;
  /** Releases, and meets no more requests. */
  remove(): void;
}

interface Armed {
  readonly fault: Fault;
  readonly events: EventEmitter;
  readonly released: Promise<unknown>;
  left: number;
}

/** Faults and barriers, so that tests can force an outage or a race without timing. */
export class Faults {
  readonly #armed = new Set<Armed>();

  add(fault: Fault): Interception {
    const events = new EventEmitter();
    const armed = { fault, events, released: once(events, 'released'), left: fault.times ?? 1 };
    this.#armed.add(armed);
    return {
      reached: once(events, 'reached'),
      release: () => events.emit('released'),
      remove: () => {
        events.emit('released');
        this.#armed.delete(armed);
      },
    };
  }

  readonly middleware: MiddlewareHandler<{ Bindings: HttpBindings }> = async (c, next) => {
    const armed = [...this.#armed].find(({ fault }) => matchesRequest(fault, c.req.method, c.env.incoming.url ?? ''));
    if (!armed) return next();
    armed.left -= 1;
    if (armed.left <= 0) this.#armed.delete(armed);
    const { after, hold, drop, status, body, headers } = armed.fault;

    // A held request must take effect even if its sender dies meanwhile.
    await c.req.text();
    if (after) await next();
    armed.events.emit('reached');
    if (hold) await armed.released;
    if (!after && !drop && status === undefined) return next();

    if (drop) c.env.incoming.socket.destroy();
    else if (status === undefined) return;
    // Hono would carry the old reply's headers over to the new one.
    c.res = undefined;
    c.res = body === undefined ? htmlPage(status ?? 502, 'Error', headers) : new Response(body, { status, headers });
  };
}

function matchesRequest({ method, path = '' }: Fault, requestMethod: string, url: string): boolean {
  return (
    (method ?? requestMethod) === requestMethod && (typeof path === 'string' ? url.includes(path) : path.test(url))
  );
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Log } from '../lib/log.js';
import { UserError } from '../lib/user-error.js';

type Handler = (request: Request) => Response | Promise<Response>;

export interface HttpServer {
  readonly url: string;
  /** Serves a path and all below it. Until `open`, other paths get 503, so that their callers try again. */
  mount(path: string, handler: Handler): void;
  open(): void;
  isOpen(): boolean;
  close(): Promise<void>;
}

const CLOSING_MS = 2000;

export async function listen(host: string, port: number, log: Log): Promise<HttpServer> {
  const routes = new Map<string, Handler>();
  let opened = false;

  async function route(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    const handler = routes.get(pathname) ?? routes.get(`/${pathname.split('/', 2)[1] ?? ''}`);
    if (!handler)
      return opened ? new Response('Not found\n', { status: 404 }) : new Response('Starting\n', { status: 503 });
    try {
      return await handler(request);
    } catch (err) {
      log.error({ err }, 'an HTTP request failed');
      return new Response('Interlock could not answer. Try again.\n', { status: 503 });
    }
  }

  // The clients of AWX and the model share this process, and need Node's own Request and Response.
  const listener = getRequestListener(route, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new UserError(
      `Cannot listen on ${host}:${port} (${(error as NodeJS.ErrnoException).code ?? 'unknown error'}). Change HTTP_HOST or HTTP_PORT; port 0 takes any free one.`,
    );
  });

  return {
    url: localUrl(host, (server.address() as AddressInfo).port),
    mount(path, handler) {
      // The webhook's is the only path that an operator chooses.
      if (routes.has(path))
        throw new UserError(`TELEGRAM_WEBHOOK_URL: ${path} is taken. Use a path such as /telegram.`);
      routes.set(path, handler);
    },
    open() {
      opened = true;
    },
    isOpen: () => opened,
    async close() {
      const cutOff = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(cutOff);
    },
  };
}

export function localUrl(host: string, port: number): string {
  const reachable = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}

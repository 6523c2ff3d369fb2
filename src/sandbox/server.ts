import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import type { Rulebook } from '../rulebook/rulebook.js';
import { deriveSite } from './derive-site.js';
import { jobRoutes, type AcceptedLaunch } from './job-routes.js';
import { Jobs } from './jobs.js';
import { apiError, htmlPage } from './replies.js';
import { siteRoutes } from './site-routes.js';
import type { Site } from './site.js';

const API = '/api/v2';
const HOST = '127.0.0.1';

export interface SandboxOptions {
  readonly rulebook: Rulebook;
  /** 0 takes any free port. */
  readonly port: number;
  /** Without it, a job runs until `Jobs.finish`. */
  readonly jobSeconds?: number | undefined;
  /** About 200 by default. */
  readonly hostCount?: number;
  /** By default, as in AWX, a template's jobs wait for one another. */
  readonly allowSimultaneous?: boolean;
  /** Sees every request first. */
  readonly middleware?: MiddlewareHandler<{ Bindings: HttpBindings }>;
  readonly onLaunch?: (launch: AcceptedLaunch) => void;
}

export interface Sandbox {
  readonly url: string;
  readonly server: Server;
  readonly site: Site;
  readonly jobs: Jobs;
  readonly close: () => Promise<void>;
}

/** Serves a simulated AWX on loopback, with the rulebook's templates and inventories. */
export async function serveSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { rulebook, jobSeconds, hostCount = 200, allowSimultaneous = false } = options;
  const site = deriveSite(rulebook, hostCount, allowSimultaneous);
  const jobs = new Jobs(site, jobSeconds);

  // The bot may share this process, and its libraries need Node's own Request and Response.
  const listener = getRequestListener(api(site, jobs, options).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(options.port, HOST), 'listening');
  const { port } = server.address() as AddressInfo;

  async function close(): Promise<void> {
    const closed = new Promise((done) => server.close(done));
    server.closeAllConnections();
    await closed;
  }
  return { url: `http://${HOST}:${port}`, server, site, jobs, close };
}

function api(site: Site, jobs: Jobs, { middleware, onLaunch }: SandboxOptions): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  if (middleware) app.use(middleware);
  app
    .get(`${API}/ping/`, (c) => c.json({ version: '24.6.1', active_node: 'sandbox' }))
    .use(`${API}/*`, async (c, next) => {
      if (!c.req.path.endsWith('/')) return c.redirect(`${c.req.path}/${new URL(c.req.url).search}`, 301);
      if (/^Bearer \S/i.test(c.req.header('authorization') ?? '')) return next();
      throw apiError(
        401,
        'Authentication credentials were not provided. To establish a login session, visit /api/login/.',
      );
    })
    .route(API, siteRoutes(site))
    .route(API, jobRoutes(site, jobs, onLaunch))
    .notFound(() => htmlPage(404, 'Not Found'));
  return app;
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { deriveInventories } from './derive-inventories.js';
import { deriveTemplates } from './derive-templates.js';
import { Faults } from './faults.js';
import { jobRoutes } from './job-routes.js';
import { Jobs } from './jobs.js';
import { settingsOf } from './launch.js';
import { htmlPage, refusal } from './replies.js';
import type { Sandbox, SandboxOptions } from './sandbox.js';
import { siteRoutes } from './site-routes.js';
import { BOT, groupOf, type Site } from './site.js';

export type { Sandbox } from './sandbox.js';

const API = '/api/v2';
const HOST = '127.0.0.1';
const RECORDS_KEPT = 10_000;
const OTHER_USER_ID = 99;

type Records = Pick<Sandbox, 'requests' | 'launches'>;

export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { rulebook, jobSeconds, hostCount = 200, allowSimultaneous = false } = options;
  const inventories = deriveInventories(rulebook, hostCount);
  const site = { inventories, templates: deriveTemplates(rulebook, inventories, allowSimultaneous) };
  const jobs = new Jobs(site, jobSeconds);
  const faults = new Faults();
  const records: Records = { requests: [], launches: [] };

  // The bot may share this process, and its libraries need Node's own Request and Response.
  const listener = getRequestListener(api(site, jobs, faults, records).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(options.port, HOST), 'listening');
  const { port } = server.address() as AddressInfo;

  async function down(): Promise<void> {
    const closed = new Promise((done) => server.close(done));
    server.closeAllConnections();
    await closed;
  }

  return {
    ...site,
    ...records,
    url: `http://${HOST}:${port}`,
    jobs,
    template: (name) => named(site.templates, name),
    inventory: (name) => named(inventories, name),
    finish: (jobId, ending) => jobs.finish(jobId, ending),
    deleteJob: (jobId) => jobs.delete(jobId),
    intercept: (fault) => faults.add(fault),
    down,
    async up() {
      await once(server.listen(port, HOST), 'listening');
    },
    addHost(inventory, host, ...groups) {
      for (const group of groups.length > 0 ? groups : ['all']) {
        groupOf(named(inventories, inventory), group).hosts.push(host);
      }
    },
    launchAs(who, name, settings) {
      const template = named(site.templates, name);
      const id = who === BOT.name ? BOT.id : OTHER_USER_ID;
      const launcher = typeof who === 'string' ? ({ id, name: who, type: 'user' } as const) : who;
      const job = jobs.create(template, { ...settingsOf(template), ...settings }, launcher);
      jobs.schedule(template);
      return job.id;
    },
    close() {
      jobs.stopTimers();
      return down();
    },
  };
}

function api(site: Site, jobs: Jobs, faults: Faults, records: Records): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app
    .use((c, next) => {
      record(records.requests, { method: c.req.method, path: c.env.incoming.url ?? '' });
      return next();
    })
    .use(faults.middleware)
    .get(`${API}/ping/`, (c) => c.json({ version: '24.6.1', active_node: 'sandbox' }))
    .use(`${API}/*`, async (c, next) => {
      if (!c.req.path.endsWith('/')) return c.redirect(`${c.req.path}/${new URL(c.req.url).search}`, 301);
      if (/^Bearer \S/i.test(c.req.header('authorization') ?? '')) return next();
      throw refusal(
        401,
        'Authentication credentials were not provided. To establish a login session, visit /api/login/.',
      );
    })
    .route(API, siteRoutes(site))
    .route(
      API,
      jobRoutes(site, jobs, (launch) => record(records.launches, launch)),
    )
    .notFound(() => htmlPage(404, 'Not Found'));
  return app;
}

function record<T>(list: T[], item: T): void {
  if (list.push(item) === 2 * RECORDS_KEPT) list.splice(0, RECORDS_KEPT);
}

function named<T>(things: ReadonlyMap<string, T>, name: string): T {
  const thing = things.get(name);
  if (!thing) throw new Error(`The sandbox has nothing named ${name}.`);
  return thing;
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import type { Rulebook } from '../rulebook/rulebook.js';
import { deriveSite } from './derive-site.js';
import { Faults, type Fault, type Interception } from './faults.js';
import { jobRoutes, type AcceptedLaunch } from './job-routes.js';
import { Jobs, type JobEnding, type Launcher } from './jobs.js';
import { settingsOf, type JobSettings } from './launch.js';
import { apiError, htmlPage } from './replies.js';
import { siteRoutes } from './site-routes.js';
import { BOT, ensureGroup, type SandboxInventory, type SandboxTemplate, type Site } from './site.js';

const API = '/api/v2';
const HOST = '127.0.0.1';
const RECORDS_KEPT = 10_000;
const OTHER_USER_ID = 99;

interface SandboxOptions {
  readonly rulebook: Rulebook;
  /** 0 takes any free port. */
  readonly port: number;
  /** Without it, a job runs until `finish`. */
  readonly jobSeconds?: number | undefined;
  /** About 200 by default. */
  readonly hostCount?: number;
  /** By default, as in AWX, a template's jobs wait for one another. */
  readonly allowSimultaneous?: boolean;
}

/** A simulated AWX. Its templates and inventories may be edited at any time. */
export interface Sandbox extends Site {
  readonly url: string;
  /** The latest 10,000 at least. The path has its query. */
  readonly requests: { readonly method: string; readonly path: string }[];
  /** The latest 10,000 at least. */
  readonly launches: AcceptedLaunch[];
  /** Every job, with `stayPending` and `start`, `hideNew` and `reveal`, and `deliverResults`. */
  readonly jobs: Jobs;
  template(name: string): SandboxTemplate;
  inventory(name: string): SandboxInventory;
  addHost(inventory: string, host: string, ...groups: string[]): void;
  finish(jobId: number, ending?: JobEnding): void;
  deleteJob(jobId: number): void;
  /** A launch that bypasses the bot, by a user's name or in full. Returns the job's id. */
  launchAs(launcher: string | Launcher, template: string, settings?: Partial<JobSettings>): number;
  intercept(fault: Fault): Interception;
  /** Refuses connections until `up`. Jobs go on meanwhile. */
  down(): Promise<void>;
  up(): Promise<void>;
  close(): Promise<void>;
}

type Records = Pick<Sandbox, 'requests' | 'launches'>;

export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { rulebook, jobSeconds, hostCount = 200, allowSimultaneous = false } = options;
  const site = deriveSite(rulebook, hostCount, allowSimultaneous);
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
    template: (name) => getByName(site.templates, name),
    inventory: (name) => getByName(site.inventories, name),
    finish: (jobId, ending) => jobs.finish(jobId, ending),
    deleteJob: (jobId) => jobs.delete(jobId),
    intercept: (fault) => faults.add(fault),
    down,
    async up() {
      await once(server.listen(port, HOST), 'listening');
    },
    addHost(inventory, host, ...groups) {
      for (const group of groups.length > 0 ? groups : ['all']) {
        ensureGroup(getByName(site.inventories, inventory), group).hosts.push(host);
      }
    },
    launchAs(who, name, settings) {
      const template = getByName(site.templates, name);
      const id = who === BOT.name ? BOT.id : OTHER_USER_ID;
      const launcher = typeof who === 'string' ? ({ id, name: who, type: 'user' } as const) : who;
      const job = jobs.create(template, { ...settingsOf(template), ...settings }, launcher);
      jobs.schedule(template);
      return job.id;
    },
    close: down,
  };
}

function api(site: Site, jobs: Jobs, faults: Faults, records: Records): Hono<{ Bindings: HttpBindings }> {
  const onLaunch = (launch: AcceptedLaunch): void => record(records.launches, launch);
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

function record<T>(list: T[], item: T): void {
  list.push(item);
  if (list.length === 2 * RECORDS_KEPT) list.splice(0, RECORDS_KEPT);
}

function getByName<T>(things: ReadonlyMap<string, T>, name: string): T {
  const thing = things.get(name);
  if (!thing) throw new Error(`The sandbox has nothing named ${name}.`);
  return thing;
}

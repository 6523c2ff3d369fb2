// The simulated AWX, with the controls that only tests, the chaos run and the benchmarks need.
import { once } from 'node:events';
import type { AcceptedLaunch } from '../../src/sandbox/job-routes.js';
import { settingsOf } from '../../src/sandbox/launch.js';
import { serveSandbox, type SandboxOptions } from '../../src/sandbox/server.js';
import { BOT, ensureGroup } from '../../src/sandbox/site.js';
import { Faults, type Fault } from './sandbox-faults.js';

const RECORDS_KEPT = 10_000;
const OTHER_USER_ID = 99;

function record(list, item) {
  list.push(item);
  if (list.length === 2 * RECORDS_KEPT) list.splice(0, RECORDS_KEPT);
}

function getByName(things, name) {
  const thing = things.get(name);
  if (!thing) throw new Error(`The sandbox has nothing named ${name}.`);
  return thing;
}

/** Its templates and inventories may be edited at any time. */
export async function startSandbox(options: SandboxOptions) {
  const faults = new Faults();
  const requests: { method: string; path: string }[] = [];
  const launches: AcceptedLaunch[] = [];
  const { url, server, site, jobs, close } = await serveSandbox({
    ...options,
    onLaunch: (launch) => record(launches, launch),
    middleware(c, next) {
      record(requests, { method: c.req.method, path: c.env.incoming.url });
      return faults.middleware(c, next);
    },
  });

  return {
    ...site,
    url,
    close,
    /** The latest 10,000 of each, at least. A request's path has its query. */
    requests,
    launches,
    /** Every job, with `stayPending` and `start`, `hideNew` and `reveal`, and `deliverResults`. */
    jobs,
    template: (name) => getByName(site.templates, name),
    inventory: (name) => getByName(site.inventories, name),
    finish: (jobId, ending = undefined) => jobs.finish(jobId, ending),
    deleteJob: (jobId) => jobs.delete(jobId),
    intercept: (fault: Fault) => faults.add(fault),
    /** Refuses connections until `up`. Jobs go on meanwhile. */
    down: close,
    async up() {
      const { port, hostname } = new URL(url);
      await once(server.listen(Number(port), hostname), 'listening');
    },
    addHost(inventory, host, ...groups) {
      for (const group of groups.length > 0 ? groups : ['all'])
        ensureGroup(getByName(site.inventories, inventory), group).hosts.push(host);
    },
    /** A launch that bypasses the bot, by a user's name or in full. Returns the job's id. */
    launchAs(who, name, settings = {}) {
      const template = getByName(site.templates, name);
      const id = who === BOT.name ? BOT.id : OTHER_USER_ID;
      const launcher = typeof who === 'string' ? { id, name: who, type: 'user' } : who;
      const job = jobs.create(template, { ...settingsOf(template), ...settings }, launcher);
      jobs.schedule(template);
      return job.id;
    },
  };
}

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

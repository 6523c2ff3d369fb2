import { isFinal, type JobStatus } from '../domain/run/job.js';
import { SECOND } from '../lib/time.js';
import { matchHosts } from './host-pattern.js';
import type { JobSettings } from './launch.js';
import { BOT, byId, type SandboxTemplate, type Site } from './site.js';

/** A variable with this value makes the job fail on its last host. */
export const FAILING_VALUE = '9.9.9';

export interface JobEnding {
  /** By default `failed` if a host failed or was unreachable, else `successful`. */
  readonly status?: 'successful' | 'failed' | 'error' | 'canceled';
  readonly failedHosts?: readonly string[];
  readonly unreachableHosts?: readonly string[];
  /** In place of the hosts that the launch selects. With `canceled`, the cancel came too late to stop them. */
  readonly ranOn?: readonly string[];
  readonly stdout?: string;
  /** What the failed task says. */
  readonly message?: string;
  readonly explanation?: string;
  /** The results stay away until `deliverResults`. */
  readonly resultsLate?: boolean;
}

export interface Launcher {
  readonly id: number;
  readonly name: string;
  readonly type: 'user' | 'schedule';
}

export interface SandboxJob {
  readonly id: number;
  readonly template: SandboxTemplate;
  readonly settings: JobSettings;
  readonly launchedBy: Launcher;
  createdAt: number;
  status: JobStatus;
  startedAt?: number;
  finishedAt?: number;
  /** Read when the job starts, not at launch. */
  hosts: readonly string[];
  ending: JobEnding;
  resultsReady: boolean;
  /** Left out of lists, as a job is until its launch request commits. */
  hidden: boolean;
}

/** AWX's task manager. With no `jobSeconds`, a job runs until `finish` is called. */
export class Jobs {
  /** In the order of their ids. */
  readonly all = new Map<number, SandboxJob>();
  /** New jobs stay pending until `start`. */
  stayPending = false;
  /** New jobs stay out of lists until `reveal`. */
  hideNew = false;
  readonly #site: Site;
  readonly #jobMs: number | undefined;
  #lastId = 0;

  constructor(site: Site, jobSeconds: number | undefined) {
    this.#site = site;
    this.#jobMs = jobSeconds === undefined ? undefined : jobSeconds * SECOND;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  create(template: SandboxTemplate, settings: JobSettings, launchedBy: Launcher = BOT): SandboxJob {
    const job: SandboxJob = {
      id: this.nextId(),
      template,
      settings,
      launchedBy,
      createdAt: Date.now(),
      status: 'pending',
      hosts: [],
      ending: {},
      resultsReady: false,
      hidden: this.hideNew,
    };
    this.all.set(job.id, job);
    return job;
  }

  /** Without `allow_simultaneous` a job waits for the one before it, even on another inventory. */
  schedule(template: SandboxTemplate): void {
    if (this.stayPending) return;
    for (const job of this.all.values()) {
      if (job.template !== template || isFinal(job.status)) continue;
      this.start(job.id);
      if (!template.allow_simultaneous) return;
    }
  }

  start(id: number): void {
    const job = this.get(id);
    if (job.status !== 'pending') return;
    Object.assign(job, { status: 'running', startedAt: Date.now(), hosts: this.#select(job) });
    if (this.#jobMs === undefined) return;
    const lagMs = Math.min(this.#jobMs / 5, SECOND / 2);
    this.#after(this.#jobMs, job, () => {
      if (isFinal(job.status)) return;
      const fails = Object.values(job.settings.extra_vars).includes(FAILING_VALUE);
      this.finish(id, { failedHosts: fails ? job.hosts.slice(-1) : [], resultsLate: true });
      this.#after(lagMs, job, () => this.deliverResults(id));
    });
  }

  finish(id: number, ending: JobEnding = {}): void {
    const job = this.get(id);
    if (isFinal(job.status)) throw new Error(`Job ${id} is already ${job.status}.`);
    if (ending.status !== 'canceled') this.start(id);
    const { failedHosts = [], unreachableHosts = [], ranOn } = ending;
    const troubled = [...failedHosts, ...unreachableHosts];
    // A limit that matches nothing fails the job; a play that matches nothing does not.
    const unmatched = !ranOn && job.hosts.length === 0 && job.settings.limit !== '';
    job.status = ending.status ?? (troubled.length > 0 || unmatched ? 'failed' : 'successful');
    job.hosts = [...new Set([...(ranOn ?? job.hosts), ...troubled])];
    Object.assign(job, { ending, finishedAt: Date.now(), resultsReady: !ending.resultsLate });
    this.#startNext(job);
  }

  deliverResults(id: number): void {
    this.get(id).resultsReady = true;
  }

  /** A pending job ends at once, and a running one a little later. */
  cancel(job: SandboxJob): void {
    const end = (): void => {
      if (!isFinal(job.status)) this.finish(job.id, { status: 'canceled' });
    };
    if (job.status === 'pending') end();
    else this.#after(Math.min((this.#jobMs ?? 0) / 10, SECOND / 2), job, end);
  }

  delete(id: number): void {
    const job = this.get(id);
    this.all.delete(id);
    this.#startNext(job);
  }

  reveal(): void {
    this.hideNew = false;
    for (const job of this.all.values()) job.hidden = false;
  }

  get(id: number): SandboxJob {
    const job = this.all.get(id);
    if (!job) throw new Error(`The sandbox has no job ${id}.`);
    return job;
  }

  #startNext({ template }: SandboxJob): void {
    if (!template.allow_simultaneous) this.schedule(template);
  }

  #select({ template, settings }: SandboxJob): string[] {
    const inventory = byId(this.#site.inventories, settings.inventory);
    if (!inventory) return [];
    const limited = matchHosts(inventory, settings.limit);
    const answer = template.hostsVar === undefined ? undefined : settings.extra_vars[template.hostsVar];
    const patterns = [answer].flat().filter((each) => typeof each === 'string');
    if (patterns.length === 0) return limited;
    const within = new Set([...limited, 'localhost']);
    return matchHosts(inventory, ...patterns).filter((host) => within.has(host));
  }

  #after(ms: number, job: SandboxJob, act: () => void): void {
    setTimeout(() => {
      if (this.all.has(job.id)) act();
    }, ms).unref();
  }
}

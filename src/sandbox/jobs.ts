import { isFinal, type JobStatus } from '../domain/run/job.js';
import { SECOND } from '../lib/time.js';
import { COMMIT_WITH_EXTRA_PLAY, statusOf, triggeredEnding, triggerIn, type JobEnding } from './ending.js';
import { matchHosts } from './host-pattern.js';
import type { JobSettings } from './launch.js';
import { BOT, byId, type SandboxTemplate, type Site } from './site.js';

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
  /** Why it waits or waited. AWX keeps the text after the wait. */
  waitsFor?: string;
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
    let blocker: SandboxJob | undefined;
    for (const job of this.all.values()) {
      if (job.template !== template || isFinal(job.status)) continue;
      if (!blocker) this.start(job.id);
      else if (job.status === 'pending') job.waitsFor = `waiting for job-${blocker.id} to finish`;
      if (!template.allow_simultaneous) blocker ??= job;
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
      const ending = this.#followsFailure(job) ? {} : triggeredEnding(triggerOf(job), job.hosts);
      if (ending.skippedPlays) job.settings.scm_revision = COMMIT_WITH_EXTRA_PLAY;
      this.finish(id, { ...ending, resultsLate: true });
      this.#after(lagMs, job, () => this.deliverResults(id));
    });
  }

  finish(id: number, ending: JobEnding = {}): void {
    const job = this.get(id);
    if (isFinal(job.status)) throw new Error(`Job ${id} is already ${job.status}.`);
    if (ending.status !== 'canceled') this.start(id);
    const { failedHosts = [], unreachableHosts = [], ranOn } = ending;
    // A limit that matches nothing fails the job; a play that matches nothing does not.
    const unmatched = !ranOn && job.hosts.length === 0 && job.settings.limit !== '';
    job.status = statusOf(ending);
    if (unmatched && !ending.status && job.status === 'successful') job.status = 'failed';
    job.hosts = [...new Set([...(ranOn ?? job.hosts), ...failedHosts, ...unreachableHosts])];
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

  /** The try after a triggered failure succeeds, so that the rest can be finished. */
  #followsFailure(job: SandboxJob): boolean {
    const isLike = (other: SandboxJob): boolean =>
      other.id < job.id &&
      other.template === job.template &&
      other.settings.inventory === job.settings.inventory &&
      other.settings.job_type === job.settings.job_type &&
      triggerOf(other) === triggerOf(job);
    const last = [...this.all.values()].findLast(isLike);
    return last?.ending.failedHosts?.some((host) => job.hosts.includes(host)) ?? false;
  }

  #startNext({ template }: SandboxJob): void {
    if (!template.allow_simultaneous) this.schedule(template);
  }

  #select({ template, settings }: SandboxJob): string[] {
    const inventory = byId(this.#site.inventories, settings.inventory);
    if (!inventory) return [];
    const limited = matchHosts(inventory, settings.limit);
    // The implicit localhost is no host to target, so a limit that matches nothing else fails the job.
    const listed = new Set(matchHosts(inventory, 'all'));
    if (!limited.some((host) => listed.has(host))) return [];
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

function triggerOf({ settings }: SandboxJob): string | undefined {
  return triggerIn(Object.values(settings.extra_vars));
}

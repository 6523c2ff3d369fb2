import pLimit, { type LimitFunction } from 'p-limit';
import { IN_AWX, isIn, isLongUnknown, WAITING, type Run } from '../domain/run/run.js';
import { Lanes } from '../lib/lanes.js';
import { repeat } from '../lib/waiting.js';
import { isConflict } from '../store/errors.js';
import { isTemplateLaunching } from '../store/facts.js';
import { findOverdueRuns, findRun, findRunsIn } from '../store/runs.js';
import { Backoff } from './backoff.js';
import { startDueRun } from './consent/schedule.js';
import type { RunsContext } from './context.js';
import { expireRun, isOverdue } from './end.js';
import { launchThroughGate } from './launch/gate.js';
import { seekLostJob } from './launch/reply.js';
import { reviseRun } from './move.js';
import { concludeRun, type EndedJob } from './watch/conclude.js';
import { seekHiddenJob } from './watch/hidden-job.js';
import { cancelJob, JobPoller } from './watch/poll.js';

/** So that a hundred jobs ending together do not swamp AWX. */
const CONCLUDED_AT_ONCE = 16;
const OVERDUE_AT_ONCE = 500;
const TICKS_BETWEEN_SEARCHES = { launching: 1, unknown: 10, longUnknown: 120 };

/** The states in which it is our turn, or AWX's. In the others a run waits for a person, or for its deadline. */
const ACTIVE = ['queued', ...IN_AWX] as const;

/** What is worth remembering of a run between its steps. Losing it costs a repeated call at most. */
interface StepMemory {
  readonly backoff: Backoff;
  ended?: EndedJob;
  cancelSent?: boolean;
}

/** Takes every run through its next step, one step of a run at a time and different runs side by side. */
export class RunsLoop {
  readonly #context: RunsContext;
  readonly #signal: AbortSignal;
  readonly #tickMs: number;
  readonly #lanes: Lanes<string>;
  readonly #poller: JobPoller;
  readonly #pollBackoff: Backoff;
  readonly #memories = new Map<string, StepMemory>();
  readonly #gateQueues = new Map<number, LimitFunction>();
  readonly #concludeQueue = pLimit(CONCLUDED_AT_ONCE);

  constructor(context: RunsContext, signal: AbortSignal, tickMs: number) {
    this.#context = context;
    this.#signal = signal;
    this.#tickMs = tickMs;
    this.#lanes = new Lanes(signal, (id) => this.#tryStep(id), this.#onError);
    this.#poller = new JobPoller(context);
    this.#pollBackoff = new Backoff(tickMs);
  }

  /** Runs until the signal aborts, then finishes the steps under way. */
  async run(): Promise<void> {
    const { committed } = this.#context.store;
    const wake = (run: Run): void => {
      if (isIn(run, ACTIVE)) this.#lanes.wake(run.id);
    };
    committed.on('run', wake);
    await Promise.all([
      repeat(this.#tickMs, this.#signal, () => this.#sweep(), this.#onError),
      repeat(this.#tickMs, this.#signal, () => this.#pollJobs(), this.#onError),
    ]);
    committed.off('run', wake);
    await this.#lanes.drained();
  }

  async #step(run: Run, memory: StepMemory): Promise<void> {
    const context = this.#context;
    if (run.state === 'unknown' && run.since === undefined) {
      // It may have become unknown a moment before the upgrade, so its hour starts now.
      await context.store.commit({ runs: [reviseRun(run, { since: context.now() })] });
    } else if (run.state === 'launching' || run.state === 'unknown') {
      // A job that comes back gets the whole wait for its results, and any cancel that it missed.
      memory.ended = memory.cancelSent = undefined;
      await (run.state === 'unknown' && run.job ? seekHiddenJob(context, run, run.job) : seekLostJob(context, run));
      if ((await findRun(context.store.db, run.id))?.state === 'running') return;
      const isOld = isLongUnknown(run, context.now());
      memory.backoff.rest(this.#tickMs * TICKS_BETWEEN_SEARCHES[isOld ? 'longUnknown' : run.state]);
    } else if (run.state === 'running') {
      const { ended } = memory;
      if (ended) await this.#concludeQueue(() => concludeRun(context, run, ended));
      else if (run.cancel && !memory.cancelSent) memory.cancelSent = await cancelJob(context, run, run.cancel);
    } else if (isIn(run, WAITING) && isOverdue(run, context.now())) {
      await (run.state === 'scheduled' ? startDueRun(context, run) : context.store.commit(expireRun(run)));
    } else if (run.state === 'queued') {
      await this.#launchInTurn(run);
    }
  }

  /** The gate lets one launch of a template through at a time. Queueing here spares the others a wasted read of AWX. */
  async #launchInTurn({ id, plan }: Run<'queued'>): Promise<void> {
    const { db } = this.#context.store;
    const queue = this.#gateQueues.get(plan.template.id) ?? pLimit(1);
    this.#gateQueues.set(plan.template.id, queue);
    await queue(async () => {
      if (this.#signal.aborted || (await isTemplateLaunching(db, plan.template.id))) return;
      const run = await findRun(db, id);
      if (run?.state === 'queued') await launchThroughGate(this.#context, run);
    });
  }

  async #tryStep(id: string): Promise<void> {
    const { store, log } = this.#context;
    const memory = this.#memoryOf(id);
    const run = memory.backoff.ready ? await findRun(store.db, id) : undefined;
    if (!run) return;
    try {
      await this.#step(run, memory);
      memory.backoff.succeeded();
    } catch (err) {
      if (isConflict(err)) return;
      memory.backoff.failed(err);
      log.warn({ err, request_id: run.requestId, state: run.state }, 'a step of a run will be tried again');
    }
  }

  /** Finds what no commit of ours has announced: a deadline, another process's work, a step that failed. */
  async #sweep(): Promise<void> {
    const { store, now } = this.#context;
    const remembered = [...this.#memories.keys()];
    const runs = [
      ...(await findRunsIn(store.db, ACTIVE)),
      ...(await findOverdueRuns(store.db, now(), OVERDUE_AT_ONCE)),
    ];
    const ids = new Set(runs.map(({ id }) => id));
    for (const id of remembered) if (!ids.has(id)) this.#memories.delete(id);
    for (const run of runs) if (run.state !== 'running' || run.cancel) this.#lanes.wake(run.id);
  }

  async #pollJobs(): Promise<void> {
    const { store, now } = this.#context;
    const running = this.#pollBackoff.ready ? await findRunsIn(store.db, ['running']) : [];
    if (running.length === 0) return;
    const ended = await this.#poller.poll(running).catch((error: unknown) => {
      this.#pollBackoff.failed(error);
      throw error;
    });
    this.#pollBackoff.succeeded();
    for (const { id } of running) {
      const memory = this.#memoryOf(id);
      // A new job may be missing from the list for a moment, and then be there after all.
      memory.ended = ended.has(id) ? { since: memory.ended?.since ?? now(), listed: ended.get(id) } : undefined;
      if (memory.ended) this.#lanes.wake(id);
    }
  }

  #memoryOf(id: string): StepMemory {
    const memory = this.#memories.get(id) ?? { backoff: new Backoff(this.#tickMs) };
    this.#memories.set(id, memory);
    return memory;
  }

  readonly #onError = (err: unknown): void => this.#context.log.warn({ err }, 'the runs loop will try again');
}

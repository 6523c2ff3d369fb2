import pLimit, { type LimitFunction } from 'p-limit';
import { LIMITS } from '../domain/limits.js';
import type { Run } from '../domain/run/run.js';
import { Lanes } from '../lib/lanes.js';
import { repeat } from '../lib/waiting.js';
import { isConflict } from '../store/store.js';
import { ActiveRuns } from './active-runs.js';
import { Backoff } from './backoff.js';
import { comeDue } from './consent/schedule.js';
import type { RunsContext } from './context.js';
import { expireRun, isOverdue } from './end.js';
import { launchThroughGate } from './launch/gate.js';
import { seek } from './launch/lost-reply.js';
import { cancelJob } from './watch/cancel-job.js';
import { conclude, type Ending } from './watch/conclude.js';
import { Watch } from './watch/poll.js';

/** So that a hundred jobs ending together do not swamp AWX. */
const CONCLUDED_AT_ONCE = 16;
const TICKS_BETWEEN_SEARCHES = { launching: 1, unknown: 10, longUnknown: 120 };

/** What is worth remembering of a run between its steps. Losing it costs a repeated call at most. */
interface Notes {
  readonly backoff: Backoff;
  ending?: Ending;
  cancelSent?: boolean;
}

/** Launches, watches and sweeps until the signal aborts, then finishes the steps under way. */
export async function processRuns(context: RunsContext, signal: AbortSignal, tickMs: number): Promise<void> {
  const { store, now, log } = context;
  const active = new ActiveRuns();
  const notes = new Map<string, Notes>();
  const gates = new Map<number, LimitFunction>();
  const concluding = pLimit(CONCLUDED_AT_ONCE);
  const onError = (err: unknown): void => log.warn({ err }, 'the runs loop will try again');
  const notesOn = (id: string): Notes =>
    notes.get(id) ?? (notes.set(id, { backoff: new Backoff(tickMs) }), notesOn(id));

  async function step(run: Run, noted: Notes): Promise<void> {
    const { state, deadline = 0 } = run;
    if (state === 'launching' || state === 'unknown') {
      await seek(context, run);
      const old = now() > (run.launch?.at ?? 0) + LIMITS.unknownHoldsHostsMs;
      noted.backoff.rest(tickMs * TICKS_BETWEEN_SEARCHES[old ? 'longUnknown' : state]);
    } else if (state === 'running' && run.job) {
      const jobId = run.job.id;
      const { ending } = noted;
      if (ending) await concluding(() => conclude(context, run, jobId, ending));
      else if (run.cancel && !noted.cancelSent) noted.cancelSent = await cancelJob(context, run, jobId);
    } else if (isOverdue(run, now())) {
      await (state === 'scheduled' ? comeDue(context, run, deadline) : store.commit(expireRun(run)));
    } else if (state === 'queued') {
      // The gate lets one launch of a template through at a time. Queueing here spares the others a wasted read of AWX.
      const { id } = run.plan.template;
      const gate = gates.get(id) ?? pLimit(1);
      gates.set(id, gate);
      await gate(async () => {
        const blocked = active.all().some((other) => other.state === 'launching' && other.plan.template.id === id);
        if (!blocked && !signal.aborted && active.get(run.id) === run) await launchThroughGate(context, run);
      });
    }
  }

  const lanes = new Lanes<string>(
    signal,
    async (id) => {
      const run = active.get(id);
      const noted = notesOn(id);
      if (!run || !noted.backoff.ready) return;
      try {
        await step(run, noted);
        noted.backoff.succeeded();
      } catch (err) {
        if (isConflict(err)) return;
        noted.backoff.failed(err);
        log.warn({ err, request_id: run.requestId, state: run.state }, 'a step of a run will be tried again');
      }
    },
    onError,
  );
  const onRun = (run: Run): void => {
    if (active.note(run)) lanes.wake(run.id);
  };

  async function sweep(): Promise<void> {
    await active.reload(store.db, now());
    for (const id of notes.keys()) if (!active.get(id)) notes.delete(id);
    for (const run of active.all()) if (run.state !== 'running' || run.cancel) lanes.wake(run.id);
  }

  const watch = new Watch(context);
  const polls = new Backoff(tickMs);
  async function poll(): Promise<void> {
    const running = active.all().filter(({ state }) => state === 'running');
    if (running.length === 0 || !polls.ready) return;
    const ended = await watch.poll(running).catch((error: unknown) => {
      polls.failed(error);
      throw error;
    });
    polls.succeeded();
    for (const { id } of running) {
      const noted = notesOn(id);
      // A new job may be missing from the list for a moment, and then be there after all.
      noted.ending = ended.has(id) ? { since: noted.ending?.since ?? now(), listed: ended.get(id) } : undefined;
      if (noted.ending) lanes.wake(id);
    }
  }

  store.committed.on('run', onRun);
  await Promise.all([repeat(tickMs, signal, sweep, onError), repeat(tickMs, signal, poll, onError)]);
  store.committed.off('run', onRun);
  await lanes.drained();
}

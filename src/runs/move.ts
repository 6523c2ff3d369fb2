// The pieces from which each step of a run builds its `Change`. Only `amendRun` writes anything.
import { programActor, type RunEvent } from '../domain/audit/event.js';
import { mergeChanges, type Change } from '../domain/change.js';
import type { Notice } from '../domain/chat/notice.js';
import type { AwxTrouble } from '../domain/request/refusal.js';
import {
  NEXT_STATES,
  runBaseSchema,
  WAITING,
  type Origin,
  type Run,
  type RunBase,
  type RunState,
  type Stage,
} from '../domain/run/run.js';
import { summarizeRun } from '../domain/run/summary.js';
import { retryOnConflict } from '../store/errors.js';
import { findRun } from '../store/runs.js';
import { Store } from '../store/store.js';

type NextState<From extends Run> = (typeof NEXT_STATES)[From['state']][number];

/** The run's next revision, in the same state. */
export function reviseRun<Same extends Run>(run: Same, edits: Partial<NoInfer<Same>> & { state?: never }): Same {
  return { ...run, ...edits, revision: run.revision + 1 };
}

/** The run's next revision, in a new state. It keeps nothing that belonged to the old one. */
export function moveRun<From extends Run, const To extends Stage & { state: NextState<From> }>(
  run: From,
  stage: To,
): RunBase & To {
  // The compiler checks this too, but only where it knows the one state that the run is in.
  const allowed: readonly RunState[] = NEXT_STATES[run.state];
  if (!allowed.includes(stage.state)) throw new Error(`a run cannot go from ${run.state} to ${stage.state}`);
  // Once the gate has no use for the salt, it would only help to guess the template's secrets.
  // The warning quotes another run's job, whose words may have to be erased.
  const spent = WAITING.some((state) => state === stage.state) ? {} : { salt: undefined, likelySkips: [] };
  return { ...runBaseSchema.parse(run), ...spent, revision: run.revision + 1, ...stage };
}

/** Saves a revision together with its event, and brings its cards up to date. */
export function recordRun(run: Run, event: RunEvent): Change {
  return { runs: [run], refresh: [run.id], events: [runEvent(run, event)] };
}

/** Ties an event to the run and its request, with the state that the run is now in. */
export function runEvent<Event extends RunEvent>(run: Run, event: Event): Event {
  return { ...event, requestId: run.requestId, data: { ...event.data, run_id: run.id, outcome: run.state } };
}

/** Answers where it was asked. */
export function notifyRequester({ place, language }: Origin, notice: Notice): Change {
  return { notices: [{ place, language, notice }] };
}

/** Tells the requester that AWX is not answering, once for each state. */
export function notifyOfOutage(run: Run<'queued' | 'running'>, why: AwxTrouble): Change | undefined {
  if (run.toldOfOutage) return undefined;
  const until = run.state === 'queued' ? run.deadline : undefined;
  return mergeChanges(
    { runs: [reviseRun(run, { toldOfOutage: true })] },
    notifyRequester(run, { kind: 'awx_outage', run: summarizeRun(run), why, until }),
  );
}

export function actorOf({ person, program }: Origin): string {
  return program === undefined ? person : programActor(program);
}

/** Commits a step on the run as it is now, for news that must be recorded whatever else has touched the run. */
export function amendRun(store: Store, runId: string, step: (run: Run) => Change | undefined): Promise<void> {
  return retryOnConflict(async () => {
    const run = await findRun(store.db, runId);
    const change = run && step(run);
    if (change) await store.commit(change);
  });
}

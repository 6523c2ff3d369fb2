import { programActor, type AuditEvent } from '../domain/audit/event.js';
import type { Change } from '../domain/change.js';
import type { Notice } from '../domain/chat/notice.js';
import { NEXT_STATES, type Origin, type Run, type RunState } from '../domain/run/run.js';
import { findRun } from '../store/runs.js';
import { retryOnConflict, type Store } from '../store/store.js';

export type RunEvent = Pick<AuditEvent, 'kind' | 'actor' | 'text'> & Partial<Pick<AuditEvent, 'data'>>;

/** The run's next revision, in the same state. */
export function reviseRun(run: Run, edits: Partial<Omit<Run, 'state'>>): Run {
  return { ...run, ...edits, revision: run.revision + 1 };
}

/** The run's next revision, in a new state, whose deadline is its own. */
export function moveRun(run: Run, state: RunState, edits: Partial<Omit<Run, 'state'>> = {}): Run {
  const allowed: readonly RunState[] = NEXT_STATES[run.state];
  if (!allowed.includes(state)) throw new Error(`a run cannot go from ${run.state} to ${state}`);
  return { ...reviseRun(run, { deadline: undefined, ...edits }), state };
}

/** Writes a revision together with its event, and brings its cards up to date. */
export function recordRun(run: Run, event: RunEvent): Change {
  return { runs: [run], refresh: [run.id], events: [runEvent(run, event)] };
}

export function runEvent(run: Run, event: RunEvent): AuditEvent {
  return { ...event, requestId: run.requestId, data: { ...event.data, run_id: run.id, outcome: run.state } };
}

/** Answers where it was asked. */
export function notifyRequester({ place, language }: Pick<Origin, 'place' | 'language'>, notice: Notice): Change {
  return { notices: [{ place, language, notice }] };
}

export function actorOf({ person, program }: Origin): string {
  return program === undefined ? person : programActor(program);
}

/** Applies a step to the run as it is now, for news that must be recorded whatever else has touched the run. */
export function amendRun(store: Store, runId: string, step: (run: Run) => Change | undefined): Promise<void> {
  return retryOnConflict(async () => {
    const run = await findRun(store.db, runId);
    const change = run && step(run);
    if (change) await store.commit(change);
  });
}

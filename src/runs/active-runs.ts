import type { Run, RunState } from '../domain/run/run.js';
import type { Session } from '../store/database.js';
import { revisionsIn, runsById, runsDue } from '../store/runs.js';

const ACTIVE: readonly RunState[] = ['queued', 'launching', 'running', 'unknown'];
const DUE_AT_ONCE = 500;

/** A copy of the runs that need work. It may lag, since a write from an old revision only conflicts. */
export class ActiveRuns {
  readonly #runs = new Map<string, Run>();
  /** Runs that we wrote while a reload was under way, of which the reload knows less than we do. */
  readonly #written = new Set<string>();

  get(id: string): Run | undefined {
    return this.#runs.get(id);
  }

  all(): Run[] {
    return [...this.#runs.values()];
  }

  /** Takes in what this process has just committed. Returns whether the run needs work. */
  note(run: Run): boolean {
    this.#written.add(run.id);
    const active = ACTIVE.includes(run.state);
    if (active) this.#runs.set(run.id, run);
    else this.#runs.delete(run.id);
    return active;
  }

  async reload(db: Session, now: number): Promise<void> {
    this.#written.clear();
    const [revisions, due] = await Promise.all([revisionsIn(db, ACTIVE), runsDue(db, now, DUE_AT_ONCE)]);
    const changed = revisions
      .filter(({ id, revision }) => this.#runs.get(id)?.revision !== revision)
      .map(({ id }) => id);
    const loaded = changed.length > 0 ? await runsById(db, changed) : [];

    const present = new Set([...revisions, ...due].map(({ id }) => id));
    for (const id of this.#runs.keys()) if (!present.has(id) && !this.#written.has(id)) this.#runs.delete(id);
    for (const run of [...due, ...loaded]) if (!this.#written.has(run.id)) this.#runs.set(run.id, run);
  }
}

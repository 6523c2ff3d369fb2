import { EventEmitter } from 'node:events';
import type { AuditEvent } from '../domain/audit/event.js';
import { mergeChanges, type Change } from '../domain/change.js';
import type { Run } from '../domain/run/run.js';
import { batching, type Waiting } from './batching.js';
import { sqlState, type Database, type Session } from './database.js';
import type { PendingUpdate } from './inbox.js';
import type { OutgoingNotice } from './outbox.js';
import { RulebookVersions } from './rulebooks.js';
import { rowOf } from './runs.js';

export interface Transaction extends Session {
  /** The chain's lock is held from here to the end, so make this the last step. */
  commit(change: Change): Promise<void>;
}

/** What has just been committed by this process, so that its loops need not wait for a timer. */
interface Committed {
  inbox: [next: PendingUpdate];
  outbox: [lane: string, next: OutgoingNotice | undefined];
  run: [run: Run];
  event: [event: AuditEvent];
  /** Another process has left work. */
  elsewhere: [];
}

const CONFLICT = 'IL409';
const DEADLOCK = '40P01';
const CONFLICT_TRIES = 25;

/** The one way to write: a `Change`, whole, with its audit events. */
export class Store {
  readonly db: Database;
  readonly rulebooks: RulebookVersions;
  readonly committed = new EventEmitter<Committed>().setMaxListeners(0);
  #leading = false;

  constructor(db: Database) {
    this.db = db;
    this.rulebooks = new RulebookVersions(db);
  }

  get leading(): boolean {
    return this.#leading;
  }

  /** One process at a time runs the loops. Two would only waste work: every write is conditional. */
  async lead(signal: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    await this.db.lead(
      signal,
      () => this.committed.emit('elsewhere'),
      async (term) => {
        this.#leading = true;
        await work(term).finally(() => (this.#leading = false));
      },
    );
  }

  /** The chain takes one writer at a time, so changes that arrive during a commit share the next one. */
  readonly commit: (change: Change) => Promise<void> = batching<Change, undefined>((batch) => this.#writeBatch(batch));

  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const announcements: (() => void)[] = [];
    const result = await this.db.transaction((session) => {
      const commit = async (change: Change): Promise<void> =>
        void announcements.push(await this.#write(session, mergeChanges(change)));
      return work(Object.assign(session, { commit }));
    });
    for (const announce of announcements) announce();
    return result;
  }

  async #writeBatch(batch: readonly Waiting<Change, undefined>[]): Promise<void> {
    try {
      const announce = await this.#write(this.db, mergeChanges(...batch.map(({ item }) => item)));
      announce();
      for (const { resolve } of batch) resolve(undefined);
    } catch (error) {
      // Only after the server's own refusal is it certain that nothing was written.
      if (batch.length > 1 && sqlState(error) !== undefined && !isOutage(error))
        for (const one of batch) await this.#writeBatch([one]);
      else for (const { reject } of batch) reject(error);
    }
  }

  async #write(session: Session, change: Required<Change>): Promise<() => void> {
    const lanes = await session.call<Record<string, OutgoingNotice | null>>('commit_change', {
      ...change,
      runs: change.runs.map(rowOf),
      notify: !this.#leading && change.notices.length > 0,
    });
    return () => {
      for (const run of change.runs) this.committed.emit('run', run);
      for (const [lane, next] of Object.entries(lanes)) this.committed.emit('outbox', lane, next ?? undefined);
      for (const event of change.events) this.committed.emit('event', event);
    };
  }
}

/** The server said that it cannot serve just now: it is stopping, full, read-only, or short of time or locks. */
export function isOutage(error: unknown): boolean {
  return /^(08|25|28|3D|53|55|57|58)/.test(sqlState(error) ?? '');
}

export function isConflict(error: unknown): boolean {
  return [CONFLICT, DEADLOCK].includes(sqlState(error) ?? '');
}

/** Runs a read, decide and commit step again whenever somebody else got there first. */
export async function retryOnConflict<Result>(step: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await step();
    } catch (error) {
      if (!isConflict(error) || tries === CONFLICT_TRIES) throw error;
    }
  }
}

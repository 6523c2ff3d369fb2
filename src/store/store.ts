import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import type { AuditEvent } from '../domain/audit/event.js';
import { mergeChanges, type Change } from '../domain/change.js';
import type { Run } from '../domain/run/run.js';
import { amendConversation } from './conversations.js';
import { WORK_CHANNEL, type Database, type Session } from './database.js';
import { isOutage } from './errors.js';
import { appendEvents } from './events.js';
import { saveHostResults } from './host-results.js';
import { addToInbox, markHandled, type InboxEntry } from './inbox.js';
import { messageLane, queueCardEdits, queueNotices } from './outbox.js';
import { RulebookVersions } from './rulebooks.js';
import { saveRuns } from './runs.js';

const COMMITS_AT_ONCE = 4;

export interface Transaction extends Session {
  /** The chain's lock is held from here to the end, so make this the last step. */
  commit(change: Change): Promise<void>;
}

/** What has just been committed, so that the loops need not wait for a timer. */
interface Committed {
  inbox: [sender: number];
  outbox: [lane: string];
  run: [run: Run];
  event: [event: AuditEvent];
  /** Another process has left work. */
  elsewhere: [];
  /** The database could not take a write, as on a full disk. */
  refused: [];
}

/** The two ways to write: `receive` an update, and `commit` a change. Each is whole, with its audit events. */
export class Store {
  readonly db: Database;
  readonly rulebooks: RulebookVersions;
  readonly committed = new EventEmitter<Committed>().setMaxListeners(0);
  /** Commits wait for the chain's lock one after another. All at once, they would leave no connection for a pause. */
  readonly #commitQueue = pLimit(COMMITS_AT_ONCE);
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

  /** Puts the updates that are new in the inbox, each with its `message` event. */
  async receive(entries: readonly InboxEntry[]): Promise<void> {
    const stored = await this.#transact(async (transaction) => {
      const added = await addToInbox(transaction, entries);
      if (added.length > 0) await this.#wakeLeader(transaction);
      return added;
    });
    for (const { item, event } of stored) {
      this.committed.emit('inbox', item.sender);
      this.committed.emit('event', event);
    }
  }

  /** Throws a `ConflictError`, having written nothing, if a run or an update has moved on since it was read. */
  commit(change: Change): Promise<void> {
    return this.#commitQueue(() => this.transaction((transaction) => transaction.commit(change)));
  }

  /** For a change that rests on what is read, or locked, in the same transaction. */
  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const written: Change[] = [];
    const result = await this.#transact((session) =>
      work({
        ...session,
        commit: async (change) => {
          await this.#write(session, change);
          written.push(change);
        },
      }),
    );
    const { runs, notices, events } = mergeChanges(...written);
    for (const run of runs) this.committed.emit('run', run);
    for (const { place } of notices) this.committed.emit('outbox', messageLane(place.chat));
    for (const event of events) this.committed.emit('event', event);
    return result;
  }

  async #transact<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    try {
      return await this.db.transaction(work);
    } catch (error) {
      if (isOutage(error)) this.committed.emit('refused');
      throw error;
    }
  }

  async #write(transaction: Session, change: Change): Promise<void> {
    const { handled = [], runs = [], results = [], notices = [], refresh = [], events = [] } = change;
    for (const { id, sender, remember = {} } of handled) {
      await markHandled(transaction, id);
      if (Object.keys(remember).length > 0) await amendConversation(transaction, sender, remember);
    }
    await saveRuns(transaction, runs);
    if (results.length > 0) await saveHostResults(transaction, results);
    // Before the notices: a card that this change sends is up to date, and an edit would take its buttons away.
    if (refresh.length > 0) await queueCardEdits(transaction, refresh);
    if (notices.length > 0) {
      await queueNotices(transaction, notices);
      await this.#wakeLeader(transaction);
    }
    if (events.length > 0) await appendEvents(transaction, events);
  }

  async #wakeLeader(transaction: Session): Promise<void> {
    if (!this.#leading) await transaction.query(`notify ${WORK_CHANNEL}`);
  }
}

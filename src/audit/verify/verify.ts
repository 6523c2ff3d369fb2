// The checks of the whole log, each from one snapshot: `audit verify`, the console's glance, and recording a restore.
import { UserError } from '../../lib/user-error.js';
import type { Database, Session } from '../../store/database.js';
import { lockChain } from '../../store/locks.js';
import type { Store } from '../../store/store.js';
import { readHead, type AuditProblem, type ChainLink } from '../chain.js';
import {
  listCheckpointFiles,
  type Checkpoint,
  type CheckpointFiles,
  type CheckpointSource,
} from '../checkpoints/files.js';
import { loadSigningKey, signStatement } from '../checkpoints/keys.js';
import { linkName, restoreStatement, verifyCheckpoints, type Restore } from './checkpoints.js';
import { verifyEvents } from './events.js';

export interface VerifyOptions extends CheckpointSource {
  readonly onProgress?: (events: number, total: number) => void;
}

export interface Verification {
  readonly intact: boolean;
  readonly problem?: AuditProblem;
  /** The problem is of the kind that a restore from a backup leaves. */
  readonly mayBeRestore: boolean;
  readonly events: number;
  readonly erasedTexts: number;
  readonly checkpoints: number;
  /** The newest checkpoint that the log agrees with. */
  readonly checkpoint?: Checkpoint;
  /** The events that no checkpoint protects yet. */
  readonly afterCheckpoint: number;
  readonly restores: readonly Restore[];
}

export interface ChainState {
  readonly head: ChainLink;
  /** The newest checkpoint that the log agrees with. */
  readonly checkpoint?: Checkpoint;
  readonly afterCheckpoint: number;
  /** The log agrees with the last checkpoint of every writer. True where there is none. */
  readonly matches: boolean;
  readonly problem?: AuditProblem;
}

/** Checks every event, text, request row and checkpoint, in little memory and while others write. */
export function verifyAudit(db: Database, options: VerifyOptions): Promise<Verification> {
  return inSnapshot(db, options, async (session, files, head) => {
    const walked = await verifyEvents(session, (events) => options.onProgress?.(events, head.seq));
    const { checkpoints, lastAgreed, restores, forgery, contradiction } = await verifyCheckpoints(session, files, head);
    // Causes before their effects: a cut tail also leaves request rows that no event explains.
    const problem = walked.broken ?? forgery ?? contradiction ?? walked.disagreement;
    return {
      intact: !problem,
      problem,
      mayBeRestore: problem !== undefined && problem === contradiction && !walked.disagreement,
      events: walked.events,
      erasedTexts: walked.erasedTexts,
      checkpoints,
      checkpoint: lastAgreed,
      afterCheckpoint: head.seq - (lastAgreed?.seq ?? 0),
      restores,
    };
  });
}

/** A glance, which reads no events: it sees a cut or rewritten chain, but not an edit that left the hashes alone. */
export function readChainState(db: Database, dataDir: string): Promise<ChainState> {
  return inSnapshot(db, { dataDir }, async (session, files, head) => {
    const { lastAgreed, forgery, contradiction } = await verifyCheckpoints(session, files, head, { lastOnly: true });
    const problem = forgery ?? contradiction;
    return {
      head,
      checkpoint: lastAgreed,
      afterCheckpoint: head.seq - (lastAgreed?.seq ?? 0),
      matches: !problem,
      problem,
    };
  });
}

async function inSnapshot<Result>(
  db: Database,
  source: CheckpointSource,
  read: (session: Session, files: CheckpointFiles, head: ChainLink) => Promise<Result>,
): Promise<Result> {
  const files = await listCheckpointFiles(source);
  return db.transaction(async (session) => {
    await session.query('set transaction isolation level repeatable read, read only');
    await session.query('set local jit = off');
    return read(session, files, await readHead(session));
  });
}

/** Logs, under the checkpoint key, which checkpoints a restore has lost. Returns how many. */
export async function recordRestore(
  store: Store,
  actor: string,
  reason: string,
  options: VerifyOptions,
): Promise<number> {
  const lost = await inSnapshot(store.db, options, async (session, files, head) => {
    const contradicted = new Set<string>();
    const { forgery } = await verifyCheckpoints(session, files, head, {
      onContradicted: (checkpoint) => contradicted.add(linkName(checkpoint)),
    });
    if (contradicted.size === 0 && !forgery)
      throw new UserError(
        `There is no restore to record: the log agrees with every checkpoint in ${options.checkpoints ?? options.dataDir}.`,
        1,
      );

    // A backup is a sound log that ends early. Anything else must not be signed for.
    const { broken, disagreement } = await verifyEvents(session, (events) => options.onProgress?.(events, head.seq));
    const problem = broken ?? forgery ?? disagreement;
    if (problem)
      throw new UserError(
        `Nothing was recorded, since a restore does not explain this. Event ${problem.seq}: ${problem.why}.`,
        1,
      );
    return [...contradicted];
  });

  const key = await loadSigningKey(options.dataDir);
  await store.transaction(async (transaction) => {
    await lockChain(transaction);
    const signature = signStatement(restoreStatement((await readHead(transaction)).hash, lost), key);
    await transaction.commit({ events: [{ kind: 'restore', actor, data: { lost, signature }, text: reason }] });
  });
  return lost.length;
}

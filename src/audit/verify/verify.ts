import type { Database, Session } from '../../store/database.js';
import { readHead, type AuditProblem, type Link } from '../chain.js';
import { gatherWitnesses, type CheckpointSource, type Witnesses } from '../checkpoints/files.js';
import type { Checkpoint } from '../checkpoints/line.js';
import { verifyCheckpoints } from './checkpoints.js';
import { verifyEvents } from './events.js';
import type { Restore } from './restores.js';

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
  readonly head: Link;
  /** The newest checkpoint that the log agrees with. */
  readonly checkpoint?: Checkpoint;
  readonly afterCheckpoint: number;
  /** The log agrees with the last checkpoint of every writer. True where there is none. */
  readonly matches: boolean;
  readonly problem?: AuditProblem;
}

/** Checks every event, text, request row and checkpoint, in little memory and while others write. */
export function verifyAudit(db: Database, options: VerifyOptions): Promise<Verification> {
  return inSnapshot(db, options, async (session, witnesses, head) => {
    const walked = await verifyEvents(session, (events) => options.onProgress?.(events, head.seq));
    const { checkpoints, newest, restores, forgery, contradiction } = await verifyCheckpoints(session, witnesses, head);
    // Causes before their effects: a cut tail also leaves request rows that no event explains.
    const problem = walked.broken ?? forgery ?? contradiction ?? walked.disagreement;
    return {
      intact: !problem,
      problem,
      mayBeRestore: problem !== undefined && problem === contradiction && !walked.disagreement,
      events: walked.events,
      erasedTexts: walked.erasedTexts,
      checkpoints,
      checkpoint: newest,
      afterCheckpoint: head.seq - (newest?.seq ?? 0),
      restores,
    };
  });
}

/** A glance, which reads no events: it sees a cut or rewritten chain, but not an edit that left the hashes alone. */
export function chainState(db: Database, dataDir: string): Promise<ChainState> {
  return inSnapshot(db, { dataDir }, async (session, witnesses, head) => {
    const { newest, forgery, contradiction } = await verifyCheckpoints(session, witnesses, head, { lastOnly: true });
    const problem = forgery ?? contradiction;
    return { head, checkpoint: newest, afterCheckpoint: head.seq - (newest?.seq ?? 0), matches: !problem, problem };
  });
}

export async function inSnapshot<Result>(
  db: Database,
  source: CheckpointSource,
  read: (session: Session, witnesses: Witnesses, head: Link) => Promise<Result>,
): Promise<Result> {
  const witnesses = await gatherWitnesses(source);
  return db.transaction(async (session) => {
    await session.query('set transaction isolation level repeatable read, read only');
    await session.query('set local jit = off');
    return read(session, witnesses, await readHead(session));
  });
}

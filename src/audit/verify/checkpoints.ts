// Compares the log with its checkpoints, allowing for those that a recorded restore from a backup has lost.
import type { KeyObject } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { EVENT_DATA } from '../../domain/audit/event.js';
import type { Session } from '../../store/database.js';
import { auditEvents, auditTexts } from '../../store/schema/audit.js';
import { CHAIN_START, readHashes, sha256, type AuditProblem, type ChainLink } from '../chain.js';
import { readCheckpoints, type Checkpoint, type CheckpointFiles } from '../checkpoints/files.js';
import { isSigned } from '../checkpoints/keys.js';

/** An operator's signed word that the log went back to a backup. */
export interface Restore {
  readonly seq: number;
  readonly at: Date;
  readonly actor: string;
  readonly reason: string | null;
  /** The checkpoints that went with the tail, as `linkName` gives them. */
  readonly lost: readonly string[];
}

export function linkName({ seq, hash }: ChainLink): string {
  return `${seq}:${hash}`;
}

/** It names the hash of the event before it, so a copy is worth nothing anywhere else in the chain. */
export function restoreStatement(previousHash: string, lost: readonly string[]): string {
  return `interlock-restore-1 ${previousHash} ${sha256(lost.join(' '))}`;
}

/** The genuine `restore` events. The others go to `report`. */
async function readRestores(
  session: Session,
  keys: readonly KeyObject[],
  report: (problem: AuditProblem) => void,
): Promise<Restore[]> {
  const before = alias(auditEvents, 'before');
  const { seq, at, actor, data } = auditEvents;
  const events = await session.orm
    .select({ seq, at, actor, data, reason: auditTexts.text, previous: before.hash })
    .from(auditEvents)
    .leftJoin(auditTexts, eq(auditTexts.seq, seq))
    .leftJoin(before, eq(before.seq, sql`${seq} - 1`))
    .where(eq(auditEvents.kind, 'restore'))
    .orderBy(seq);
  return events.flatMap(({ data, previous, ...event }) => {
    const { lost = [], signature = '' } = EVENT_DATA.restore.safeParse(data).data ?? {};
    if (isSigned(restoreStatement(previous ?? CHAIN_START.hash, lost), signature, keys)) return { ...event, lost };
    report({ seq: event.seq, why: 'it records a restore, but no known checkpoint key signed it' });
    return [];
  });
}

export interface CheckpointsReport {
  readonly checkpoints: number;
  /** The furthest checkpoint that the log agrees with. */
  readonly lastAgreed?: Checkpoint;
  readonly restores: readonly Restore[];
  /** A checkpoint or a restore that is not genuine. */
  readonly forgery?: AuditProblem;
  /** The log has been cut or rewritten. */
  readonly contradiction?: AuditProblem;
}

interface CheckpointOptions {
  readonly lastOnly?: boolean;
  readonly onContradicted?: (checkpoint: ChainLink) => void;
}

/** Compares the checkpoints with the stored hashes. Whether those fit their events is `verifyEvents`' question. */
export async function verifyCheckpoints(
  session: Session,
  files: CheckpointFiles,
  head: ChainLink,
  { lastOnly, onContradicted }: CheckpointOptions = {},
): Promise<CheckpointsReport> {
  let forgery: AuditProblem | undefined;
  const report = (problem: AuditProblem): void => {
    forgery ??= problem;
  };
  const restores = await readRestores(session, files.keys, report);
  const excused = new Set(restores.flatMap(({ lost }) => lost));

  let checkpoints = 0;
  let lastAgreed: Checkpoint | undefined;
  let firstWrong: Checkpoint | undefined;
  let lastWrong = 0;
  for await (const batch of readCheckpoints(files, report, lastOnly)) {
    const stored = await readHashes(session, batch);
    checkpoints += batch.length;
    for (const checkpoint of batch) {
      const { seq, hash } = checkpoint;
      if (stored.get(seq) === hash) {
        if (seq > (lastAgreed?.seq ?? 0)) lastAgreed = checkpoint;
      } else if (!excused.has(linkName(checkpoint))) {
        if (seq < (firstWrong?.seq ?? Infinity)) firstWrong = checkpoint;
        lastWrong = Math.max(lastWrong, seq);
        onContradicted?.(checkpoint);
      }
    }
  }

  const summary = { checkpoints, lastAgreed, restores, forgery };
  if (!firstWrong) return summary;
  if (firstWrong.seq > head.seq) {
    const why = `the tail is cut: the log ends at event ${head.seq}, but a checkpoint was signed at event ${lastWrong}`;
    return { ...summary, contradiction: { seq: head.seq + 1, why } };
  }
  const seq = 1 + (await lastAgreedBefore(session, files, firstWrong, lastOnly));
  const where = seq === firstWrong.seq ? `at event ${seq}` : `somewhere from event ${seq} to event ${firstWrong.seq}`;
  const why = `the chain was rewritten, or cut and then continued, ${where}: the checkpoint of event ${firstWrong.seq} has another hash`;
  return { ...summary, contradiction: { seq, why } };
}

/** A checkpoint that was signed after the contradicted one may be of the new tail, and so vouches for nothing. */
async function lastAgreedBefore(
  session: Session,
  files: CheckpointFiles,
  wrong: Checkpoint,
  lastOnly?: boolean,
): Promise<number> {
  let agreed = 0;
  for await (const batch of readCheckpoints(files, () => undefined, lastOnly)) {
    const earlier = batch.filter(({ seq, at }) => seq > agreed && seq < wrong.seq && at <= wrong.at);
    const stored = await readHashes(session, earlier);
    for (const { seq, hash } of earlier) if (stored.get(seq) === hash) agreed = Math.max(agreed, seq);
  }
  return agreed;
}

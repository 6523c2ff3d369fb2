import type { Session } from '../../store/database.js';
import { hashesAt, type AuditProblem, type Link } from '../chain.js';
import { readCheckpoints, type Witnesses } from '../checkpoints/files.js';
import type { Checkpoint } from '../checkpoints/line.js';
import { linkName, readRestores, type Restore } from './restores.js';

export interface Testimony {
  readonly checkpoints: number;
  /** The furthest checkpoint that the log agrees with. */
  readonly newest?: Checkpoint;
  readonly restores: readonly Restore[];
  /** A checkpoint or a restore that is not genuine. */
  readonly forgery?: AuditProblem;
  /** The log has been cut or rewritten. */
  readonly contradiction?: AuditProblem;
}

interface Hearing {
  readonly lastOnly?: boolean;
  readonly onContradicted?: (checkpoint: Link) => void;
}

/** Compares the checkpoints with the stored hashes. Whether those fit their events is `verifyEvents`' question. */
export async function verifyCheckpoints(
  session: Session,
  witnesses: Witnesses,
  head: Link,
  { lastOnly, onContradicted }: Hearing = {},
): Promise<Testimony> {
  let forgery: AuditProblem | undefined;
  const report = (problem: AuditProblem): void => void (forgery ??= problem);
  const restores = await readRestores(session, witnesses.keys, report);
  const excused = new Set(restores.flatMap(({ lost }) => lost));

  let checkpoints = 0;
  let newest: Checkpoint | undefined;
  let [firstWrong, lastWrong] = [Infinity, 0];
  for await (const batch of readCheckpoints(witnesses, report, lastOnly)) {
    const stored = await hashesAt(
      session,
      batch.map(({ seq }) => seq),
    );
    checkpoints += batch.length;
    for (const checkpoint of batch) {
      const { seq, hash } = checkpoint;
      if (stored.get(seq) === hash) {
        if (seq > (newest?.seq ?? 0)) newest = checkpoint;
      } else if (!excused.has(linkName(checkpoint))) {
        [firstWrong, lastWrong] = [Math.min(firstWrong, seq), Math.max(lastWrong, seq)];
        onContradicted?.(checkpoint);
      }
    }
  }

  const testimony = { checkpoints, newest, restores, forgery };
  if (lastWrong === 0) return testimony;
  if (firstWrong > head.seq) {
    const why = `the tail is cut: the log ends at event ${head.seq}, but a checkpoint was signed at event ${lastWrong}`;
    return { ...testimony, contradiction: { seq: head.seq + 1, why } };
  }
  const seq = 1 + (await lastAgreedBefore(session, witnesses, firstWrong, lastOnly));
  const where = seq === firstWrong ? `at event ${seq}` : `somewhere from event ${seq} to event ${firstWrong}`;
  const why = `the chain was rewritten, or cut and then continued, ${where}: the checkpoint of event ${firstWrong} has another hash`;
  return { ...testimony, contradiction: { seq, why } };
}

async function lastAgreedBefore(
  session: Session,
  witnesses: Witnesses,
  wrong: number,
  lastOnly?: boolean,
): Promise<number> {
  let agreed = 0;
  for await (const batch of readCheckpoints(witnesses, () => undefined, lastOnly)) {
    const earlier = batch.filter(({ seq }) => seq > agreed && seq < wrong);
    const stored = await hashesAt(
      session,
      earlier.map(({ seq }) => seq),
    );
    for (const { seq, hash } of earlier) if (stored.get(seq) === hash) agreed = Math.max(agreed, seq);
  }
  return agreed;
}

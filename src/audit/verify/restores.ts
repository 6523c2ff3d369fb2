import type { KeyObject } from 'node:crypto';
import { z } from 'zod';
import type { Session } from '../../store/database.js';
import { sha256, START, type AuditProblem, type Link } from '../chain.js';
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

const restoreData = z.object({ lost: z.array(z.string()), signature: z.string() });

export function linkName({ seq, hash }: Link): string {
  return `${seq}:${hash}`;
}

/** It names the hash of the event before it, so a copy is worth nothing anywhere else in the chain. */
export function restoreStatement(previousHash: string, lost: readonly string[]): string {
  return `interlock-restore-1 ${previousHash} ${sha256(lost.join(' '))}`;
}

/** The genuine `restore` events. The others go to `report`. */
export async function readRestores(
  session: Session,
  keys: readonly KeyObject[],
  report: (problem: AuditProblem) => void,
): Promise<Restore[]> {
  const events = await session.query<Omit<Restore, 'lost'> & { data: unknown; previous: string | null }>(
    `select e.seq::float8 as seq, e.at, e.actor, e.data, (select text from audit_texts where seq = e.seq) as reason,
       (select hash from audit_events where seq = e.seq - 1) as previous
     from audit_events e where e.kind = 'restore' order by e.seq`,
  );
  return events.flatMap(({ data, previous, ...event }) => {
    const { lost = [], signature = '' } = restoreData.safeParse(data).data ?? {};
    if (isSigned(restoreStatement(previous ?? START.hash, lost), signature, keys)) return { ...event, lost };
    report({ seq: event.seq, why: 'it records a restore, but no known checkpoint key signed it' });
    return [];
  });
}

import type { KeyObject } from 'node:crypto';
import { sha256, START, type Link } from '../chain.js';
import { isSigned, signed } from './keys.js';

export interface Checkpoint extends Link {
  readonly at: number;
  /** The SHA-256 of the line before it in its file. One signature thereby vouches for all the lines above it. */
  readonly previous: string;
  readonly line: string;
}

const LINE =
  /^interlock-checkpoint-1 ([1-9]\d{0,14}) ([\da-f]{64}) (\d{4}-\d\d-\d\dT[\d:.]{12}Z) ([\da-f]{64}) [\da-f]{128}$/;

export function signCheckpoint({ seq, hash }: Link, at: number, key: KeyObject, before?: Checkpoint): Checkpoint {
  const previous = before ? sha256(before.line) : START.hash;
  const statement = `interlock-checkpoint-1 ${seq} ${hash} ${new Date(at).toISOString()} ${previous}`;
  return { seq, hash, at, previous, line: `${statement} ${signed(statement, key)}` };
}

export function parseCheckpoint(line: string): Checkpoint | undefined {
  const [, seq, hash = '', at = '', previous = ''] = LINE.exec(line) ?? [];
  return seq === undefined ? undefined : { seq: Number(seq), hash, at: Date.parse(at), previous, line };
}

export function isGenuine({ line }: Checkpoint, keys: readonly KeyObject[]): boolean {
  const end = line.lastIndexOf(' ');
  return isSigned(line.slice(0, end), line.slice(end + 1), keys);
}

// A checkpoint is one signed line that names the chain's head. This is its format, and the reading of its files.
import type { KeyObject } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { CHAIN_START, sha256, type AuditProblem, type ChainLink } from '../chain.js';
import { isSigned, publicKeyFile, readPublicKeys, signStatement } from './keys.js';

export interface Checkpoint extends ChainLink {
  readonly at: number;
  /** The SHA-256 of the line before it in its file. One signature thereby vouches for all the lines above it. */
  readonly previous: string;
  readonly line: string;
}

const LINE =
  /^interlock-checkpoint-1 ([1-9]\d{0,14}) ([\da-f]{64}) (\d{4}-\d\d-\d\dT[\d:.]{12}Z) ([\da-f]{64}) [\da-f]{128}$/;

export function signCheckpoint({ seq, hash }: ChainLink, at: number, key: KeyObject, before?: Checkpoint): Checkpoint {
  const previous = before ? sha256(before.line) : CHAIN_START.hash;
  const statement = `interlock-checkpoint-1 ${seq} ${hash} ${new Date(at).toISOString()} ${previous}`;
  return { seq, hash, at, previous, line: `${statement} ${signStatement(statement, key)}` };
}

function parseCheckpoint(line: string): Checkpoint | undefined {
  const [, seq, hash = '', at = '', previous = ''] = LINE.exec(line) ?? [];
  return seq === undefined ? undefined : { seq: Number(seq), hash, at: Date.parse(at), previous, line };
}

function isGenuine({ line }: Checkpoint, keys: readonly KeyObject[]): boolean {
  const end = line.lastIndexOf(' ');
  return isSigned(line.slice(0, end), line.slice(end + 1), keys);
}

export interface CheckpointSource {
  readonly dataDir: string;
  /** An auditor's own folder or file of checkpoints, in place of the data folder's. */
  readonly checkpoints?: string;
  readonly publicKey?: string;
}

/** The checkpoints as they stood at one moment. Taken before the log is read, none of them is ahead of it. */
export interface CheckpointFiles {
  readonly files: readonly { readonly path: string; readonly size: number }[];
  readonly keys: readonly KeyObject[];
}

const LONGEST_LINE = 1000;

export function checkpointFolder(dataDir: string): string {
  return join(dataDir, 'checkpoints');
}

export async function listCheckpointFiles({
  dataDir,
  checkpoints,
  publicKey,
}: CheckpointSource): Promise<CheckpointFiles> {
  const folder = checkpointFolder(dataDir);
  const files = checkpoints !== undefined || existsSync(folder) ? await listFiles(checkpoints ?? folder) : [];
  const own = publicKeyFile(dataDir);
  return { files, keys: publicKey !== undefined || existsSync(own) ? await readPublicKeys(publicKey ?? own) : [] };
}

async function listFiles(path: string): Promise<CheckpointFiles['files']> {
  const found = await stat(path);
  if (!found.isDirectory()) return found.size > 0 ? [{ path, size: found.size }] : [];
  // An auditor may well keep the key beside their copies.
  const names = (await readdir(path)).filter((name) => !/^\.|\.(pub|pem)$/.test(name)).sort();
  return (await Promise.all(names.map((name) => listFiles(join(path, name))))).flat();
}

/**
 * Every checkpoint, a batch at a time, or with `lastOnly` the last few of each file. What is not genuine goes to
 * `report`, at the latest when its file ends.
 */
export async function* readCheckpoints(
  { files, keys }: CheckpointFiles,
  report: (problem: AuditProblem) => void,
  lastOnly = false,
): AsyncGenerator<readonly Checkpoint[]> {
  for (const { path, size } of files) {
    let above: Checkpoint | undefined;
    // A signature costs as much as ten events, so it is checked only on a line that the next does not vouch for.
    const settle = (next?: Checkpoint): void => {
      if (above && next?.previous !== sha256(above.line) && !isGenuine(above, keys)) {
        const why =
          keys.length > 0 ? 'has a bad signature, or that of another key' : 'has no public key to check it by';
        report({ seq: above.seq, why: `its checkpoint in ${path} ${why}` });
      }
      above = next;
    };

    for await (const lines of readLines(path, lastOnly ? Math.max(0, size - LONGEST_LINE) : 0, size)) {
      yield lines.flatMap((line) => {
        const checkpoint = parseCheckpoint(line);
        if (checkpoint) settle(checkpoint);
        else report({ seq: (above?.seq ?? 0) + 1, why: `${path} holds a line that is not a checkpoint` });
        return checkpoint ?? [];
      });
    }
    settle();
  }
}

async function* readLines(path: string, start: number, size: number): AsyncGenerator<string[]> {
  let rest = '';
  let midLine = start > 0;
  for await (const chunk of createReadStream(path, { encoding: 'utf8', start, end: size - 1 })) {
    const lines = (rest + String(chunk)).split('\n');
    rest = lines.pop()?.slice(0, LONGEST_LINE) ?? '';
    yield lines.slice(midLine ? 1 : 0).flatMap((line) => line.trim() || []);
    midLine = false;
  }
  // A line with no end is either whole, in a pasted copy, or one that a crash cut short.
  if (parseCheckpoint(rest.trim())) yield [rest.trim()];
}

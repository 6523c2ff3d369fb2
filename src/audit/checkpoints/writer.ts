import type { KeyObject } from 'node:crypto';
import { appendFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { newId } from '../../lib/digest.js';
import type { Log } from '../../lib/log.js';
import { HOUR, SECOND, type Clock } from '../../lib/time.js';
import { repeat } from '../../lib/waiting.js';
import { raiseAlert } from '../../policy/alerts.js';
import type { Session } from '../../store/database.js';
import type { Store } from '../../store/store.js';
import { CHAIN_START, chainHolds, readHead, type ChainLink } from '../chain.js';
import { checkpointFolder, signCheckpoint, type Checkpoint } from './files.js';
import { loadSigningKey, syncFolder } from './keys.js';

interface CheckpointContext {
  readonly store: Store;
  readonly dataDir: string;
  readonly now: Clock;
  readonly log: Log;
  /** Told after each try whether the head's checkpoint is on disk. */
  readonly onCheckpoint?: (written: boolean) => void;
}

/** One writer's own file. It is only ever appended to, so no later checkpoint takes the place of an earlier one. */
class CheckpointWriter {
  last: Checkpoint | undefined;
  readonly #dataDir: string;
  readonly #name: string;
  #key: KeyObject | undefined;

  constructor(dataDir: string, now: number) {
    this.#dataDir = dataDir;
    this.#name = `${new Date(now).toISOString().replace(/[-:]|\.\d+/g, '')}-${newId()}.txt`;
  }

  async append(head: ChainLink, now: number): Promise<void> {
    if (head.hash === (this.last ?? CHAIN_START).hash) return;
    this.#key ??= await loadSigningKey(this.#dataDir);
    const checkpoint = signCheckpoint(head, now, this.#key, this.last);
    const folder = checkpointFolder(this.#dataDir);
    await mkdir(folder, { recursive: true });
    await appendFile(join(folder, this.#name), `${checkpoint.line}\n`, { flush: true });
    if (!this.last) await syncFolder(folder);
    this.last = checkpoint;
  }
}

/** Signs the head once, for a command that has written. */
export async function writeCheckpoint(db: Session, dataDir: string): Promise<void> {
  await new CheckpointWriter(dataDir, Date.now()).append(await readHead(db), Date.now());
}

/** Signs the head whenever it has moved, and once more when the signal aborts. */
export async function keepCheckpoints(
  context: CheckpointContext,
  signal: AbortSignal,
  everyMs = 3 * SECOND,
): Promise<void> {
  const { store, dataDir, now, log, onCheckpoint } = context;
  const post = createHourlyPoster(context);
  let file = new CheckpointWriter(dataDir, now());

  async function signHead(): Promise<void> {
    const head = await readHead(store.db);
    const { last } = file;
    if (last && last.hash !== head.hash && !(await chainHolds(store.db, last))) {
      log.error({ seq: last.seq }, 'the audit log no longer matches its last checkpoint: run interlock audit verify');
      // The contradicted checkpoint stays the last of its file, which is where `readChainState` looks.
      file = new CheckpointWriter(dataDir, now());
    }
    await file.append(head, now()).catch((error: unknown) => {
      // Half a line may have been written, and nothing may follow it.
      file = new CheckpointWriter(dataDir, now());
      onCheckpoint?.(false);
      throw error;
    });
    onCheckpoint?.(true);
  }

  const warn = (err: unknown): void => log.warn({ err }, 'a checkpoint of the audit log failed');
  await repeat(everyMs, signal, () => signHead().then(() => post(file.last)), warn);
  await signHead().catch(warn);
}

/** A process posts only after a whole hour in the lead, so restarts and replicas never make it more often. */
function createHourlyPoster({ store, now }: CheckpointContext): (checkpoint: Checkpoint | undefined) => Promise<void> {
  let quietSince = now();
  let posted: string | undefined;
  return async (checkpoint) => {
    if (!store.leading) quietSince = now();
    if (!checkpoint || checkpoint.hash === posted || now() < quietSince + HOUR) return;
    quietSince = now();
    const { rulebook } = await store.rulebooks.current();
    const change = raiseAlert(rulebook, { kind: 'checkpoint', line: checkpoint.line }, now());
    if (!change.notices?.length) return;
    await store.commit(change);
    posted = checkpoint.hash;
  };
}

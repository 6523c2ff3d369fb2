import type { Awx } from '../awx/awx.js';
import type { Mask } from '../domain/mask.js';
import type { Log } from '../lib/log.js';
import type { Clock } from '../lib/time.js';
import type { Store } from '../store/store.js';
import type { AwxReader } from './propose/awx-reader.js';

export interface RunsContext {
  readonly store: Store;
  readonly awx: Awx;
  readonly awxReader: AwxReader;
  readonly now: Clock;
  readonly mask: Mask;
  readonly log: Log;
}

/** A person's act: who, when, and the `message` event that carried it. */
export interface Act {
  readonly by: string;
  readonly at: number;
  /** When they sent it, which after an outage is well before `at`. */
  readonly sentAt?: number;
  readonly messageSeq?: number;
}

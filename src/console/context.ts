import type { Log } from '../lib/log.js';
import type { Clock } from '../lib/time.js';
import type { VersionedRulebook } from '../store/rulebooks.js';
import type { Store } from '../store/store.js';

export interface ConsoleContext {
  readonly store: Store;
  readonly dataDir: string;
  readonly now: Clock;
  readonly log: Log;
  /** Whether browsers reach the console by HTTPS. */
  readonly secureCookies: boolean;
  /** Ends the event streams, which would otherwise hold the server open. */
  readonly signal: AbortSignal;
}

/** One request by a person who may audit now. */
export interface Viewer extends VersionedRulebook {
  readonly person: string;
  readonly now: number;
}

export interface SignedIn {
  readonly Variables: { readonly viewer: Viewer };
}

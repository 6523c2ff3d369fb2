import { writeSync } from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';

// When PostgreSQL gives up, as it does if its write-ahead log cannot be written, PGlite swallows the exception and
// calls it again for ever, without yielding to timers or signals. Nothing can be thrown out of that loop, so the
// process ends, as a server's would, and the next start recovers from the log. This relies on PGlite's internals: the
// version is pinned, and a test makes the writes fail.

const ENTRY_POINTS = ['_PostgresMainLoopOnce', '_PostgresMainLongJmp'] as const;

/** The status with which an ordinary SQL error leaves the engine. */
const SQL_ERROR = 100;

export class CrashGuard {
  readonly #place: string;
  #lastWords: string | undefined;

  constructor(place: string) {
    this.#place = place;
  }

  /** Only for the cause. This output also quotes people's text, so it never decides that there was a crash. */
  readonly onStderr = (line: string): boolean => {
    this.#lastWords = /\b(?:PANIC|FATAL): +(.*)/.exec(line)?.[1] ?? this.#lastWords;
    return false;
  };

  watch({ Module: engine }: PGlite): void {
    for (const name of ENTRY_POINTS) {
      const enter = engine[name];
      engine[name] = (): void => {
        try {
          enter();
        } catch (error) {
          if (error instanceof Object && 'status' in error && error.status === SQL_ERROR) throw error;
          writeSync(process.stderr.fd, `${this.explain(error)}\n`);
          process.exit(1);
        }
      };
    }
  }

  explain(error: unknown): string {
    const cause = this.#lastWords ?? (error instanceof Error ? error.message : 'it gave no reason');
    return `The embedded database in ${this.#place} has stopped: ${cause}. Check that disk's free space and rights, and start again.`;
  }
}

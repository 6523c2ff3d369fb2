/** A run or an update has moved on since it was read. Nothing of the change was written. */
export class ConflictError extends Error {}

const DEADLOCK = '40P01';
const CONFLICT_TRIES = 25;

/** Drizzle wraps the driver's error. */
export function sqlState(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'severity' in error && 'code' in error ? String(error.code) : sqlState(error.cause);
}

/** The server said that it cannot serve just now: it is stopping, full, read-only, or short of time or locks. */
export function isOutage(error: unknown): boolean {
  return /^(08|25|28|3D|53|55|57|58)/.test(sqlState(error) ?? '');
}

export function isConflict(error: unknown): boolean {
  return error instanceof ConflictError || sqlState(error) === DEADLOCK;
}

/** Runs a read, decide and commit step again whenever somebody else got there first. */
export async function retryOnConflict<Result>(step: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await step();
    } catch (error) {
      if (!isConflict(error) || tries === CONFLICT_TRIES) throw error;
    }
  }
}

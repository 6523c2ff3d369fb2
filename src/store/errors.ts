import { UserError } from '../lib/user-error.js';

/** A run or an update has moved on since it was read. Nothing of the change was written. */
export class ConflictError extends Error {}

const DEADLOCK = '40P01';
const NETWORK_CODE = /^E(CONN\w+|HOST\w+|NET\w+|TIMEDOUT|PIPE|NOTFOUND|AI_AGAIN|ADDRNOTAVAIL|NOENT)$/;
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

/** Nobody answered, or the server is starting or full. A wrong certificate, password or right will not mend itself. */
export function mayPass(error: unknown): boolean {
  const state = sqlState(error);
  if (state !== undefined) return /^(08|53|57)/.test(state);
  if (!(error instanceof Error) || error instanceof UserError) return false;
  // A missing socket may yet appear; a missing certificate file will not.
  const code = 'code' in error && !('syscall' in error && error.syscall === 'open') ? String(error.code) : '';
  // The driver gives no code for its own time-outs, nor for a connection that was closed.
  return NETWORK_CODE.test(code) || /timeout|terminated|not queryable/i.test(error.message) || mayPass(error.cause);
}

/** The connection is read-only, or its role lacks a right. */
export function refusesWrites(error: unknown): boolean {
  return ['25006', '42501'].includes(sqlState(error) ?? '');
}

/** A table or a column that the query names is not there. */
export function lacksSchema(error: unknown): boolean {
  return ['42P01', '42703'].includes(sqlState(error) ?? '');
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

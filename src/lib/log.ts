import type { Logger } from 'pino';

/** Pass errors as `{ err }`: the logger keeps a few safe fields of them, since client errors carry our tokens. */
export type Log = Pick<Logger, 'debug' | 'info' | 'warn' | 'error'>;

import { pino, type DestinationStream, type LevelWithSilent, type Logger } from 'pino';
import type { Mask } from '../domain/mask.js';
import { safeError } from './fault.js';

/** JSON lines on stdout, or on `destination`. Each is masked as it leaves, whoever wrote it. */
export function createLog(level: LevelWithSilent, mask: Mask, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: safeError, error: safeError },
      hooks: {
        // Given no message, pino would take the error's own, past the serializer.
        logMethod(args, write) {
          const [first] = args;
          write.apply(this, args.length === 1 && typeof first === 'object' ? [first, ''] : args);
        },
        streamWrite: (line) => `${JSON.stringify(maskJson(JSON.parse(line), mask))}\n`,
      },
    },
    // Buffered, and flushed at exit: no answer waits for a log collector.
    destination ?? pino.destination({ sync: false }),
  );
}

/** Masks each string apart: masking the line as text could take a quote with it. */
function maskJson(value: unknown, mask: Mask, key = ''): unknown {
  if (typeof value === 'string') {
    const probe = `${key}=value`;
    return mask(probe) === probe ? mask(value) : '[masked]';
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => maskJson(item, mask, key));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [mask(name), maskJson(item, mask, name)]));
}

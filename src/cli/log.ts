import { pino, type DestinationStream, type LevelWithSilent, type Logger } from 'pino';
import type { Mask } from '../domain/mask.js';
import { safeError } from './fault.js';

const REMEMBERED = 1000;
const LONGEST_REMEMBERED = 40;

/** JSON lines on stdout, or on `destination`. Each is masked as it leaves, whoever wrote it. */
export function createLog(level: LevelWithSilent, mask: Mask, destination?: DestinationStream): Logger {
  const maskString = remembering(mask);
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
        streamWrite: (line) => `${JSON.stringify(maskJson(JSON.parse(line), maskString))}\n`,
      },
    },
    // Buffered, and flushed at exit: no answer waits for a log collector.
    destination ?? pino.destination({ sync: false }),
  );
}

/** Lines repeat the same few keys and words, and masking is most of what a line costs. */
function remembering(mask: Mask): Mask {
  const clean = new Set<string>();
  return (text) => {
    if (clean.has(text)) return text;
    const masked = mask(text);
    if (clean.size >= REMEMBERED) clean.clear();
    if (masked === text && text.length <= LONGEST_REMEMBERED) clean.add(text);
    return masked;
  };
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

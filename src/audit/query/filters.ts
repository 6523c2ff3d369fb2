import { z } from 'zod';
import { verdictSchema } from '../../domain/audit/event.js';
import { runStateSchema } from '../../domain/run/run.js';
import { DAY, HOUR, MINUTE } from '../../lib/time.js';
import { readInstant } from '../../rulebook/calendar.js';

export const VERDICTS = verdictSchema.options;
export const OUTCOMES = runStateSchema.options;

const LONGEST = 200;
const UNITS: Readonly<Record<string, number>> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** `7d` before now, or a date or time, in UTC unless it has an offset. NaN for anything else. */
export function parseTime(text: string, now: number): number {
  const [, count, unit = ''] = /^(\d{1,5})([mhdw])$/i.exec(text) ?? [];
  const unitMs = UNITS[unit.toLowerCase()];
  return Math.max(0, unitMs ? now - Number(count) * unitMs : (readInstant(text, 'UTC') ?? NaN));
}

/** A bare date includes its whole day. */
export function parseEndTime(text: string, now: number): number {
  return parseTime(text, now) + (/^\d{4}-\d\d-\d\d$/.test(text) ? DAY : 0);
}

const words = z
  .string()
  .max(LONGEST, `may be at most ${LONGEST} characters long`)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'may not hold control characters');
const time = words.refine(
  (text) => !Number.isNaN(parseTime(text, 0)),
  'must be an age such as 7d, 12h or 30m, or a date such as 2027-03-01 or 2027-03-01T09:00Z',
);
const count = z
  .string()
  .regex(/^[1-9]\d{0,14}$/, 'must be a whole number above 0')
  .transform(Number);

/** A form sends its empty fields too. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return z
    .preprocess((given) => (typeof given === 'string' ? given.trim() || undefined : given), schema.optional())
    .optional();
}

/** The filters of `audit list` and of the console's address, from strings. */
export const requestFilters = z.object({
  person: optional(words),
  playbook: optional(words),
  environment: optional(words),
  host: optional(words.regex(/^[^\s,]+$/, 'must be the name of one host')),
  verdict: optional(z.enum(VERDICTS, `must be one of ${VERDICTS.join(', ')}`)),
  reason: optional(words),
  outcome: optional(z.enum(OUTCOMES, `must be one of ${OUTCOMES.join(', ')}`)),
  job: optional(count),
  ticket: optional(words),
  since: optional(time),
  until: optional(time),
  text: optional(words),
  /** The id of the last request of the page before. */
  before: optional(words),
  limit: optional(count),
});

export type RequestFilters = z.output<typeof requestFilters>;

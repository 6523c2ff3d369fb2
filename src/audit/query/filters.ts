import { DateTime } from 'luxon';
import { z } from 'zod';
import { verdictSchema } from '../../domain/audit/event.js';
import { runStateSchema } from '../../domain/run/run.js';
import { DAY, HOUR, MINUTE } from '../../lib/time.js';
import { readInstant } from '../../rulebook/calendar.js';

export const VERDICTS = verdictSchema.options;
export const OUTCOMES = runStateSchema.options;

/** `command`: a command, a press or a program's call that was refused. `pause`: a pause or a resume. */
export const ENTRY_KINDS = ['request', 'command', 'pause'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

const LONGEST = 200;
const UNITS: Readonly<Record<string, number>> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** `7d` before now, or a date or time, in this zone unless it has an offset. NaN for anything else. */
export function parseTime(text: string, now: number, zone = 'UTC'): number {
  const [, count, unit = ''] = /^(\d{1,5})([mhdw])$/i.exec(text) ?? [];
  const unitMs = UNITS[unit.toLowerCase()];
  return Math.max(0, unitMs ? now - Number(count) * unitMs : (readInstant(text, zone) ?? NaN));
}

/** A bare date includes its whole day, which is not 24 hours when the clocks change. */
export function parseEndTime(text: string, now: number, zone = 'UTC'): number {
  const at = parseTime(text, now, zone);
  return /^\d{4}-\d\d-\d\d$/.test(text) ? DateTime.fromMillis(at, { zone }).plus({ days: 1 }).toMillis() : at;
}

/** The id in `telegram:1000`, as the lists name a stranger, or in `1000`. */
export function telegramIdIn(person: string): number | undefined {
  const [, id] = /^(?:telegram: ?)?(\d{1,15})$/i.exec(person) ?? [];
  return id === undefined ? undefined : Number(id);
}

/** The lists show some values under other words, and people type what they see. */
const SHOWN_AS = new Map([
  ['refused', 'denied'],
  ['cancelled', 'canceled'],
]);

function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  return z
    .string()
    .toLowerCase()
    .transform((typed) => SHOWN_AS.get(typed) ?? typed.replaceAll(' ', '_'))
    .pipe(z.enum(values, `must be one of ${values.join(', ')}`));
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
  approver: optional(words),
  playbook: optional(words),
  environment: optional(words),
  host: optional(words.regex(/^[^\s,]+$/, 'must be the name of one host')),
  verdict: optional(oneOf(VERDICTS)),
  reason: optional(words),
  outcome: optional(oneOf(OUTCOMES)),
  job: optional(count),
  ticket: optional(words),
  since: optional(time),
  until: optional(time),
  text: optional(words),
  kind: optional(oneOf(ENTRY_KINDS)),
  finding: optional(words),
  /** The id of the last request of the page before. */
  before: optional(words),
  limit: optional(count),
});

export type RequestFilters = z.output<typeof requestFilters>;

/** The filters, with what their caller knows. */
export interface Search extends Omit<RequestFilters, 'finding'> {
  /** The zone of a date that names none: the one in which the results will be shown. UTC by default. */
  zone?: string;
  /** Only these requests, such as a finding's. */
  among?: readonly string[];
  withoutPauses?: boolean;
}

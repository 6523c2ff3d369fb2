// Every scalar reaches these schemas as its text. `meta` tells an editor, which sees YAML's types, what else fits.
import { z } from 'zod';
import { DAY, HOUR, MINUTE } from '../../lib/time.js';
import { isInert, readBoolean } from '../value.js';
import { strictMap } from './shape.js';

const ANY_SCALAR = { type: ['string', 'number', 'boolean'] };
const INERT = 'may not hold Jinja ({{, {% or {#), line breaks, or control or invisible characters';
const UNITS: Partial<Record<string, number>> = { m: MINUTE, h: HOUR, d: DAY };
const DURATION = /^([1-9]\d{0,4}) ?(m|min|minutes?|h|hours?|d|days?)$/;
const RATE = /^([1-9]\d{0,5}) ?\/ ?([1-9]\d{0,2})? ?(m|min|minutes?|h|hours?|d|days?)$/;

/** Text that `read` turns into a value, or refuses with undefined. */
function customScalar<T>(read: (text: string) => T | undefined, message: string): z.ZodType<T, string> {
  return z.string().transform((input, context) => {
    const value = read(input);
    if (value === undefined) context.issues.push({ code: 'custom', message, input });
    // With an issue raised, zod drops the value.
    return value as T;
  });
}

export const anyText = z.string().meta(ANY_SCALAR);

export const text = z
  .string()
  .regex(/\S/, 'may not be empty')
  .max(1000, 'may be at most 1,000 characters long')
  .refine(isInert, INERT)
  .meta(ANY_SCALAR);

/** YAML's folded and literal blocks are welcome in prose, and become one line. Pasted invisible marks are dropped. */
export const proseText = z
  .string()
  .overwrite((value) =>
    value
      .normalize()
      .replace(/\p{Cf}/gu, '')
      .replace(/\s+/g, ' ')
      .trim(),
  )
  .pipe(text)
  .meta(ANY_SCALAR);

/** Ansible's argument specs also write a description as a list of paragraphs. */
const paragraphs = z
  .array(proseText)
  .min(1, 'may not be empty')
  .transform((items) => items.join(' '));

export const localizedProse = z.union([
  proseText,
  paragraphs,
  strictMap({ en: proseText.optional(), ru: proseText.optional() }),
]);

export const names = z.array(text);

export const phrases = z.array(proseText).nullish();

export const label = text.max(100, 'may be at most 100 characters long');

/** What people type in chat as one word. */
export const word = label.refine(
  (value) => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(value),
  'may hold only letters, digits, "_", "-" and "."',
);

const isNotAll = (value: string): boolean => value.trim().toLowerCase() !== 'all';

export const group = text
  .regex(/^[^*?:,!&~[\]]*$/, 'must name one AWX group, not a pattern')
  .refine(isNotAll, 'may not be "all", which is every host. Name a narrower group');

export const host = text
  .regex(/^\w[\w.-]*$/, 'must hold plain host names, not patterns')
  .refine((value) => isNotAll(value) && value !== 'ungrouped', 'must hold host names, not "all" or "ungrouped"');

export const flag = customScalar(readBoolean, 'must be true or false').meta({ type: ['boolean', 'string'] });

export const decimal = customScalar(
  (value) => (/^-?\d{1,15}(\.\d{1,15})?$/.test(value) ? Number(value) : undefined),
  'must be a number, such as 10 or 0.5',
).meta({ type: ['number', 'string'] });

export function wholeNumber(min: number, max: number, message: string): z.ZodType<number, string> {
  const read = (value: string): number | undefined =>
    /^-?\d{1,16}$/.test(value) && Number(value) >= min && Number(value) <= max ? Number(value) : undefined;
  return customScalar(read, message).meta({ type: ['integer', 'string'] });
}

/** In milliseconds. */
export const duration = customScalar((value) => {
  const [, count, unit = ''] = DURATION.exec(value) ?? [];
  const unitMs = UNITS[unit.charAt(0)];
  return unitMs === undefined ? undefined : Number(count) * unitMs;
}, 'must be like 30d, 12h or 90m');

/** Null for `none`. */
export const rateLimit = customScalar((value) => {
  if (value === 'none') return null;
  const [, limit, count = '1', unit = ''] = RATE.exec(value) ?? [];
  const unitMs = UNITS[unit.charAt(0)];
  return unitMs === undefined ? undefined : { limit: Number(limit), windowMs: Number(count) * unitMs };
}, 'must be like 3/hour, 20/day or 5/10m, or none');

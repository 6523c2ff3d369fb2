// Other tools' files are read loosely: a field of the wrong shape counts as absent, and the draft says what it lacks.
import { z } from 'zod';
import { readBoolean } from '../../rulebook/value.js';

export type Fields = Readonly<Record<string, unknown>>;

export function isMap(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const asMap = (value: unknown): Fields => (isMap(value) ? value : {});

export function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

export const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** Empty counts as absent, as it does in AWX. */
export const maybeText = maybe(scalar.refine((given) => given.trim() !== ''));

export const maybeFlag = maybe(scalar.transform(readBoolean));

export const maybeNumber = maybe(scalar.refine((given) => /^-?\d{1,15}(\.\d{1,6})?$/.test(given)).transform(Number));

/** `awx export` names a thing with a map, and config as code with a string. */
export const maybeReference = maybe(z.union([z.string(), z.object({ name: scalar }).transform(({ name }) => name)]));

/** Of several paragraphs, the first that is a sentence: a role may open with a label such as `I(Advanced)`. */
export const maybeProse = maybe(
  z.union([scalar, z.array(scalar).transform((parts) => parts.find((part) => part.includes(' ')) ?? parts[0])]),
);

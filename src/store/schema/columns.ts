import { bigint, customType } from 'drizzle-orm/pg-core';
import type { z } from 'zod';

/** A `bigint` that is read as a number: an id, or a time in milliseconds since the epoch. */
export function bigintNumber(name = ''): ReturnType<typeof bigint<string, 'number'>> {
  return bigint(name, { mode: 'number' });
}

type JsonColumn<Value> = ReturnType<ReturnType<typeof customType<{ data: Value; driverData: unknown }>>>;

/** JSON that is parsed when it is read, and also when it is written, so that no row is stored that could not be read. */
export function parsedJson<Value>(schema: z.ZodType<Value>, type: 'jsonb' | 'json' = 'jsonb'): JsonColumn<Value> {
  const stringify = type === 'jsonb' ? toJsonb : JSON.stringify;
  return customType<{ data: Value; driverData: unknown }>({
    dataType: () => type,
    toDriver: (value) => stringify(schema.parse(value)),
    fromDriver: (stored) => schema.parse(stored),
  })('');
}

/** JSON that jsonb takes: it refuses a NUL and half a surrogate pair, and one such value must not block a queue. */
export function toJsonb(value: unknown): string {
  return JSON.stringify(value).replace(/\\\\|\\u(?:0000|d[89a-f]..)/g, (found) =>
    found === '\\\\' ? found : '\ufffd',
  );
}

// Shorthands for the types that are stored as JSON, each of which is written once, as its zod schema.
import { z } from 'zod';

export type Parsed<Schema extends z.ZodType> = Readonly<z.output<Schema>>;

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

export const jsonObject: z.ZodType<Readonly<Record<string, Json>>> = z.record(z.string(), z.json());

export function listOf<Item extends z.ZodType>(item: Item): z.ZodReadonly<z.ZodArray<Item>> {
  return z.array(item).readonly();
}

export const strings = listOf(z.string());

/** A member of a union that is told apart by its `kind`. */
export function ofKind<const Kind extends string, Fields extends z.ZodRawShape>(
  kind: Kind,
  fields: Fields,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Fields> {
  return z.object({ kind: z.literal(kind), ...fields });
}

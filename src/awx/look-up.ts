import { z } from 'zod';
import type { Found } from '../domain/run/awx-facts.js';

export const namedRow = z.object({
  id: z.int(),
  name: z.string(),
  summary_fields: z.object({ organization: z.object({ name: z.string() }).nullish() }).optional(),
});
type NamedRow = z.infer<typeof namedRow>;

/** Names are unique only within an organization. */
export function pickByName<Row extends NamedRow>(
  rows: readonly Row[],
  name: string,
  organization?: string,
): Found<Row> {
  const [row, rival] = rows.filter(
    (each) => each.name === name && (!organization || each.summary_fields?.organization?.name === organization),
  );
  return rival ? 'ambiguous' : (row ?? 'missing');
}

/**
 * Finds a row by name and reads more by its id, in one round trip: the id that the name had last time is read
 * meanwhile, and that read is thrown away unless the name still has it. Only ids are remembered.
 */
export function createLookUp<Row extends NamedRow, Details>(
  find: (name: string) => Promise<Found<Row>>,
  read: (id: number) => Promise<Details>,
): (name: string) => Promise<Found<{ row: Row; details: Details }>> {
  const ids = new Map<string, number>();
  return async (name) => {
    const guess = ids.get(name);
    const finding = find(name);
    const early = guess === undefined ? undefined : read(guess);
    // A wrong guess may fail with nobody waiting for it.
    early?.catch(() => undefined);

    const row = await finding;
    if (typeof row === 'string') {
      ids.delete(name);
      return row;
    }
    ids.set(name, row.id);
    return { row, details: await (early && row.id === guess ? early : read(row.id)) };
  };
}

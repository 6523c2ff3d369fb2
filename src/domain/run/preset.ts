import { z } from 'zod';
import { listOf, type Parsed } from '../../lib/schema.js';

const presetSchema = z.object({
  /** A field of the template, a default of its survey, or one of its own variables. */
  from: z.enum(['setting', 'survey', 'variable']),
  name: z.string(),
  /** Absent where it may be a secret of no recognisable shape. */
  value: z.string().optional(),
});
/** Something that a template brings to a run, unless the launch sets it. */
export type Preset = Parsed<typeof presetSchema>;

export const presetsSchema = listOf(presetSchema);

/** The only kind of value that cannot be a secret. */
export function isSwitch(value: string): boolean {
  return /^(true|false|yes|no|on|off)$/i.test(value);
}

export function withoutFreeText(presets: readonly Preset[]): Preset[] {
  return presets.map(({ from, name, value = '' }) => ({ from, name, ...(isSwitch(value) && { value }) }));
}

/** As the audit log keeps them, one a line. */
export function presetsText(presets: readonly Preset[]): string | undefined {
  const lines = presets.map(
    ({ from, name, value }) => `${from} ${name}${value === undefined ? '' : `=${JSON.stringify(value)}`}`,
  );
  return lines.length > 0 ? lines.join('\n') : undefined;
}

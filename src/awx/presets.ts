import { isSwitch, type Preset } from '../domain/run/preset.js';
import type { Json } from '../lib/schema.js';
import type { Survey } from './survey.js';

/** The fields that choose which code runs, where, and how. Blank or off, they change nothing. */
const SETTINGS = ['limit', 'job_tags', 'skip_tags', 'start_at_task', 'scm_branch', 'become_enabled', 'force_handlers'];

/** All that a launch which sets nothing would get. A survey's default wins over a variable of the same name. */
export function readPresets(
  fields: Readonly<Record<string, unknown>>,
  ownVars: Readonly<Record<string, Json>> | undefined,
  { defaults }: Survey,
): Preset[] {
  const settings = SETTINGS.flatMap((name): Preset[] => {
    const value = fields[name];
    return value === true || (typeof value === 'string' && value !== '')
      ? [{ from: 'setting', name, value: String(value) }]
      : [];
  });
  const answers = [...defaults].map(([name, value]): Preset => ({
    from: 'survey',
    name,
    value: value === undefined ? undefined : textOf(value),
  }));
  const variables = Object.entries(ownVars ?? {})
    .filter(([name]) => !defaults.has(name))
    .map(([name, value]): Preset => ({
      from: 'variable',
      name,
      value: isSwitch(textOf(value)) ? textOf(value) : undefined,
    }));
  // Variables that cannot be read here still apply.
  const unread: Preset[] = ownVars ? [] : [{ from: 'variable', name: '*' }];
  return [...settings, ...answers, ...variables, ...unread];
}

function textOf(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

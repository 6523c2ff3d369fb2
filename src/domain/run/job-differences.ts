import { digest } from '../../lib/digest.js';
import { LAUNCH_FIELDS } from '../request/refusal.js';
import type { Job } from './job.js';
import type { LaunchBody } from './plan.js';

/** Names what a job does otherwise than its launch asked. The template's own further variables are no difference. */
export function differingFields(body: LaunchBody, { settings }: Job): string[] {
  const fields = LAUNCH_FIELDS.filter(
    (field) =>
      body[field] !== undefined &&
      body[field] !== settings[field] &&
      // AWX leaves a job's branch blank when the one asked for is its project's own.
      !(field === 'scm_branch' && settings[field] === ''),
  );
  const vars = Object.entries(body.extra_vars ?? {})
    .filter(([name, value]) => digest(value) !== digest(settings.extra_vars[name]))
    .map(([name]) => `extra_vars.${name}`);
  return [...fields, ...vars];
}

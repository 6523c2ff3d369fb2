import { requestFilters, type RequestFilters } from '../audit/query/filters.js';
import { UserError } from '../lib/user-error.js';

export function readFilters(given: unknown): RequestFilters {
  const parsed = requestFilters.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new UserError(parsed.error.issues.map(({ path, message }) => `--${path.join('.')} ${message}.`).join('\n'));
}

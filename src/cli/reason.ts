import { LIMITS } from '../domain/limits.js';
import { UserError } from '../lib/user-error.js';
import { maskOf, type Settings } from './settings.js';

/** The text of `--reason`, fit for the audit log. */
export function loggableReason(text: string, settings: Settings): string {
  const reason = text.trim();
  if (reason === '' || text.length > LIMITS.messageLength)
    throw new UserError(`--reason takes 1 to ${LIMITS.messageLength} characters. Nothing has changed.`);
  return maskOf(settings)(reason);
}

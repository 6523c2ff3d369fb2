import { LIMITS } from '../domain/limits.js';
import { createMask, type Mask } from '../domain/mask.js';
import { UserError } from '../domain/user-error.js';
import { secretsOf, type Settings } from './settings.js';

export function maskOf(settings: Settings): Mask {
  return createMask(secretsOf(settings));
}

/** The text of `--reason`, fit for the audit log. */
export function loggableReason(text: string, settings: Settings): string {
  const reason = text.trim();
  if (reason === '' || reason.length > LIMITS.messageLength)
    throw new UserError(`--reason takes 1 to ${LIMITS.messageLength} characters. Nothing has changed.`);
  return maskOf(settings)(reason);
}

import { LIMITS } from '../limits.js';

/** What keeps a text from being read at all. An emoji is one character, and tabs and line breaks are no fault. */
export function findTextFault(text: string): 'too_long' | 'control_characters' | undefined {
  if (text.length > LIMITS.messageLength && Array.from(text).length > LIMITS.messageLength) return 'too_long';
  return /[^\P{Cc}\t\n\r]/u.test(text) ? 'control_characters' : undefined;
}

/** A request's own words, without the `/run` that may stand before them. */
export function withoutRunCommand(text: string): string {
  return text.replace(/^\s*\/run(@\w+)?\s/, '');
}

import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';

export const languageSchema = z.enum(['ru', 'en']);
export type Language = Parsed<typeof languageSchema>;

export const localizedSchema = z.record(languageSchema, z.string());
export type Localized = Parsed<typeof localizedSchema>;

/** Russian requests are full of Latin names, so any Cyrillic decides. A command or a number decides nothing. */
export function languageOf(text: string): Language | undefined {
  if (/\p{Script=Cyrillic}/u.test(text)) return 'ru';
  return /\p{L}/u.test(text) ? 'en' : undefined;
}

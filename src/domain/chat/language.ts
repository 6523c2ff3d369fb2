export type Language = 'ru' | 'en';

export type Localized = Readonly<Record<Language, string>>;

/** Russian requests are full of Latin names, so any Cyrillic decides. A command or a number decides nothing. */
export function languageOf(text: string): Language | undefined {
  if (/\p{Script=Cyrillic}/u.test(text)) return 'ru';
  return /\p{L}/u.test(text) ? 'en' : undefined;
}

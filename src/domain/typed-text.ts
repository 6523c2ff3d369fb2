/** Tabs and line breaks do not count. */
export function hasControlCharacters(text: string): boolean {
  return /[^\P{Cc}\t\n\r]/u.test(text);
}

/** A request's own words, without the `/run` that may stand before them. */
export function withoutRunCommand(text: string): string {
  return text.replace(/^\s*\/run(@\w+)?\s/, '');
}

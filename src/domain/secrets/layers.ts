// Ansible prints strings inside strings. Secrets are sought in each layer of escapes, and masked where they were written.

export const MASKED = '[masked]';

export type Span = readonly [start: number, end: number];
/** Says where a text holds secrets, in linear time. */
export type Finder = (text: string) => Span[];

const MOST_LAYERS = 4;

/**
 * JSON's and Python's escapes, the shell's quote, YAML's folded line and doubled quote (but not its empty string), and
 * the sign before a line of a diff.
 */
const ESCAPE =
  /\\(?:u[\da-f]{4}|\r?\n *|[nrt"'\\/ ])|'"'"'|(?<![\s=])''|''(?![\s,\]}"]|$)|(?<=\n)(?:\+(?!\+)|-(?=\w| {2}))/g;
const CONTROLS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '\n': '', '\r': '' };

function unescape(escape: string): string {
  if (escape.startsWith("'")) return "'";
  if (escape.length === 1) return ' ';
  const letter = escape.charAt(1);
  return letter === 'u' ? String.fromCharCode(parseInt(escape.slice(2), 16)) : (CONTROLS[letter] ?? letter);
}

function findInLayers(text: string, finders: readonly Finder[], layersLeft: number): Span[] {
  const spans = finders.flatMap((find) => find(text));
  const inner = layersLeft > 0 ? text.replace(ESCAPE, unescape) : text;
  if (inner === text) return spans;

  /** Where each character of the inner text was written. */
  const places: number[] = [];
  let at = 0;
  for (const { 0: escape, index } of text.matchAll(ESCAPE)) {
    while (at < index) places.push(at++);
    if (unescape(escape) !== '') places.push(index);
    at += escape.length;
  }
  while (at < text.length) places.push(at++);
  const place = (index: number): number => places[index] ?? text.length;
  return spans.concat(findInLayers(inner, finders, layersLeft - 1).map(([start, end]) => [place(start), place(end)]));
}

/** Every finder sees the whole text, so that masking one secret cannot take away the label of the next. */
export function maskFound(text: string, finders: readonly Finder[]): string {
  let masked = '';
  let at = 0;
  for (const [start, end] of findInLayers(text, finders, MOST_LAYERS).sort(([a], [b]) => a - b)) {
    if (end <= start) continue;
    if (start >= at) masked += text.slice(at, start) + MASKED;
    at = Math.max(at, end);
  }
  return masked + text.slice(at);
}

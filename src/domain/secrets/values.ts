// How far a value reaches in JSON, YAML, Python's repr and the shell. One that was cut short reaches as far as it can.
import type { Span } from './layers.js';

/** YAML folds a long string onto indented lines. */
const IN_QUOTES: Readonly<Record<string, RegExp>> = {
  '"': /(?:[^"\\\n]|\\[^]|\n(?=[ \r\n]))*/y,
  "'": /(?:[^'\\\n]|\\[^]|''|\n(?=[ \r\n]))*/y,
  '«': /[^»\n]*/y,
  '“': /[^”\n]*/y,
};

/** Up to a space, or to the end of the string or escaped line that holds it. */
export const BARE_WORD = String.raw`\[masked\](?=[,\]})])|(?:(?!\\{0,15}["'][,\]})]{0,9}(?:\s|$)|(?<!\\)\\n)\S)+`;
const WORD = new RegExp(BARE_WORD, 'y');
const ESCAPED_QUOTE = /\\+["']/y;
/** A string of Python's inside one of YAML's. */
const IN_DOUBLED_QUOTES = /''(?![\s,\]}"])(?:[^'\\\n]|\\''|\\.|\n(?= ))+/y;
const BRACKET_OR_QUOTE = /[[\]{}"']|\n(?![ \r\n])/g;

/** Where a sticky pattern's match ends; `at` if it has none. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** From `at` to the quote that closes it. */
export function restOfString(text: string, at: number, quote: string): Span | undefined {
  const pattern = IN_QUOTES[quote];
  return pattern && [at, endOf(pattern, text, at)];
}

/** A string's content, a list or a map, or else a word. */
export function inlineValue(text: string, at: number): Span {
  // It is read in the layer where its quotes are plain.
  if (endOf(ESCAPED_QUOTE, text, at) > at) return [at, at];
  const first = text.charAt(at);
  const doubled = endOf(IN_DOUBLED_QUOTES, text, at);
  if (doubled > at) return [at + 2, doubled];
  if (first === '[' || first === '{') return [at, endOfCollection(text, at)];
  return restOfString(text, at + 1, first) ?? [at, endOf(WORD, text, at)];
}

function endOfCollection(text: string, start: number): number {
  let depth = 0;
  for (let at = start; ;) {
    BRACKET_OR_QUOTE.lastIndex = at;
    const found = BRACKET_OR_QUOTE.exec(text);
    if (!found || found[0] === '\n') return found?.index ?? text.length;
    const { 0: mark, index } = found;
    const string = text[index - 1] === '\\' ? undefined : restOfString(text, index + 1, mark);
    at = (string?.[1] ?? index) + 1;
    if ('[{'.includes(mark)) depth += 1;
    if (']}'.includes(mark) && --depth === 0) return at;
  }
}

const LINE = /[^\r\n]*/y;
const NEXT_LINE = /(?:\r?\n *)+/y;

/** A YAML value: the rest of its line, and the lines that are deeper than its key or its dash, at `column`. */
export function blockValue(text: string, at: number, column: number): Span {
  if (/["'[{]/.test(text.charAt(at))) return inlineValue(text, at);
  let end = endOf(LINE, text, at);
  // A key's list is no deeper than the key.
  const mayBeList = end === at;
  let start = at;
  for (let next = endOf(NEXT_LINE, text, end); next > end; next = endOf(NEXT_LINE, text, end)) {
    const indent = next - text.lastIndexOf('\n', next - 1) - 1;
    if (indent <= column && !(mayBeList && indent === column && text.startsWith('- ', next))) break;
    if (start === end) start = next;
    end = endOf(LINE, text, next);
  }
  return [start, end];
}

/** The indent and dashes before `at`, if its line has nothing else there. */
export function leadOf(text: string, at: number): string | undefined {
  const pattern = /(?<=(?:^|\n)( {0,200}(?:- ){0,5}))/y;
  pattern.lastIndex = at;
  return pattern.exec(text)?.[1];
}

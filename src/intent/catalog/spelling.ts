// What a writer may have meant to type. It only ever feeds buttons.
import leven from 'leven';
import { fold } from '../language/tokens.js';
import type { Word } from '../language/words.js';

const LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const CYRILLIC = 'йцукенгшщзхъфывапролджэячсмитьбюё';
const MOST_CORRECTIONS = 4;

/** The text with its unknown words corrected to known ones, and with them typed in the other keyboard layout. */
export function respellings(known: readonly string[], text: string, unknown: readonly Word[]): string[] {
  const strange = unknown.filter(({ folded }) => !/^\d/.test(folded));
  const isStrange = (chunk: string): boolean => strange.some(({ text: word }) => chunk.includes(word));
  const chunks = text.split(/\s+/);
  const relaid = chunks.map((chunk) => (isStrange(chunk) ? inOtherLayout(chunk) : chunk));
  const corrections = new Map(
    strange.slice(0, MOST_CORRECTIONS).map((word) => [word.text, nearestWord(known, word.folded)]),
  );
  const corrected = chunks.map((chunk) => chunk.replace(/[\p{L}\d_-]+/gu, (word) => corrections.get(word) ?? word));
  return [corrected, relaid].map((words) => words.join(' ')).filter((other) => other !== chunks.join(' '));
}

function inOtherLayout(chunk: string): string {
  const [from, to] = /[а-яё]/i.test(chunk) ? [CYRILLIC, LATIN] : [LATIN, CYRILLIC];
  return /\d/.test(chunk) && from === LATIN
    ? chunk
    : chunk.toLowerCase().replace(/./g, (letter) => to[from.indexOf(letter)] ?? letter);
}

function nearestWord(vocabulary: readonly string[], word: string): string | undefined {
  const relaid = fold(inOtherLayout(word));
  if (vocabulary.includes(relaid)) return relaid;

  const letters = (text: string): string => text.split('').sort().join('');
  let [best, least]: [string | undefined, number] = [undefined, word.length > 5 ? 3 : word.length > 2 ? 2 : 0];
  for (const known of vocabulary) {
    if (Math.abs(known.length - word.length) >= least || !word.slice(0, 2).includes(known.charAt(0))) continue;
    const edits = leven(word, known, { maxDistance: 3 });
    // Two swapped letters are one slip, though two edits.
    const slips = edits === 2 && letters(word) === letters(known) ? 1 : edits;
    if (slips < least) [best, least] = [known, slips];
  }
  return best;
}

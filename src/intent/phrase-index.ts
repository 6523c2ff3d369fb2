import type { Senses, Term } from './terms.js';

export interface Phrase<Meaning> {
  readonly terms: readonly Term[];
  readonly meaning: Meaning;
  /** Made by the reader from one of the catalog's, which wins over it. */
  readonly derived?: boolean;
  /** It counts only with the value that stands for its noun. */
  readonly leansOnValue?: boolean;
}

/** Gives the phrases that a message may hold, without looking at the others. */
export type PhraseIndex<Meaning> = (words: readonly { readonly senses: Senses }[]) => Set<Phrase<Meaning>>;

/** Files each phrase under its rarest word, so that "restart" does not bring up two thousand phrases. */
export function indexPhrases<Meaning>(phrases: readonly Phrase<Meaning>[]): PhraseIndex<Meaning> {
  const uses = new Map<Term, number>();
  for (const { terms } of phrases) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);

  const byKey = new Map<string, Phrase<Meaning>[]>();
  for (const phrase of phrases) {
    const rarest = phrase.terms.reduce((a, b) => ((uses.get(b) ?? 0) < (uses.get(a) ?? 0) ? b : a));
    for (const key of rarest.keys) append(byKey, key, phrase);
  }
  return (words) => {
    const found = new Set<Phrase<Meaning>>();
    for (const key of keysOf(words)) for (const phrase of byKey.get(key) ?? []) found.add(phrase);
    return found;
  };
}

export function keysOf(words: readonly { readonly senses: Senses }[]): Set<string> {
  const keys = new Set<string>();
  for (const { senses } of words) for (const key of senses.keys()) keys.add(key);
  return keys;
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

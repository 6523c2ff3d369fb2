import type { Profile } from '../catalog/profile.js';
import { is } from '../language/meaning.js';
import type { Word } from '../language/words.js';
import type { Message } from './message.js';

export type TagKind =
  /** The playbook's own words. A `detail` is from its description, and `absent` is what that says it does without. */
  | 'verb'
  | 'noun'
  | 'detail'
  | 'absent'
  /** Places. The last two are the words "server" and "environment" themselves. */
  | 'environment'
  | 'target'
  | 'host'
  | 'hostWord'
  | 'environmentWord'
  /** A variable's name, and values by their form. */
  | 'label'
  | 'text'
  | 'choice'
  | 'number'
  | 'quantity'
  | 'switch'
  | 'ticket'
  | 'mode'
  | 'small'
  | 'unknown';

/** What some words are, to one playbook. */
export interface Tag {
  readonly kind: TagKind;
  readonly words: readonly Word[];
  /** Of the target, the host or the variable. */
  readonly name?: string;
  readonly value?: string;
  /** A place that is also a noun of the playbook, and gives way to any other: "restart nginx on the mirrors". */
  readonly soft?: boolean;
  /** Only a model or a tap can make it so. */
  readonly guessed?: boolean;
}

/** A position among the words that are being tagged. */
export interface Spot {
  readonly message: Message;
  readonly profile: Profile;
  readonly word: Word;
  /** This word and the rest of its clause. */
  readonly ahead: readonly Word[];
  readonly before: readonly Tag[];
  /** The word before, past "the" and its like. */
  readonly lead: Word | undefined;
  /** Whether an unknown word may be taken for a host or a value. */
  readonly guessing: boolean;
}

export type Tagger = (spot: Spot) => Tag | undefined;

export const VALUE_KINDS: readonly TagKind[] = ['text', 'choice', 'number', 'quantity'];

/** The words ahead that are this phrase, in any order. */
export function match(
  { ahead }: Spot,
  phrase: readonly Word[],
  same: (said: Word, known: Word) => boolean,
): readonly Word[] | undefined {
  const window = ahead.slice(0, phrase.length);
  const fits = (some: readonly Word[], others: readonly Word[], test: typeof same): boolean =>
    some.every((one) => others.some((other) => test(one, other)));
  return window.length === phrase.length && fits(window, phrase, same) && fits(phrase, window, (a, b) => same(b, a))
    ? window
    : undefined;
}

/** Whether the word stands where a host would: after "on", "except" or "host", or next in a list of hosts. */
export function isPlaced({ lead, before, word }: Spot): boolean {
  const last = before.findLast(({ kind }) => kind !== 'small');
  const isListed =
    last?.kind === 'host' &&
    (is(lead, 'and') || last.words.some(({ at, pause }) => at === word.at - 1 && pause === ','));
  return isListed || is(lead, 'on', 'except', 'host', 'hosts');
}

export function isUnknown({ roles, things, verbs }: Word): boolean {
  return roles.length + things.length + verbs.length === 0;
}

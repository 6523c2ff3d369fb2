// Says what each word is, to one playbook. The longest tag wins, and then the first in the list.
import type { Profile } from '../catalog/profile.js';
import { is, overlap } from '../language/meaning.js';
import { isRussian, looksOblique } from '../language/morphology.js';
import { numberOf, quantityAt } from '../language/quantity.js';
import { CONNECTIVE_ROLES, POLITE_ROLES } from '../language/small-words.js';
import { fold } from '../language/tokens.js';
import { isSameThing, isSameWord, type Word } from '../language/words.js';
import { tagNumber, tagQuantity } from './amounts.js';
import { tagAssignment, tagChoice } from './choices.js';
import { tagLabelledText, tagText } from './free-text.js';
import { tagLabel } from './labels.js';
import type { Message } from './message.js';
import { tagEnvironment, tagHost, tagKnownHost, tagTarget, tagTicket } from './places.js';
import type { Spot, Tag, Tagger } from './tag.js';

const LONGEST_TAG = 24;

export const isAlias = ({ playbook }: Profile, { compound, folded }: Word): boolean =>
  fold(compound ?? folded).replaceAll('_', '-') === fold(playbook.alias).replaceAll('_', '-');

const tagAlias: Tagger = ({ profile, word, ahead }) =>
  word.compound !== undefined && isAlias(profile, word)
    ? { kind: 'verb', words: ahead.filter(({ compound }) => compound === word.compound) }
    : undefined;

const tagMode: Tagger = ({ word }) =>
  is(word, 'check', 'real') ? { kind: 'mode', words: [word], value: String(is(word, 'check')) } : undefined;

/** Whether the word has the sense of one of the playbook's verbs, in whatever mood. */
export function isOwnVerb({ verbs, looseVerbs, names }: Profile, word: Word): boolean {
  return (
    overlap(word.verbs, [...verbs, ...looseVerbs]) ||
    names.some((name) => name.verbs.some((verb) => isSameWord(word, verb)))
  );
}

const tagVerb: Tagger = ({ message, profile, word, before }) => {
  const isOrder =
    word.mood === 'order' ||
    (word.mood === 'noun' && !(isRussian(word.folded) && looksOblique(word.folded))) ||
    // "Get it restarted", «давай выкатим».
    (word.mood === 'we' && word.at === 0) ||
    (word.mood !== 'noun' && message.order.some((other) => is(other, 'wish', 'asking')));
  // In "roll back the deploy" and "deploy release 2.4" the second is a noun.
  const isSecond = before.some(({ kind }) => kind === 'verb') && !profile.names.some(({ verbs }) => verbs.length > 1);
  const isLabel =
    word.things.length > 0 &&
    message.order.some(
      (other) => other !== word && other.mood === 'order' && other.things.length === 0 && isOwnVerb(profile, other),
    );
  return isOrder && !isSecond && !isLabel && isOwnVerb(profile, word) ? { kind: 'verb', words: [word] } : undefined;
};

const tagNoun: Tagger = ({ profile, word, ahead, before }) => {
  if (is(word, 'host', 'hosts') || (is(word, 'last') && (quantityAt(ahead, 1) ?? numberOf(ahead[1]?.folded ?? ''))))
    return undefined;
  const isSame = (noun: Word): boolean =>
    isSameThing(word, noun) || (word.mood === 'noun' && overlap(word.verbs, noun.verbs));
  if (profile.nouns.some(isSame)) return { kind: 'noun', words: [word] };
  // «Сними бэкап», "do a restart": the verb has been said, and this is its noun.
  const isEcho =
    word.mood !== 'report' &&
    (word.mood === 'noun' ||
      word.things.length > 0 ||
      is(before.at(-1)?.words[0], 'article', 'a', 'epithet', 'on') ||
      word.folded.includes('_'));
  if (
    isEcho &&
    overlap(word.verbs, profile.verbs) &&
    before.some(
      ({ kind, words }) => kind === 'verb' && (!overlap(words[0]?.verbs ?? [], word.verbs) || word.things.length > 0),
    )
  )
    return { kind: 'noun', words: [word] };
  if (overlap([...word.things, ...(word.mood === 'report' ? [] : word.verbs)], profile.objects))
    return { kind: 'detail', words: [word] };
  // A description's small words and verbs are its own business.
  const isPlain = word.mood !== 'report' && word.roles.every((role) => ['last', 'trouble', 'fine'].includes(role));
  if (isPlain && profile.absent.some(isSame)) return { kind: 'absent', words: [word] };
  return isPlain && profile.details.some(isSame) && (word.mood !== 'order' || word.things.length > 0)
    ? { kind: 'detail', words: [word] }
    : undefined;
};

const tagSmall: Tagger = ({ word }) => {
  if (is(word, 'host', 'hosts')) return { kind: 'hostWord', words: [word] };
  if (is(word, 'environment')) return { kind: 'environmentWord', words: [word] };
  return is(word, ...POLITE_ROLES, ...CONNECTIVE_ROLES) ? { kind: 'small', words: [word] } : undefined;
};

const TAGGERS: readonly Tagger[] = [
  tagAlias,
  tagAssignment,
  tagMode,
  tagLabelledText,
  tagTicket,
  tagChoice,
  tagQuantity,
  tagNumber,
  tagVerb,
  tagEnvironment,
  tagKnownHost,
  tagTarget,
  tagLabel,
  tagNoun,
  tagText,
  tagHost,
  tagSmall,
];

export function tagWords(message: Message, profile: Profile, words: readonly Word[], guessing: boolean): Tag[] {
  const tags: Tag[] = [];
  for (let at = 0, word: Word | undefined; (word = words[at]); at += tags.at(-1)?.words.length ?? 1) {
    const { clause } = word;
    const inClause = (other: Word): boolean => other.clause === clause;
    const ahead = words.slice(at, at + LONGEST_TAG).filter(inClause);
    const lead = words
      .slice(Math.max(0, at - 4), at)
      .filter(inClause)
      .findLast((other) => !is(other, 'article', 'all', 'only'));
    const spot: Spot = { message, profile, word, ahead, before: tags, lead, guessing };
    const found = TAGGERS.flatMap((tagger) => tagger(spot) ?? []);
    tags.push(
      found.reduce(
        (best, tag) => (tag.words.length > best.words.length ? tag : best),
        found[0] ?? { kind: 'unknown', words: [word] },
      ),
    );
  }
  return tags;
}

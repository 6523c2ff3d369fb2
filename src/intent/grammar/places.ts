// Tags environments, targets, hosts and tickets.
import { oncePer } from '../../lib/once.js';
import type { Lexicon } from '../catalog/lexicon.js';
import { is, overlap, PLACE_THINGS, wordsIn } from '../language/meaning.js';
import { isRussian } from '../language/morphology.js';
import { OF_HOSTS } from '../language/verbs.js';
import { isSameThing, isSameWord, wordsOf, type Word } from '../language/words.js';
import { isPlaced, isUnknown, match, type Spot, type Tagger } from './tag.js';

const LINK = /^https?:\/\/([\w.-]+)\/?$/i;
const TICKET = /^[A-Z]{2,}-\d+$|^(INC|CHG|REQ|RITM)\d+$/;
const VERBS_OF_HOSTS = wordsIn(OF_HOSTS);
const LONGEST_PLACE = 5;

type Place = Lexicon['environments'][number];

/** "Tests" is no form of the environment `test`. */
const namesPlace = (said: Word, known: Word): boolean =>
  overlap(said.things, known.things) ||
  (isRussian(said.folded) ? isSameThing(said, known) : said.folded === known.folded);

const covers = ({ phrases, production }: Place, word: Word): boolean =>
  (production && word.things.includes('production')) || phrases.flat().some((known) => namesPlace(word, known));

/** Every playbook's reading asks the same of a word, so it is worked out once. */
const coveringOf = oncePer(({ environments }: Lexicon) =>
  oncePer((word: Word) => environments.filter((place) => covers(place, word))),
);
const partsOf = oncePer((word: Word) => wordsOf(hostName(word).replace(/(?<=[a-z])(?=\d$)/, '-')));

const isCalled = ({ phrases }: Place, words: readonly Word[], same: typeof namesPlace): boolean =>
  phrases.some(
    (phrase) => phrase.length === words.length && phrase.every((known) => words.some((word) => same(word, known))),
  );

/** The environments that all of these words fit. "Prod" beside a region is that region's, and alone may be any. */
export function environmentsNamed({ environments }: Lexicon, words: readonly Word[]): string[] {
  const fitting = environments.filter((place) => words.every((word) => covers(place, word)));
  const called = [isSameWord, namesPlace].map((same) => fitting.filter((place) => isCalled(place, words, same)));
  return (called.find(({ length }) => length > 0) ?? fitting).map(({ name }) => name);
}

export const tagEnvironment: Tagger = (spot) => {
  const { message, profile, ahead, lead } = spot;
  const possible = coveringOf(message.lexicon)(spot.word);
  for (let length = Math.min(ahead.length, LONGEST_PLACE); length > 0 && possible.length > 0; length--) {
    const words = ahead.slice(0, length);
    const tells = (place: Place): boolean =>
      words.every((word) => covers(place, word)) &&
      (isCalled(place, words, namesPlace) ||
        words.some(({ things }) => things.some((thing) => PLACE_THINGS.has(thing))));
    if (!possible.some(tells)) continue;
    const isLed = is(lead, 'on', 'in', 'to', 'for') || is(ahead[length], 'environment');
    // "Stage the deploy" names no place.
    if (!isLed && ahead[length]?.folded === 'the') return undefined;
    return {
      kind: 'environment',
      words,
      soft: !isLed && words.every((word) => isOwnNoun(spot, word)) && profile.nouns.length > 0,
    };
  }
  return undefined;
};

function isOwnNoun({ profile }: Spot, word: Word): boolean {
  return profile.nouns.some((noun) => isSameThing(word, noun));
}

export const tagTarget: Tagger = (spot) => {
  const { message, profile, word, lead } = spot;
  // After "host" comes a host, however like a target it looks.
  if (is(lead, 'host') && !isRussian(word.folded) && lead?.at === word.at - 1) return undefined;
  const found = message.lexicon.targetsWith(word).flatMap(({ name, phrases }) =>
    phrases.flatMap((phrase) => {
      const words = match(spot, phrase, isSameThing);
      const rank =
        2 * Number(match(spot, phrase, isSameWord) !== undefined) + Number(profile.playbook.targets.includes(name));
      return words ? { name, words, rank: 4 * words.length + rank } : [];
    }),
  );
  const [best] = found.sort((a, b) => b.rank - a.rank);
  if (!best || found.some(({ name, rank }) => rank === best.rank && name !== best.name)) return undefined;
  const isNoun = best.words.every((each) => isOwnNoun(spot, each));
  // In "update the app config" the word only says which config.
  const next = spot.ahead[best.words.length];
  const isModifier = [next, spot.before.at(-1)?.kind === 'noun' ? spot.before.at(-1)?.words[0] : undefined].some(
    (other) => other?.clause === word.clause && !is(other, 'host', 'hosts') && isOwnNoun(spot, other),
  );
  if (isNoun && isModifier && !isPlaced(spot) && profile.playbook.targets.length > 1) return undefined;
  const isDetail = !isPlaced(spot) && profile.details.some((detail) => isSameThing(word, detail));
  if ((isNoun || isDetail) && !profile.playbook.targets.includes(best.name) && !is(lead, 'except')) return undefined;
  return { kind: 'target', words: best.words, name: best.name, soft: isNoun && !isPlaced(spot) };
};

export const hostName = ({ text }: Word): string => text.replace(LINK, '$1').toLowerCase();

export function isHostShaped(word: Word): boolean {
  const name = hostName(word);
  return (
    /^\d{2,3}(\.\d{1,3}){3}$/.test(name) || (/^(?!v\d)[a-z][\w.-]*[a-z\d]$/.test(name) && /\d|\w\.[a-z]/.test(name))
  );
}

/** A name in the inventory. It comes before a target that it only resembles: the host `mirror`, the target `mirrors`. */
export const tagKnownHost: Tagger = (spot) => {
  const { message, word } = spot;
  const name = hostName(word);
  const isKnown = [...(message.hosts?.values() ?? [])].some((names) => names.has(name));
  const mayBeHost = isUnknown(word) ? !message.lexicon.has(word.folded) || isPlaced(spot) : isPlaced(spot);
  return isKnown && mayBeHost && !message.lexicon.rulebook.targets.has(name)
    ? { kind: 'host', words: [word], name }
    : undefined;
};

export const tagHost: Tagger = (spot) => {
  const { message, profile, word, lead, ahead, before, guessing } = spot;
  const { lexicon } = message;
  const name = hostName(word);
  const host = { kind: 'host', words: [word], name } as const;
  // The policy refuses these, and says why.
  if (is(word, 'everywhere')) return { ...host, name: 'all' };
  if (/^[\w.-]*[*[][\w.*:[\]-]*$/.test(name) && isPlaced(spot)) return host;
  if (word.roles.length > 0 || !/^[a-z\d][\w.-]*$/.test(name) || lexicon.rulebook.targets.has(name)) return undefined;

  const [head, tail] = partsOf(word);
  // "staging2" is more likely an environment that the rulebook lacks.
  if (head && /^[a-z]+-?\d$/.test(name) && environmentsNamed(lexicon, [head]).length > 0) return undefined;
  const isOfTarget =
    head && tail && lexicon.targetsWith(head).length > 0 && environmentsNamed(lexicon, [tail]).length === 0;
  const isAnnounced = is(lead, 'host') && lead?.at === word.at - 1 && lexicon.targetsWith(word).length > 0;
  if (isHostShaped(word) || isAnnounced || (isOfTarget && isPlaced(spot))) return host;

  const isObject = before.at(-1)?.kind === 'verb' && overlap(profile.verbs, VERBS_OF_HOSTS);
  // "The mail servers" are not one host called mail.
  const isName =
    isUnknown(word) &&
    /^[a-z]/.test(name) &&
    !is(ahead[1], 'host', 'hosts') &&
    before.at(-1)?.words[0]?.folded !== 'the';
  return guessing && isName && (isPlaced(spot) || isObject) ? { ...host, guessed: true } : undefined;
};

export const tagTicket: Tagger = (spot) => {
  const { message, word, lead } = spot;
  if (!/\d/.test(word.text)) return undefined;
  const expected = [word.text, word.text.toUpperCase()].find((text) =>
    message.lexicon.tickets.some((pattern) => pattern.matches(text)),
  );
  const isShaped = TICKET.test(word.text) || (expected !== undefined && !/^[\d.]+$/.test(word.text));
  const [head] = partsOf(word);
  const mayBeHost = isPlaced(spot) || (head !== undefined && message.lexicon.targetsWith(head).length > 0);
  const isAnnounced =
    (is(lead, 'ticket') && lead?.verbs.length === 0) || (lead?.folded === 'under' && /^\p{L}/u.test(word.text));
  return isAnnounced || (isShaped && !mayBeHost)
    ? { kind: 'ticket', words: [word], value: expected ?? word.text }
    : undefined;
};

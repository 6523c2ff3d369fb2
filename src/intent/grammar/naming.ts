// How surely some phrases name a playbook.
import type { Name, Profile } from '../catalog/profile.js';
import { equalsOf, is, kindsOf, overlap, wordsIn } from '../language/meaning.js';
import { looksOblique } from '../language/morphology.js';
import { NEED_AN_OBJECT } from '../language/verbs.js';
import { isSameThing, isSameWord, wordsOf, type Word } from '../language/words.js';
import type { Phrase } from './parse.js';
import { VALUE_KINDS } from './tag.js';
import { isAlias, isOwnVerb } from './tags.js';

export interface Naming {
  /** Enough for a plan: its verb with one of its nouns, or a whole name. */
  readonly named: boolean;
  /** One of its names is there whole, in any words. */
  readonly complete: boolean;
  /** The length of the longest alias or phrase that is there in the catalog's own words, or 0. */
  readonly taught: number;
  readonly verb: Word | undefined;
  /** The words that tell it from others: its verb, its nouns and the values that it cannot do without. */
  readonly words: readonly Word[];
}

const VAGUE_ALONE = wordsIn(NEED_AN_OBJECT);

export function namingOf(profile: Profile, phrases: readonly Phrase[]): Naming {
  const { playbook, names, nouns, settings } = profile;
  const telling = phrases.filter(
    ({ kind, senses }) => !['host', 'ticket', 'mode', 'switch'].includes(kind) && !senses.includes('except'),
  );
  const said = telling.flatMap((phrase) => (phrase.kind === 'environment' && !phrase.soft ? [] : phrase.words));
  const verbs = telling
    .flatMap(({ kind, words }) => (kind === 'verb' || kind === 'choice' ? words : []))
    .filter((word) => isOwnVerb(profile, word));
  const [verb] = verbs;
  const values = telling.filter(({ kind, guessed }) => VALUE_KINDS.includes(kind) && !guessed);
  const needed = values.filter(({ name = '' }) => playbook.vars.get(name)?.required);
  const isNoun = (word: Word, noun: Word): boolean =>
    isSameThing(word, noun) || (word.mood === 'noun' && overlap(word.verbs, noun.verbs));
  // A target is called by its name too, whichever of its phrases was said.
  const senses = (word: Word): Word[] => [
    word,
    ...telling.flatMap(({ kind, name = '', words }) => (kind === 'target' && words[0] === word ? wordsOf(name) : [])),
  ];
  const says = (word: Word, noun: Word): boolean => senses(word).some((sense) => isNoun(sense, noun));
  const saidNouns = said.filter(
    (word) => !verbs.includes(word) && !is(word, 'host', 'hosts', 'generic') && nouns.some((noun) => says(word, noun)),
  );
  const isTelling =
    verb !== undefined &&
    overlap(verb.verbs, profile.verbs) &&
    verb.verbs.length === 1 &&
    !overlap(verb.verbs, VAGUE_ALONE);
  // A verb that is its own only when said of its things needs one of them.
  const valued = settings
    .filter(({ variable }) => values.some(({ name }) => name === variable.name))
    .flatMap(({ words }) => words);
  const things = [...said.flatMap(senses), ...valued].flatMap((word) =>
    word === verb ? [] : [...word.things, ...word.verbs],
  );
  const about = [
    ...things,
    ...kindsOf(things),
    ...(values.length > 0 ? [...profile.verbs, ...nouns.flatMap((noun) => noun.things), 'version'] : []),
  ];
  const isOwnWord = verb !== undefined && names.some((name) => name.verbs.some((own) => isSameWord(verb, own)));
  const isBorrowed =
    verb !== undefined &&
    !isOwnWord &&
    !playbook.readOnly &&
    !overlap(verb.verbs, [...profile.verbs, ...equalsOf(profile.verbs, about)]);

  const namesHosts = phrases.some(({ kind }) => kind === 'host' || kind === 'target');
  const goesUnsaid = (noun: Word): boolean =>
    (verb !== undefined && (is(noun, 'generic') || (is(noun, 'host', 'hosts') && (isTelling || namesHosts)))) ||
    settings.some(
      ({ variable, labels }) =>
        values.some(({ name }) => name === variable.name) && labels.some(({ word }) => isSameThing(word, noun)),
    );
  const hasVerbs = (name: Name): boolean =>
    name.verbs.every((own) =>
      verbs.some(
        (word) => (name.taught && name.verbs.length === 1) || isSameWord(word, own) || overlap(word.verbs, own.verbs),
      ),
    );
  // Only the catalog can say that a bare noun orders what has a verb.
  const stands = (name: Name): boolean =>
    hasVerbs(name) &&
    (name.verbs.length > 0 || name.taught || verb !== undefined || profile.verbs.length === 0 || playbook.readOnly);
  const isWhole = (name: Name): boolean =>
    name.nouns.every((noun) => said.some((word) => says(word, noun)) || goesUnsaid(noun));
  const isTaught = ({ verbs: own, nouns: things, taught }: Name): boolean =>
    taught &&
    [...own, ...things].every((term, at) =>
      said.some((word) => isSameWord(word, term) && (at > 0 || isSameForm(word, term))),
    );
  const complete = names.some(
    (name) => stands(name) && isWhole(name) && (name.nouns.length > 0 || name.taught || isTelling),
  );
  const byAlias = said.some((word) => word.compound !== undefined && isAlias(profile, word));
  const taught = byAlias
    ? Infinity
    : Math.max(0, ...names.filter(isTaught).map((name) => name.verbs.length + name.nouns.length));

  // A verb that only its description has needs a noun from there too: "stop writes, and take a snapshot" stops no database.
  const [alias] = names;
  const isMain =
    alias !== undefined && (alias.verbs.length > 1 ? hasVerbs(alias) : verb !== undefined && isMainVerb(profile, verb));
  const hasObject = saidNouns.length > 0 || needed.length > 0 || (isTelling && (isAboutTarget(profile) || namesHosts));
  const isPartly =
    (isMain && hasObject) ||
    (playbook.readOnly && saidNouns.length > 1) ||
    names.some(
      (name) =>
        !name.taught &&
        name.verbs.length > 0 &&
        hasVerbs(name) &&
        saidNouns.some((word) => name.nouns.some((noun) => isNoun(word, noun))),
    );
  const words = [
    ...new Set([...(isBorrowed ? [] : verbs), ...saidNouns, ...needed.flatMap((phrase) => phrase.words.slice(0, 1))]),
  ];
  return {
    named: taught > 0 || ((complete || isPartly) && !isBorrowed),
    complete: complete || taught > 0,
    taught,
    verb: isBorrowed ? undefined : verb,
    words,
  };
}

/** "Nginx restarts" and «из бэкапа» are not the phrases "restart nginx" and «бэкап». */
function isSameForm(word: Word, term: Word): boolean {
  return (
    word.folded === term.folded ||
    (/[а-я]/.test(word.folded) ? word.mood === 'order' || !looksOblique(word.folded) : word.things.length > 0)
  );
}

function isMainVerb({ names, verbs, looseVerbs }: Profile, verb: Word): boolean {
  const taught = names.flatMap((name) => (name.taught ? name.verbs : []));
  return (
    taught.length === 0 ||
    taught.some((own) => isSameWord(verb, own)) ||
    overlap(verb.verbs, [...looseVerbs, ...verbs.filter((family) => taught.some((own) => own.verbs.includes(family)))])
  );
}

/** Whether its alias names nothing but its target, as `vacuum-db` does. */
function isAboutTarget({ names: [alias], playbook }: Profile): boolean {
  return (
    playbook.targets.length === 1 &&
    alias?.nouns.every(({ folded, things }) => playbook.targets.includes(folded) || things.includes('application')) ===
      true
  );
}

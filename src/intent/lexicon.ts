import type { Pattern, Playbook, Rulebook, Variable } from '../rulebook/rulebook.js';
import { oncePer } from './once.js';
import { append, indexPhrases, type Phrase, type PhraseIndex } from './phrase-index.js';
import { VERBS_OF } from './synonyms.js';
import { actionsNamedBy, actionsOf, countedWords, LIGHT, termOf, type Term, type TermKind } from './terms.js';
import { phraseWords } from './tokens.js';

export interface Place {
  readonly kind: 'environment' | 'target';
  readonly name: string;
}

/** A variable's name or, with `choice`, one of its values. */
export interface Setting {
  readonly variable: Variable;
  readonly choice?: string;
}

/** Every name and phrase of one rulebook. */
export interface Lexicon {
  readonly rulebook: Rulebook;
  readonly playbooks: PhraseIndex<Playbook>;
  readonly phrasesOf: (playbook: Playbook) => readonly Phrase<Playbook>[];
  readonly places: PhraseIndex<Place>;
  readonly settingsOf: (playbook: Playbook) => PhraseIndex<Setting>;
  /** Names that are written with dashes or underscores, as their words joined by spaces. */
  readonly compounds: ReadonlySet<string>;
  readonly tickets: readonly Pattern[];
  readonly termsOf: (phrase: string, kind: TermKind) => Term[];
}

const MOST_CHOICES_IN_PHRASES = 30;

export const lexiconOf = oncePer((rulebook: Rulebook): Lexicon => {
  const interned = new Map<string, Term>();
  const term = (word: string, kind: TermKind): Term => {
    const found = interned.get(`${kind} ${word}`) ?? termOf(word, kind);
    interned.set(`${kind} ${word}`, found);
    return found;
  };
  const termsOf = (phrase: string, kind: TermKind): Term[] =>
    countedWords(phrase).map((word, index) => term(word, kind === 'head' && index > 0 ? 'name' : kind));

  const playbooks = [...rulebook.playbooks.values()];
  const phrasesOf = oncePer((playbook: Playbook) => playbookPhrases(playbook, termsOf));
  const places = placeNames(rulebook);
  const names = [
    ...places.map(([name]) => name),
    ...playbooks.flatMap((playbook) => [
      playbook.alias,
      ...playbook.phrases,
      ...settingNames(playbook).map(([name]) => name),
    ]),
  ];
  const patterns = playbooks.flatMap(({ placements }) =>
    [...placements.values()].flatMap(({ guards }) => guards.ticket ?? []),
  );
  return {
    rulebook,
    playbooks: indexPhrases(playbooks.flatMap(phrasesOf)),
    phrasesOf,
    places: indexPhrases(
      places.map(([name, meaning]) => ({
        terms: termsOf(name, meaning.kind === 'target' ? 'name' : 'environment'),
        meaning,
      })),
    ),
    settingsOf: oncePer((playbook: Playbook) =>
      indexPhrases(settingNames(playbook).map(([name, meaning]) => ({ terms: termsOf(name, 'name'), meaning }))),
    ),
    compounds: new Set(
      names
        .flatMap((name) => name.split(' ').filter((word) => /[-_]/.test(word)))
        .map((word) => phraseWords(word).join(' ')),
    ),
    tickets: [...new Map(patterns.map((pattern) => [pattern.source, pattern])).values()],
    termsOf,
  };
});

export function placeNames({ environments, targets }: Rulebook): [string, Place][] {
  const named = (kind: Place['kind'], name: string, phrases: readonly string[]): [string, Place][] => {
    const place = { kind, name };
    return phrases.map((phrase) => [phrase, place]);
  };
  const declared = [
    ...[...environments.values()].flatMap(({ name, phrases }) => named('environment', name, [name, ...phrases])),
    ...[...targets.values()].flatMap(({ name, phrases }) => named('target', name, [name, ...phrases])),
  ];
  const taken = new Set(declared.map(([phrase]) => phrase.toLowerCase()));
  const owners = new Map<string, string[]>();
  for (const { name, groups } of targets.values()) {
    // A group that differs by environment names the environment too, which would be lost.
    const [group, ...others] = new Set(groups.values());
    if (group !== undefined && others.length === 0 && !taken.has(group.toLowerCase())) append(owners, group, name);
  }
  const groups = [...owners].flatMap(([group, [name, rival]]) =>
    name && !rival ? named('target', name, [group]) : [],
  );
  return [...declared, ...groups];
}

export function settingNames({ vars }: Playbook): [string, Setting][] {
  return [...vars.values()].flatMap((variable) => {
    const named = (setting: Setting, phrases: readonly string[]): [string, Setting][] =>
      phrases.map((phrase) => [phrase, setting]);
    const numeric = variable.expected.type === 'int' || variable.expected.type === 'float';
    return [
      ...named({ variable }, [variable.name, ...variable.phrases]),
      ...[...(variable.choices ?? [])].flatMap(([choice, phrases]) =>
        named({ variable, choice }, numeric ? phrases : [choice, ...phrases]),
      ),
    ];
  });
}

function playbookPhrases(playbook: Playbook, termsOf: Lexicon['termsOf']): Phrase<Playbook>[] {
  const own = [playbook.alias, ...playbook.phrases].map((phrase) => termsOf(phrase, 'head'));
  const derived = own.flatMap((terms) => [
    ...withOtherVerbs(terms, termsOf),
    ...withoutLightVerb(terms, termsOf),
    ...withChoices(terms, playbook, termsOf),
  ]);
  const phrases = new Map<string, Phrase<Playbook>>();
  for (const [index, terms] of [...own, ...derived].entries()) {
    const text = terms.map(({ word }) => word).join(' ');
    if (!phrases.has(text)) phrases.set(text, { terms, meaning: playbook, derived: index >= own.length });
  }
  return [...phrases.values()];
}

/** "flush cache" is also "clear cache". */
function withOtherVerbs([verb, ...rest]: readonly Term[], termsOf: Lexicon['termsOf']): Term[][] {
  return Object.entries(VERBS_OF).flatMap(([thing, verbs]) => {
    const applies =
      rest.some(({ keys }) => keys.includes(`~${thing}`)) &&
      verbs.some((other) => verb?.word === other || verb?.keys.includes(`~${other}`));
    return applies ? verbs.map((other) => [...termsOf(other, 'head'), ...rest]) : [];
  });
}

/** "run a backup" is also "back up". */
function withoutLightVerb([verb, noun, ...rest]: readonly Term[], termsOf: Lexicon['termsOf']): Term[][] {
  if (!noun || !verb?.keys.includes(LIGHT)) return [];
  const [action] = [...actionsOf(noun.word), ...actionsNamedBy(noun.word)];
  return action === undefined ? [] : [[...termsOf(action.slice(1), 'head'), ...rest]];
}

/** "update packages" is also "update openssl", where that is a choice of `packages`. */
function withChoices(terms: readonly Term[], { vars }: Playbook, termsOf: Lexicon['termsOf']): Term[][] {
  return [...vars.values()].flatMap(({ name, phrases, choices }) => {
    if (!choices || choices.size > MOST_CHOICES_IN_PHRASES) return [];
    const keys = [name, ...phrases].flatMap((phrase) => termsOf(phrase, 'name').flatMap((term) => term.keys));
    const rest = terms.filter((term, index) => index === 0 || !term.keys.some((key) => keys.includes(key)));
    if (rest.length !== terms.length - 1) return [];
    return [...choices].flat(2).map((choice) => [...rest, ...termsOf(choice, 'name')]);
  });
}

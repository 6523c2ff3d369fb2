import type { Pattern, Playbook, Rulebook, Variable } from '../rulebook/rulebook.js';
import { roleOf } from './grammar.js';
import { oncePer } from './once.js';
import { append, indexPhrases, type Phrase, type PhraseIndex } from './phrase-index.js';
import { isNumeric } from './quantity.js';
import { VERBS_OF } from './synonyms.js';
import { actionsNamedBy, actionsOf, countedWords, LIGHT, termOf, type Term, type TermKind } from './terms.js';
import { fold, phraseWords } from './tokens.js';

export interface ScopeName {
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
  readonly places: PhraseIndex<ScopeName>;
  readonly settingsOf: (playbook: Playbook) => PhraseIndex<Setting>;
  /** Names that are written with dashes or underscores, as their words joined by spaces. */
  readonly compounds: ReadonlySet<string>;
  /** The words that name what numeric variables count. */
  readonly counted: ReadonlySet<string>;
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
  const names = allNames(rulebook);
  const patterns = playbooks.flatMap(({ placements }) =>
    [...placements.values()].flatMap(({ guards }) => guards.ticket ?? []),
  );
  return {
    rulebook,
    playbooks: indexPhrases(playbooks.flatMap(phrasesOf)),
    phrasesOf,
    places: indexPhrases(
      places.flatMap(([name, meaning]) =>
        (meaning.kind === 'environment' ? spellingsOf(name) : [name]).flatMap((spelling) =>
          placePhrases(spelling, meaning, termsOf),
        ),
      ),
    ),
    settingsOf: oncePer((playbook: Playbook) =>
      indexPhrases(settingNames(playbook).map(([name, meaning]) => ({ terms: termsOf(name, 'name'), meaning }))),
    ),
    compounds: new Set(
      names
        .flatMap((name) => name.split(' ').filter((word) => /[-_]/.test(word)))
        .map((word) => phraseWords(word).join(' ')),
    ),
    counted: new Set(
      playbooks
        .flatMap(({ vars }) => [...vars.values()].filter(isNumeric))
        .flatMap(({ name, phrases }) => [name, ...phrases].map(fold)),
    ),
    tickets: [...new Map(patterns.map((pattern) => [pattern.source, pattern])).values()],
    termsOf,
  };
});

/** "pre-prod" is also "preprod", and "qa-2" "qa2". */
function spellingsOf(name: string): string[] {
  return [...new Set([name, name.replace(/(?<=(?:^| )(?:re|pre|un|пред?))-|-(?=\d$)/giu, '')])];
}

/** «Боевой контур» is also «на боевом», and "qa environment" "on qa". */
function placePhrases(name: string, meaning: ScopeName, termsOf: Lexicon['termsOf']): Phrase<ScopeName>[] {
  const terms = termsOf(name, meaning.kind === 'target' ? 'name' : 'environment');
  const telling = terms.filter(({ word }) => roleOf(word) !== 'environment');
  const isShorter = meaning.kind === 'environment' && telling.length > 0 && telling.length < terms.length;
  return [{ terms, meaning }, ...(isShorter ? [{ terms: telling, meaning, derived: true }] : [])];
}

/** Every name and phrase of a place, a playbook, a variable or a choice. */
export function allNames(rulebook: Rulebook): string[] {
  return [
    ...placeNames(rulebook).map(([name]) => name),
    ...[...rulebook.playbooks.values()].flatMap((playbook) => [
      playbook.alias,
      ...playbook.phrases,
      ...settingNames(playbook).map(([name]) => name),
    ]),
  ];
}

function placeNames({ environments, targets }: Rulebook): [string, ScopeName][] {
  const named = (kind: ScopeName['kind'], name: string, phrases: readonly string[]): [string, ScopeName][] => {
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
    return [
      ...named({ variable }, [variable.name, ...variable.phrases]),
      ...[...(variable.choices ?? [])].flatMap(([choice, phrases]) =>
        named({ variable, choice }, isNumeric(variable) ? phrases : [choice, ...phrases]),
      ),
    ];
  });
}

function playbookPhrases(playbook: Playbook, termsOf: Lexicon['termsOf']): Phrase<Playbook>[] {
  const own = [playbook.alias, ...playbook.phrases.flatMap(spellingsOf)].map((phrase) => termsOf(phrase, 'head'));
  const derived = own.flatMap((terms) => [
    ...withOtherVerbs(terms, termsOf),
    ...withoutLightVerb(terms, termsOf),
    ...withChoices(terms, playbook, termsOf),
  ]);
  const phrases = new Map<string, Phrase<Playbook>>();
  const add = (all: readonly Term[][], kind: Pick<Phrase<Playbook>, 'derived' | 'leansOnValue'>): void => {
    for (const terms of all) {
      const text = terms.map(({ word }) => word).join(' ');
      if (!phrases.has(text)) phrases.set(text, { terms, meaning: playbook, ...kind });
    }
  };
  add(own, { derived: false });
  add(derived, { derived: true });
  add(
    own.flatMap((terms) => withoutValueName(terms, playbook, termsOf)),
    { derived: true, leansOnValue: true },
  );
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
  return [...vars.values()].flatMap((variable) => {
    const { choices } = variable;
    const rest = choices && choices.size <= MOST_CHOICES_IN_PHRASES && withoutName(terms, variable, termsOf);
    return rest ? [...choices].flat(2).map((choice) => [...rest, ...termsOf(choice, 'name')]) : [];
  });
}

/** "ship build" is also "ship b1234", where `build` has such a pattern. */
function withoutValueName(terms: readonly Term[], { vars }: Playbook, termsOf: Lexicon['termsOf']): Term[][] {
  const shaped = [...vars.values()].filter(
    ({ required, pattern }) => required && pattern && !pattern.matches('host-01'),
  );
  return shaped.map((variable) => withoutName(terms, variable, termsOf)).filter((rest) => rest !== undefined);
}

/** The phrase less its one word that names the variable. */
function withoutName(
  terms: readonly Term[],
  { name, phrases }: Variable,
  termsOf: Lexicon['termsOf'],
): Term[] | undefined {
  if (terms.length < 2) return undefined;
  const keys = [name, ...phrases].flatMap((phrase) => termsOf(phrase, 'name').flatMap((term) => term.keys));
  const rest = terms.filter((term, index) => index === 0 || !term.keys.some((key) => keys.includes(key)));
  return rest.length === terms.length - 1 ? rest : undefined;
}

// Every name and phrase of one rulebook, ready to be matched.
import { oncePer } from '../../lib/once.js';
import type { Environment, Pattern, Playbook, Rulebook } from '../../rulebook/rulebook.js';
import { append, is, oppositesOf, overlap } from '../language/meaning.js';
import { nounKeys, verbKeys } from '../language/morphology.js';
import { fold } from '../language/tokens.js';
import { wordsOf, type Vocabulary, type Word } from '../language/words.js';
import { profileOf, type Profile, type ReadPhrase } from './profile.js';

export interface PlaceName {
  readonly name: string;
  readonly phrases: readonly (readonly Word[])[];
}

export interface Lexicon extends Vocabulary {
  readonly rulebook: Rulebook;
  readonly profiles: readonly Profile[];
  /** With the nouns that are taught for its twins. */
  readonly profileOf: (playbook: Playbook) => Profile;
  readonly twinsOf: (profile: Profile) => readonly Playbook[];
  readonly environments: readonly (PlaceName & Pick<Environment, 'production'>)[];
  /** The targets that have a phrase with this word. */
  readonly targetsWith: (word: Word) => readonly PlaceName[];
  readonly tickets: readonly Pattern[];
  /** Each word of a name or a phrase, once. */
  readonly spellings: readonly string[];
}

const MOST_TWINS = 12;
/** In "flag off" it is what tells the twins apart. */
const PARTICLE = /^(on|off|up|down|in|out)$/;

export const keysOf = ({ forms, things, sounds }: Word): string[] => [
  ...forms,
  ...things.map((thing) => `~${thing}`),
  ...sounds,
];

export const lexiconOf = oncePer((rulebook: Rulebook): Lexicon => {
  const phrases = new Map<string, readonly Word[]>();
  const read: ReadPhrase = (text) => phrases.get(text) ?? phrases.set(text, wordsOf(text)).get(text) ?? [];
  const place = (name: string, texts: readonly string[]): PlaceName => ({
    name,
    phrases: texts.map(read).map((words) => {
      // "Web server" is also "web", and «боевой контур» «боевой».
      const telling = words.filter((word) => !is(word, 'host', 'hosts', 'environment', 'article'));
      return telling.length > 0 ? telling : words;
    }),
  });

  const playbooks = [...rulebook.playbooks.values()];
  const own = new Map(playbooks.map((playbook) => [playbook, profileOf(playbook, read)]));
  const twins = new Map<string, Profile[]>();
  for (const profile of own.values()) for (const key of twinKeys(profile)) append(twins, key, profile);
  const twinsOf = (profile: Profile): Profile[] => [
    ...new Set(twinKeys(profile).flatMap((key) => twins.get(key)?.slice(0, MOST_TWINS) ?? [])),
  ];
  const withTwins = oncePer((playbook: Playbook): Profile => {
    const profile = own.get(playbook) ?? profileOf(playbook, read);
    const others =
      profile.verbs.length > 0 ? twinsOf(profile).filter((twin) => !overlap(twin.verbs, profile.verbs)) : [];
    // A phrase with no known verb may be nothing but that twin's verb.
    const names = others.flatMap((twin) =>
      twin.names.filter(({ verbs, nouns }) => verbs.length > 0 || nouns.every(({ things }) => things.length > 0)),
    );
    return {
      ...profile,
      nouns: [
        ...new Set([
          ...profile.nouns,
          ...names.flatMap(({ nouns }) => nouns.filter(({ mood, folded }) => !mood && !PARTICLE.test(folded))),
        ]),
      ],
    };
  });

  const environments = [...rulebook.environments.values()].map(({ name, phrases, production }) => ({
    ...place(name, [name, ...phrases, name.replace(/-(?=\d$)/, '')]),
    production,
  }));
  const targets = new Map<string, PlaceName[]>();
  for (const { name, phrases, groups } of rulebook.targets.values()) {
    // A group that differs by environment names the environment too, which would be lost.
    const [group = name, ...others] = new Set(groups.values());
    const target = place(name, [name, ...phrases, ...(others.length === 0 ? [group] : [])]);
    for (const key of target.phrases.flat().flatMap(keysOf)) append(targets, key, target);
  }

  const words = [...phrases.values()].flat();
  const forms = new Set(words.flatMap((word) => word.forms));
  const compounds = new Set(words.flatMap(({ compound }) => (compound ? fold(compound).replaceAll('_', '-') : [])));
  const patterns = playbooks.flatMap(({ placements }) =>
    [...placements.values()].flatMap(({ guards }) => guards.ticket ?? []),
  );
  return {
    rulebook,
    profiles: playbooks.map(withTwins),
    profileOf: withTwins,
    twinsOf: (profile) =>
      twinsOf(profile)
        .map(({ playbook }) => playbook)
        .filter((twin) => twin !== profile.playbook),
    environments,
    targetsWith: oncePer((word: Word) => [...new Set(keysOf(word).flatMap((key) => targets.get(key) ?? []))]),
    tickets: [...new Map(patterns.map((pattern) => [pattern.source, pattern])).values()],
    spellings: [...new Set([...rulebook.playbooks.keys(), ...words.map(({ folded }) => folded.replaceAll('_', ' '))])],
    isCompound: (word) => compounds.has(word.replaceAll('_', '-')),
    has: (word) => [word, ...nounKeys(word), ...verbKeys(word)].some((form) => forms.has(form)),
  };
});

/** Twins have the same nouns in an alias or a template's name or, with none, opposite verbs. */
function twinKeys({ names, verbs, playbook }: Profile): string[] {
  const titles = [names[0], names.find(({ taught }) => !taught)];
  return titles.flatMap((name) => {
    const nouns = name?.nouns.filter((word) => !is(word, 'host', 'hosts', 'generic')) ?? [];
    const pair = [...verbs.slice(0, 1), ...oppositesOf(verbs.slice(0, 1)).slice(0, 1)].sort();
    const parts =
      nouns.length > 0 ? nouns.map(({ things, folded }) => things[0] ?? folded).sort() : [...pair, ...playbook.targets];
    return name ? parts.join(' ') : [];
  });
}

// Ranks playbooks by the words that they share with a message. It only ranks, and never reads.
import { oncePer } from '../../lib/once.js';
import type { Pattern, Rulebook } from '../../rulebook/rulebook.js';
import { append, is, kindredOf } from '../language/meaning.js';
import { wordsOf, type Word } from '../language/words.js';
import { keysOf, lexiconOf, type Lexicon } from './lexicon.js';
import type { Profile } from './profile.js';

/** What a word is worth, by where the playbook has it. */
const WEIGHT = { name: 4, setting: 3, detail: 1.5, value: 1, target: 0.5 } as const;
const MOST_PATTERNS = 50;

/** By key, then by weight: positions in `profiles`. */
type Index = Map<string, Map<number, number[]>>;

const indexOf = oncePer(({ profiles }: Lexicon): { index: Index; patterns: Pattern[] } => {
  const index: Index = new Map();
  const patterns = new Map<string, Pattern>();
  for (const [position, profile] of profiles.entries()) {
    const enter = (keys: readonly string[], weight: number): void => {
      for (const key of keys) {
        const byWeight = index.get(key) ?? new Map<number, number[]>();
        append(byWeight, weight, position);
        index.set(key, byWeight);
      }
    };
    const { playbook, names, nouns, verbs, looseVerbs, details, objects, settings } = profile;
    enter(
      [...[...nouns, ...names.flatMap((name) => name.verbs)].flatMap(keysOf), ...verbs.map((verb) => `!${verb}`)],
      WEIGHT.name,
    );
    enter(
      settings
        .flatMap(({ words, choices }) => [...words, ...choices.flatMap((choice) => choice.words)])
        .flatMap(keysOf),
      WEIGHT.setting,
    );
    enter([...details.flatMap(keysOf), ...objects.map((thing) => `~${thing}`)], WEIGHT.detail);
    enter(
      [...looseVerbs, ...kindredOf(verbs)].map((verb) => `!${verb}`),
      WEIGHT.detail,
    );
    enter(
      playbook.targets.map((target) => `@${target}`),
      WEIGHT.target,
    );
    for (const { pattern } of playbook.vars.values()) {
      if (pattern && patterns.size < MOST_PATTERNS) patterns.set(pattern.source, pattern);
      if (pattern) enter([`/${pattern.source}`], WEIGHT.value);
    }
  }
  return { index, patterns: [...patterns.values()] };
});

/** The likeliest first. Rare words count for more. */
export function likelyPlaybooks(lexicon: Lexicon, words: readonly Word[], most: number): Profile[] {
  const { index, patterns } = indexOf(lexicon);
  const { profiles } = lexicon;
  const scores = new Float32Array(profiles.length);
  const telling = words.filter(
    (word) => word.verbs.length > 0 || !is(word, 'article', 'polite', 'on', 'in', 'to', 'for', 'of'),
  );
  for (const word of new Map(telling.map((each) => [each.folded, each])).values()) {
    const keys = [
      ...keysOf(word),
      ...(word.assigns === undefined ? [] : wordsOf(word.assigns).flatMap(keysOf)),
      ...word.verbs.map((verb) => `!${verb}`),
      ...lexicon.targetsWith(word).map(({ name }) => `@${name}`),
      ...(/\d/.test(word.text) ? patterns.filter((pattern) => pattern.matches(word.text)) : []).map(
        ({ source }) => `/${source}`,
      ),
    ];
    const worth = new Map<number, number>();
    for (const [weight, holders] of keys.flatMap((key) => [...(index.get(key) ?? [])]))
      for (const at of holders) worth.set(at, Math.max(worth.get(at) ?? 0, weight));
    const rarity = Math.log(2 + profiles.length / worth.size);
    for (const [at, weight] of worth) scores[at] = (scores[at] ?? 0) + weight * rarity;
  }
  return profiles
    .flatMap((profile, at) => (scores[at] ? { profile, score: scores[at] } : []))
    .sort((a, b) => b.score - a.score || a.profile.nouns.length - b.profile.nouns.length)
    .slice(0, most)
    .map(({ profile }) => profile);
}

/** Aliases for `/playbooks WORD`, the best first. */
export function searchPlaybooks(rulebook: Rulebook, text: string): string[] {
  const lexicon = lexiconOf(rulebook);
  const likely = likelyPlaybooks(lexicon, wordsOf(text, lexicon), Infinity).map(({ playbook }) => playbook.alias);
  const part = text.trim().toLowerCase();
  const aliases = [...rulebook.playbooks.keys()].filter((alias) => part !== '' && alias.includes(part));
  return [...new Set([...aliases.filter((alias) => alias === part), ...likely, ...aliases])];
}

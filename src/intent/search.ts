import type { Pattern, Playbook, Rulebook } from '../rulebook/rulebook.js';
import { roleOf } from './grammar.js';
import { lexiconOf, settingNames, type Lexicon } from './lexicon.js';
import { readMessage, type Message, type Word } from './message.js';
import { ordersBehindPast } from './morphology.js';
import { oncePer } from './once.js';
import { append } from './phrase-index.js';
import { actionsNamedBy, actionsOf, type Term } from './terms.js';

/** What a word is worth, by where the playbook has it. */
const WEIGHT = { phrase: 4, setting: 3, description: 1, value: 1, target: 0.5 } as const;

const MOST_PATTERNS = 50;

interface Posting {
  readonly weight: number;
  /** Positions in `playbooks`. */
  readonly holders: number[];
}

interface Index {
  readonly playbooks: readonly Playbook[];
  readonly byKey: ReadonlyMap<string, readonly Posting[]>;
  readonly byTarget: ReadonlyMap<string, readonly number[]>;
  /** The patterns of required variables, by their source. */
  readonly byPattern: ReadonlyMap<string, Posting & { readonly pattern: Pattern }>;
}

/** Built on first use, since a message that the lexicon reads whole never needs it. */
const indexOf = oncePer((lexicon: Lexicon): Index => {
  const playbooks = [...lexicon.rulebook.playbooks.values()];
  const byKey = new Map<string, Posting[]>();
  const byTarget = new Map<string, number[]>();
  const byPattern = new Map<string, Posting & { pattern: Pattern }>();
  const postings = new Map<Term, Posting[]>();
  for (const [position, playbook] of playbooks.entries()) {
    const enter = (terms: readonly Term[], weight: number): void => {
      for (const term of terms) {
        let posting = postings.get(term)?.find((known) => known.weight === weight);
        if (!posting) {
          posting = { weight, holders: [] };
          append(postings, term, posting);
          if (!roleOf(term.word) || weight > WEIGHT.description)
            for (const key of term.keys) append(byKey, key, posting);
        }
        if (posting.holders.at(-1) !== position) posting.holders.push(position);
      }
    };
    for (const { terms, derived } of lexicon.phrasesOf(playbook))
      enter(derived ? terms.slice(0, 1) : terms, WEIGHT.phrase);
    for (const [name] of settingNames(playbook)) enter(lexicon.termsOf(name, 'name'), WEIGHT.setting);
    for (const text of new Set(Object.values(playbook.description)))
      enter(lexicon.termsOf(text, 'name'), WEIGHT.description);
    for (const target of playbook.targets) append(byTarget, target, position);
    for (const { required, pattern } of playbook.vars.values()) {
      if (!required || !pattern) continue;
      if (!byPattern.has(pattern.source) && byPattern.size < MOST_PATTERNS)
        byPattern.set(pattern.source, { weight: WEIGHT.value, holders: [], pattern });
      byPattern.get(pattern.source)?.holders.push(position);
    }
  }
  return { playbooks, byKey, byTarget, byPattern };
});

/** The playbooks that share most with the message, rare words counting for more. It ranks, and never reads. */
export function likelyPlaybooks(
  message: Message,
  most: number,
  admits: (playbook: Playbook) => boolean = () => true,
): Playbook[] {
  const { playbooks, byKey, byTarget, byPattern } = indexOf(message.lexicon);
  const scores = new Float32Array(playbooks.length);
  const add = (postings: readonly Posting[]): void => {
    if (postings.length === 0) return;
    const best = new Float32Array(playbooks.length);
    const count = postings.reduce((sum, { holders }) => sum + holders.length, 0);
    const rarity = Math.log(2 + playbooks.length / count);
    for (const { weight, holders } of postings) {
      for (const at of holders) {
        const gain = weight * rarity - (best[at] ?? 0);
        if (gain <= 0) continue;
        best[at] = weight * rarity;
        scores[at] = (scores[at] ?? 0) + gain;
      }
    }
  };
  const words = new Map(
    message.words.filter(({ role }) => !role || role === 'filler').map((word) => [word.folded, word]),
  );
  for (const word of words.values()) add([...new Set(looseKeys(word).flatMap((key) => byKey.get(key) ?? []))]);
  for (const name of new Set(message.places.flatMap(({ meaning }) => (meaning.kind === 'target' ? meaning.name : []))))
    add([{ weight: WEIGHT.target, holders: [...(byTarget.get(name) ?? [])] }]);

  const value = message.words.find(({ text }) => /^\d+[.-]\d/.test(text));
  if (value) add([...byPattern.values()].filter(({ pattern }) => pattern.matches(value.text)));

  const best: { playbook: Playbook; score: number }[] = [];
  for (const [at, playbook] of playbooks.entries()) {
    const score = scores[at] ?? 0;
    if (score <= (best[most - 1]?.score ?? 0) || !admits(playbook)) continue;
    const place = best.findIndex((other) => other.score < score);
    best.splice(place < 0 ? best.length : place, 0, { playbook, score });
    best.length = Math.min(best.length, most);
  }
  return best.map(({ playbook }) => playbook);
}

/** For ranking, any form of a verb will do. */
export function looseKeys({ senses, phrasal, folded, assigns }: Word): string[] {
  const orders = [...ordersBehindPast(folded), ...ordersBehindPast(folded.replace(/ing$/, 'ed'))];
  const keys = [
    ...senses.keys(),
    ...(phrasal?.senses.keys() ?? []),
    ...orders.flatMap(actionsOf),
    ...actionsNamedBy(folded),
  ];
  const neighbours = keys.includes('~reload') || keys.includes('~reboot') ? ['~restart'] : [];
  return [...keys, ...neighbours, ...(assigns === undefined ? [] : [`=${assigns}`])];
}

/** Whether some playbook has this word as a variable or a choice. */
export function isKnownSetting(lexicon: Lexicon, { senses }: Word): boolean {
  const { byKey } = indexOf(lexicon);
  return [...senses.keys()].some((key) => byKey.get(key)?.some(({ weight }) => weight === WEIGHT.setting));
}

/** Aliases for `/playbooks WORD`, the best first. */
export function searchPlaybooks(rulebook: Rulebook, text: string): string[] {
  const likely = likelyPlaybooks(readMessage(lexiconOf(rulebook), text), rulebook.playbooks.size);
  const part = text.trim().toLowerCase();
  const aliases = [...rulebook.playbooks.keys()].filter((alias) => part !== '' && alias.includes(part));
  return [...new Set([...aliases.filter((alias) => alias === part), ...likely.map(({ alias }) => alias), ...aliases])];
}

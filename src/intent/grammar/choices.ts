// Tags values that need no guess at their variable: `name=value`, and a choice that the catalog lists.
import { readBoolean } from '../../rulebook/value.js';
import { equalsOf, is, overlap } from '../language/meaning.js';
import { CONNECTIVE_ROLES } from '../language/small-words.js';
import { fold } from '../language/tokens.js';
import { isSameThing, typed, type Word } from '../language/words.js';
import { isSource, labelledBy } from './labels.js';
import { isPlaced, match, type Tagger } from './tag.js';

/** `name=value`. A name that the playbook lacks is kept, for the policy to refuse. */
export const tagAssignment: Tagger = ({ word, profile: { playbook } }) => {
  const { assigns, text } = word;
  if (assigns === undefined) return undefined;
  const isCalled = (names: readonly string[], said: string): boolean => names.some((name) => fold(name) === fold(said));
  const variable =
    playbook.vars.get(assigns) ??
    [...playbook.vars.values()].find(({ name, phrases }) => isCalled([name, ...phrases], assigns));
  if (!variable && /^env(ironment)?$/i.test(assigns)) return { kind: 'environment', words: [word] };
  const choices = [...(variable?.choices ?? [])];
  const canonical = (said: string): string =>
    variable?.choices?.has(said)
      ? said
      : (choices.find(([choice, phrases]) => isCalled([choice, ...phrases], said))?.[0] ?? said);
  const { type } = variable?.expected ?? {};
  const value =
    type === 'bool'
      ? String(readBoolean(text) ?? text)
      : (type === 'list' ? text.split(',') : [text])
          .map((item) => canonical(type === 'list' ? item.trim() : item))
          .join(',');
  return { kind: 'text', words: [word], name: variable?.name ?? assigns, value };
};

export const tagChoice: Tagger = (spot) => {
  const { message, profile, word, ahead, lead, before } = spot;
  const about = profile.nouns.flatMap(({ things }) => things);
  // A verb stands for a choice such as `on`, and the preposition does not.
  const same = (said: Word, known: Word): boolean =>
    (said.mood === 'order' && overlap([...known.verbs, ...equalsOf(known.verbs, about)], said.verbs)) ||
    (known.folded !== 'on' && isSameThing(said, known));
  const found = profile.settings.flatMap(({ variable, choices }) =>
    choices.flatMap(({ value, words: phrase }) => {
      const words = match(spot, phrase, same);
      return words ? { variable, value, words, exact: typed(words) === value } : [];
    }),
  );
  const longest = found.filter(({ words }) => found.every((other) => other.words.length <= words.length));
  const labelled = longest.filter(({ variable }) => variable === labelledBy(spot)?.variable);
  const directed = longest.filter(({ variable }) => isSource(variable) === is(lead, 'from'));
  const [choice, ...rivals] =
    [labelled, longest.filter(({ exact }) => exact && directed.length === longest.length), directed, longest].find(
      ({ length }) => length > 0,
    ) ?? [];
  if (!choice || rivals.some(({ variable, value }) => variable !== choice.variable || value !== choice.value))
    return undefined;

  const { name } = choice.variable;
  const isTarget = message.lexicon.targetsWith(word).some((target) => profile.playbook.targets.includes(target.name));
  const isPlace =
    isPlaced(spot) ||
    is(ahead[1], 'host', 'hosts') ||
    before.some((tag) => tag.kind === 'choice' && tag.name === name && !is(lead, 'and'));
  if (isPlace && (isTarget || is(word, ...CONNECTIVE_ROLES)) && labelled.length === 0) return undefined;
  return { kind: 'choice', words: choice.words, name, value: choice.value };
};

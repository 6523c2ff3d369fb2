// Tags the names of a playbook's variables, and tells which variable a name announces.
import type { Variable } from '../../rulebook/rulebook.js';
import type { Setting } from '../catalog/profile.js';
import { is, overlap } from '../language/meaning.js';
import { quantityAt } from '../language/quantity.js';
import { isSameThing, type Word } from '../language/words.js';
import type { Spot, Tagger } from './tag.js';

export const isSource = ({ name }: Variable): boolean => /(^|_)(source|src|from|old)(_|$)/.test(name);
export const isNumeric = ({ variable: { expected } }: Setting): boolean =>
  expected.type === 'int' || expected.type === 'float';
export const isSwitch = ({ variable }: Setting): boolean => variable.expected.type === 'bool';
export const isLabel = (setting: Setting, word: Word | undefined): boolean =>
  word !== undefined &&
  setting.labels.some(
    (label) =>
      isSameThing(word, label.word) ||
      ((isSwitch(setting) || word.mood === 'noun') && word.mood !== 'report' && overlap(word.verbs, label.word.verbs)),
  );
export const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The variable whose name was just said: "version 2.4", "timeout to 30", "branch: main". */
export function labelledBy({ profile, before }: Spot): Setting | undefined {
  const [last, earlier] = before
    .slice(-2)
    .reverse()
    .flatMap(({ words }) => words.slice(-1));
  const label = is(last, 'to', 'of') ? earlier : last;
  return /^[:-]?$/.test(label?.pause ?? '')
    ? only(profile.settings.filter((each) => !isSwitch(each) && isLabel(each, label)))
    : undefined;
}

/** A variable's name. For a switch it is the value too: "migrations", "migrations: no", «миграции не нужны». */
export const tagLabel: Tagger = ({ message, profile, word, ahead, before }) => {
  // The verb of "and run migrations".
  const isLed = overlap(word.verbs, ['apply', 'enable', 'disable']) && before.some(({ kind }) => kind === 'verb');
  const first = isLed && profile.settings.some((each) => isSwitch(each) && isLabel(each, ahead[1])) ? 1 : 0;
  const runs = profile.settings.map((setting) => {
    const end = ahead.findIndex((each, at) => at >= first && !isLabel(setting, each));
    return { setting, words: ahead.slice(0, end < 0 ? undefined : end) };
  });
  const longest = runs.filter(
    ({ words }) => words.length > first && runs.every((other) => other.words.length <= words.length),
  );
  const [found] = longest.length > 1 && longest.some(({ setting }) => isSwitch(setting)) ? [] : longest;
  if (!found) return undefined;
  const { setting, words } = found;
  const { name } = setting.variable;
  if (!isSwitch(setting) && quantityAt(message.words, word.at - 1)?.length === 2) return undefined;
  if (!isSwitch(setting)) return { kind: 'label', words, name };

  const last = words.at(-1) ?? word;
  const [next, after] = /^[:-]?$/.test(last.pause) ? message.words.slice(last.at + 1, last.at + 3) : [];
  // In "force no migrations", the "no" belongs to what follows.
  const isMark = is(next, 'yes', 'no')
    ? !after || after.clause !== next?.clause || after.roles.length > 0
    : /^(on|off)$/.test(next?.folded ?? '') && next?.mood === 'order';
  const marks = is(next, 'not') && is(after, 'light', 'wish') ? [next, after] : isMark ? [next] : [];
  const isOff = [...words.slice(0, first), ...marks].some(
    (mark) => is(mark, 'no', 'not') || mark?.verbs.includes('disable'),
  );
  const negative = setting.labels.some((label) => label.negative && isSameThing(last, label.word));
  return {
    kind: 'switch',
    words: [...words, ...marks.flatMap((mark) => mark ?? [])],
    name,
    value: String(isOff === negative),
  };
};

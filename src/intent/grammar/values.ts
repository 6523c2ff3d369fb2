// Tags a playbook's variables: their names, and their values in each form.
import type { Variable } from '../../rulebook/rulebook.js';
import { readBoolean, readValue } from '../../rulebook/value.js';
import type { Setting } from '../catalog/profile.js';
import { equalsOf, is, overlap } from '../language/meaning.js';
import { isRussian } from '../language/morphology.js';
import { convert, numberOf, quantityAt, unitOf } from '../language/quantity.js';
import { CONNECTIVE_ROLES } from '../language/small-words.js';
import { fold } from '../language/tokens.js';
import { isSameThing, typed, type Word } from '../language/words.js';
import { isHostShaped } from './places.js';
import { isPlaced, isUnknown, match, type Spot, type Tag, type Tagger } from './tag.js';
import { readTime } from './time.js';

export const isSource = ({ name }: Variable): boolean => /(^|_)(source|src|from|old)(_|$)/.test(name);
const isNumeric = ({ variable: { expected } }: Setting): boolean =>
  expected.type === 'int' || expected.type === 'float';
const isSwitch = ({ variable }: Setting): boolean => variable.expected.type === 'bool';
const isLabel = (setting: Setting, word: Word | undefined): boolean =>
  word !== undefined &&
  setting.labels.some(
    (label) =>
      isSameThing(word, label.word) ||
      ((isSwitch(setting) || word.mood === 'noun') && word.mood !== 'report' && overlap(word.verbs, label.word.verbs)),
  );
const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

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

/** The variable whose name was just said: "version 2.4", "timeout to 30", "branch: main". */
function labelledBy({ profile, before }: Spot): Setting | undefined {
  const [last, earlier] = before
    .slice(-2)
    .reverse()
    .flatMap(({ words }) => words.slice(-1));
  const label = is(last, 'to', 'of') ? earlier : last;
  return /^[:-]?$/.test(label?.pause ?? '')
    ? only(profile.settings.filter((each) => !isSwitch(each) && isLabel(each, label)))
    : undefined;
}

export const tagQuantity: Tagger = (spot) => {
  const { profile, ahead, lead, before, guessing } = spot;
  const quantity = quantityAt(ahead, 0);
  // The end of a longer amount, "1 hour 30 minutes", or the start of a delay.
  if (
    !quantity ||
    before
      .slice(-2)
      .some(({ words }) =>
        words.some((word) => word.clause === ahead[0]?.clause && word.at === ahead[0].at - 1 && unitOf(word.folded)),
      ) ||
    /^(in|at|after|every|через|в)$/.test(lead?.folded ?? '')
  )
    return undefined;
  const words = ahead.slice(0, quantity.length + Number(ahead[quantity.length]?.folded === 'old'));
  if (ahead[quantity.length]?.folded === 'from' && ahead[quantity.length + 1]?.folded === 'now') return undefined;
  const fitting = profile.settings.filter(({ unit }) => unit === quantity.unit || (unit && convert(quantity, unit)));
  const setting =
    fitting.find((each) => each === labelledBy(spot) || isLabel(each, ahead[quantity.length])) ??
    only(fitting.filter(({ unit }) => unit === quantity.unit)) ??
    only(fitting);
  // «До 3 часов» is as likely a time of day.
  if (
    !setting?.unit ||
    (/^(до|к)$/.test(lead?.folded ?? '') && quantity.unit === 'hour' && setting !== labelledBy(spot))
  )
    return undefined;
  // A unit that only the variable's name suggests is too little to multiply by.
  const guessed = setting.unit !== quantity.unit && !setting.variable.unit;
  const value = convert(quantity, setting.unit) ?? quantity.amount;
  return guessed && !guessing ? undefined : { kind: 'quantity', words, name: setting.variable.name, value, guessed };
};

export const tagNumber: Tagger = (spot) => {
  const { profile, word, ahead, lead, before, guessing } = spot;
  const value = numberOf(word.folded.replace(/^[#№]/, ''));
  if (value === undefined || quantityAt(ahead, 0)) return undefined;
  const numeric = profile.settings.filter(isNumeric);
  const tag = (setting: Setting): Tag => ({ kind: 'number', words: [word], name: setting.variable.name, value });
  const unset = numeric.filter(
    ({ variable }) => !before.some((other) => other.kind !== 'label' && other.name === variable.name),
  );
  const named =
    unset.find((each) => each === labelledBy(spot)) ?? only(numeric.filter((each) => isLabel(each, ahead[1])));
  if (named) return tag(named);

  const setting = only(unset.filter(({ variable }) => variable.required)) ?? only(unset) ?? only(numeric);
  if (
    !setting ||
    is(lead, 'in', 'except', 'ticket') ||
    is(ahead[1], 'host', 'hosts') ||
    (!/\d/.test(word.text) && !is(lead, 'to'))
  )
    return undefined;
  // In "on web 2" the number may be a host's, and in "2 databases" it counts those.
  const isBare =
    !['target', 'host'].includes(before.at(-1)?.kind ?? '') || word.clause !== before.at(-1)?.words[0]?.clause;
  const isSure = setting.variable.required ? isBare : !setting.unit && is(lead, 'to', 'keep', 'last');
  return isSure ? tag(setting) : guessing && isBare && !setting.unit ? { ...tag(setting), guessed: true } : undefined;
};

/** The word as a value that the variable takes. "v2.4" is 2.4. */
export function valueIn(variable: Variable, { text, quote }: Word): string | undefined {
  const forms = [quote, text, text.replace(/^[vв#№](?=\d)/i, ''), text.replace(/^https?:\/\/([\w.-]+)\/?$/, '$1')];
  return forms.find((form) => form !== undefined && readValue(variable, form) !== undefined);
}

const isText = (setting: Setting): boolean => !isSwitch(setting) && !isNumeric(setting) && !setting.variable.choices;

/** After its variable's name, almost any word is a value, even one that the variable refuses: the policy will say why. */
export const tagLabelledText: Tagger = (spot) => {
  const { profile, word, ahead, before } = spot;
  const setting = labelledBy(spot);
  if (
    !setting ||
    !isText(setting) ||
    spot.lead?.folded === 'до' ||
    before.some((tag) => tag.kind === 'text' && tag.name === setting.variable.name)
  )
    return undefined;
  const { variable } = setting;
  const value = valueIn(variable, word);
  if (word.quote !== undefined && word.quote !== before.at(-1)?.words.at(-1)?.quote)
    return {
      kind: 'text',
      words: ahead.filter(({ quote }) => quote === word.quote),
      name: variable.name,
      value: value === word.quote ? value : word.quote,
    };

  const last = before.at(-1);
  const label = last?.words.at(-1);
  const hasDigit = /\d/.test(word.text);
  const isProse =
    word.roles.length > 0 ||
    isRussian(word.folded) ||
    word.folded.endsWith('ly') ||
    last?.kind === 'small' ||
    readTime([{ ...word, at: 0 }], () => true) !== undefined;
  // A word of the playbook's own name promises no value: "unlock user account".
  const isAnnounced =
    label !== undefined &&
    !profile.names.some(({ nouns, taught }) => taught && nouns.some((noun) => isSameThing(label, noun)));
  const isValue =
    value === undefined
      ? hasDigit && !isHostShaped(word) && !quantityAt(ahead, 0)
      : hasDigit || (!isProse && (isAnnounced || isUnknown(word)));
  const words = ahead.filter(
    (each) => each === word || (word.compound !== undefined && each.compound === word.compound),
  );
  return isValue && words.length === 1
    ? { kind: 'text', words, name: variable.name, value: value ?? word.text }
    : undefined;
};

/** A value that shows by its shape whose it is: "deploy 2.4". */
export const tagText: Tagger = (spot) => {
  const { message, profile, word, ahead, lead, before, guessing } = spot;
  const open = profile.settings.filter(isText).map(({ variable }) => variable);
  if (word.roles.length > 0 || quantityAt(ahead, 0)) return undefined;
  const taking = open.filter((variable) => valueIn(variable, word) !== undefined);
  const unset = taking.filter(
    ({ name, expected }) => expected.type === 'list' || !before.some((tag) => tag.kind === 'text' && tag.name === name),
  );
  const named = only(
    profile.settings.filter((each) => taking.includes(each.variable) && isLabel(each, ahead[1])),
  )?.variable;
  const isVersion = /^v?\d+[.,]\d\S*$/i.test(word.text) && !isHostShaped(word);
  const refusing = isVersion && taking.length === 0 ? only(open.filter(({ required }) => required)) : undefined;
  const variable = named ?? only(unset.filter(({ required }) => required)) ?? only(unset) ?? only(taking) ?? refusing;
  // «К 10.30» is a time, and «выкати версию до 3.5» an upper bound.
  const isBound =
    lead?.folded === 'до' && before.some(({ kind, words }) => kind === 'verb' && words[0]?.verbs.includes('deploy'));
  if (!variable || isBound || (/^(в|к|at|by)$/.test(lead?.folded ?? '') && /^\d\d?\.[0-5]\d$/.test(word.text)))
    return undefined;
  const tag = {
    kind: 'text',
    words: [word],
    name: variable.name,
    value: valueIn(variable, word) ?? word.text,
  } as const;

  const isAwaited = variable.required && !before.some((other) => other.kind === 'text' && other.name === variable.name);
  if (isHostShaped(word)) {
    const takesAnyName = ['host-01', 'host01.lan'].some((name) => readValue(variable, name) !== undefined);
    const isNumbered = /^[a-z-]+\d{1,3}(\.|$)/.test(word.folded);
    return (
      takesAnyName
        ? (isAwaited || (variable.required && unset.includes(variable) && !isPlaced(spot))) &&
          !isNumbered &&
          !is(lead, 'except', 'host') &&
          !/^[\d.]+$/.test(word.text)
        : !isPlaced(spot) || (isAwaited && !is(lead, 'except', 'host'))
    )
      ? tag
      : undefined;
  }
  const isNumber = /^\d+$/.test(word.text);
  if (word.quote === word.text || (isNumber ? isAwaited && !isPlaced(spot) : /[\d./@_:]/.test(word.text))) return tag;
  const mayBeName =
    !isRussian(word.folded) &&
    word.verbs.length === 0 &&
    !message.lexicon.has(word.folded) &&
    !is(lead, 'on', 'except') &&
    word.at > 0 &&
    !word.folded.includes("'");
  return guessing && mayBeName && (isAwaited || variable === named) ? { ...tag, guessed: true } : undefined;
};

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

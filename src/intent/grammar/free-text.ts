// Tags the values of variables that take any text of a shape: a version, a branch, an address.
import type { Variable } from '../../rulebook/rulebook.js';
import { readValue } from '../../rulebook/value.js';
import type { Setting } from '../catalog/profile.js';
import { is } from '../language/meaning.js';
import { isRussian } from '../language/morphology.js';
import { quantityAt } from '../language/quantity.js';
import { isSameThing, type Word } from '../language/words.js';
import { isLabel, isNumeric, isSwitch, labelledBy, only } from './labels.js';
import { isHostShaped } from './places.js';
import { isPlaced, isUnknown, type Tagger } from './tag.js';
import { readTime } from './time.js';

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

// Tags numbers, with or without a unit, as the values of a playbook's variables.
import type { Setting } from '../catalog/profile.js';
import { is } from '../language/meaning.js';
import { convert, numberOf, quantityAt, unitOf } from '../language/quantity.js';
import { isLabel, isNumeric, labelledBy, only } from './labels.js';
import type { Tag, Tagger } from './tag.js';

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

import type { Variable } from '../rulebook/rulebook.js';
import { readValue } from '../rulebook/value.js';
import { leadOf, type Word } from './message.js';
import { isNumeric, quantityAt } from './quantity.js';
import { isHostShaped } from './read-hosts.js';
import { unitOfVariable, valueIn } from './read-values.js';
import type { PlaybookReading } from './sheet.js';

/** Reads a value by its shape alone, where only one variable can take it: "deploy 2.4". Else it is only offered. */
export function readBareValues(sheet: PlaybookReading): void {
  const open = [...sheet.playbook.vars.values()].filter(
    (variable) => variable.expected.type !== 'bool' && (!variable.choices || isNumeric(variable)),
  );
  for (const word of open.length > 0 ? sheet.free() : []) {
    if (word.role !== undefined || sheet.hasWord(word.senses)) continue;
    const isNumber = /^-?\d+$/.test(word.text);
    // "3 hosts" counts something else.
    if (isNumber && word.pause === '' && sheet.words[word.at + 1]?.role === 'host') continue;
    const accepting = open.filter((variable) => valueIn(variable, word) !== undefined);
    // A number out of range goes on to the policy, which says what the range is.
    const mayRefuse = (variable: Variable): boolean =>
      isNumber && isNumeric(variable) && (variable.required || accepting.length === 0);
    const possible = open.filter((variable) => accepting.includes(variable) || mayRefuse(variable));
    const unset = possible.filter(({ name, expected }) => !sheet.values.has(name) || expected.type === 'list');
    const [variable, rival] =
      [unset.filter(({ required }) => required), unset, accepting].find(({ length }) => length > 0) ?? [];
    if (!variable) continue;
    const value = valueIn(variable, word) ?? word.text;
    const isPlain = isNumber || isNumeric(variable) ? isPlainlyNumber : isPlainlyText;
    if (!rival && isPlain(sheet, variable, word)) sheet.set(variable.name, value, word);
    else if (accepting.length > 0 && !sheet.guesses.has(variable.name) && !quantityAt(sheet.words, word.at))
      sheet.guesses.set(variable.name, value);
  }
}

function isPlainlyNumber(sheet: PlaybookReading, variable: Variable, word: Word): boolean {
  if (quantityAt(sheet.words, word.at)) return false;
  const lead = leadOf(sheet.words, word.at);
  if (lead?.folded === 'до') return unitOfVariable(variable).unit !== 'hour';
  if (lead?.folded === 'to') return true;
  // In "on web 2" the number may be a host's, and "by 2" is not "to 2".
  const followsTarget = sheet.message.places.some(({ to, meaning }) => to === word.at && meaning.kind === 'target');
  const mayBeHost = lead !== undefined && !sheet.inPhrase(lead) && (isHostShaped(lead) || followsTarget);
  const isLed = ['on', 'to', 'from', 'and', 'except', 'host', 'ticket'].includes(lead?.role ?? '');
  return variable.required && !mayBeHost && !isLed;
}

function isPlainlyText(sheet: PlaybookReading, variable: Variable, word: Word): boolean {
  const { role: lead, folded = '' } = leadOf(sheet.words, word.at) ?? {};
  // "By 10.30" is a time, and "over 2.4" the old version.
  if (/^(by|over|к|за)$/.test(folded) && /^\d+\.\d+$/.test(word.text)) return false;
  if (lead === 'except' || lead === 'without' || lead === 'from' || lead === 'host') return false;
  if (word.quote === word.text) return true;
  if (!/[\d./@_:]/.test(word.text) && !(word.text.includes('-') && variable.required)) return false;
  if (!isHostShaped(word)) return true;
  const isAwaited = variable.required && !sheet.values.has(variable.name);
  const takesAnyName = ['host-01', 'host01.lan'].some((name) => readValue(variable, name) !== undefined);
  if (!takesAnyName) return lead !== 'on' || isAwaited;
  return isAwaited && lead !== 'on' && !/^[a-z-]+\d+(\.|$)/.test(word.folded);
}

/** A date is a variable's value, and not the day to run on, where the playbook asks for one. */
export function isWantedDate(sheet: PlaybookReading, word: Word): boolean {
  return /^\d{4}-/.test(word.text) && sheet.unset().some((variable) => valueIn(variable, word) !== undefined);
}

/** "Deploy 2.4.1.7" deserves the variable's refusal, and not "I do not know this word". */
export function readRefusedValue(sheet: PlaybookReading): void {
  const [variable, rival] = sheet.unset().filter(({ required, pattern }) => required && pattern);
  const [word, other] = [...sheet.free()].filter(({ text }) => /^v?\d+[.,]\S+$/i.test(text));
  if (!variable || !word || rival || other || sheet.naming.words.length === 0) return;
  if (valueIn(variable, word) === undefined) sheet.set(variable.name, word.text, word);
}

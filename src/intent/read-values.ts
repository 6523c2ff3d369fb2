import type { Variable } from '../rulebook/rulebook.js';
import { readBoolean, readValue } from '../rulebook/value.js';
import type { Setting } from './lexicon.js';
import { typed, type Mention, type Word } from './message.js';
import { oncePer } from './once.js';
import { isNumeric, numberOf, quantityAt, SECONDS_IN, unitOf, type Unit } from './quantity.js';
import { isHostShaped } from './read-hosts.js';
import { saysWhen } from './read-time.js';
import type { PlaybookReading } from './sheet.js';
import { fold, phraseWords } from './tokens.js';

const LINK = /^(to|of|is|as|до|на|в|равно|number|номер|no)$/;
const SPAN = /^(last|past|previous|последн\S+|прошедш\S+)$/;

/** The unit that a variable's name or phrases give. */
export const unitOfVariable = oncePer(({ name, phrases }: Variable): { readonly unit?: Unit } => {
  // `min_replicas` counts no minutes.
  const words = [name, ...phrases].flatMap((phrase) =>
    phraseWords(phrase).filter((word, index, all) => word !== 'min' || index === all.length - 1),
  );
  const units = words.flatMap((word) => (word.length > 1 ? (unitOf(word) ?? []) : []));
  return { unit: units[0] };
});

/** The word as a value that the variable accepts. "v2.4" is 2.4, and a phone's capital letter does not count. */
export function valueIn(variable: Variable, { text, folded, quote }: Word): string | undefined {
  const forms = isNumeric(variable)
    ? [numberOf(folded.replace(/^[#№]/, ''))]
    : [quote, text, text.replace(/^[vв#№](?=\d)/i, ''), text.replace(/^https?:\/\/([\w.-]+)\/?$/, '$1')];
  return forms.find((form) => form !== undefined && readValue(variable, form) !== undefined);
}

/** Reads `name=value`. A name that the playbook lacks is kept, for the policy to refuse. */
export function readAssignments(sheet: PlaybookReading): void {
  for (const word of sheet.free()) {
    const { assigns, text } = word;
    if (assigns === undefined) continue;
    const isCalled = (names: readonly string[], said: string): boolean =>
      names.some((name) => fold(name) === fold(said));
    const variable =
      sheet.playbook.vars.get(assigns) ??
      [...sheet.playbook.vars.values()].find(({ name, phrases }) => isCalled([name, ...phrases], assigns));
    const canonical = (said: string): string =>
      variable?.choices?.has(said) === false
        ? ([...variable.choices].find(([choice, phrases]) => isCalled([choice, ...phrases], said))?.[0] ?? said)
        : said;
    if (variable?.expected.type === 'list') {
      for (const item of text.split(',')) sheet.set(variable.name, canonical(item.trim()), word);
    } else if (variable?.expected.type === 'bool') sheet.set(variable.name, String(readBoolean(text) ?? text), word);
    else if (variable || !readPlaceAssignment(sheet, word)) sheet.set(variable?.name ?? assigns, canonical(text), word);
  }
}

/** `env=staging`, where the playbook has no such variable. */
function readPlaceAssignment(sheet: PlaybookReading, word: Word): boolean {
  if (!/^env(ironment)?$/i.test(word.assigns ?? '')) return false;
  const { environments } = sheet.message.lexicon.rulebook;
  const found = [...environments.values()].find(({ name, phrases }) =>
    [name, ...phrases].map(fold).includes(word.folded),
  );
  if (!found) return false;
  sheet.environments.set(found.name, [word]);
  sheet.take(word);
  return true;
}

/** Reads "30 minutes" for a variable that counts minutes. In another unit it is only offered. */
export function readQuantities(sheet: PlaybookReading): void {
  const numeric = [...sheet.playbook.vars.values()].filter(isNumeric);
  if (numeric.length === 0) return;
  for (const word of sheet.free()) {
    const quantity = quantityAt(sheet.words, word.at);
    const before = sheet.words[word.at - 1];
    if (!quantity || saysWhen(sheet.words, word.at, word.at + quantity.length)) continue;
    // The end of a longer amount: "twenty five minutes", "1 hour 30 minutes".
    if (sheet.isFree(before) && before.pause === '' && quantityAt(sheet.words, word.at - 2)?.length === 2) continue;
    if (sheet.isFree(before) && before.pause === '' && /^\d+$/.test(numberOf(before.folded) ?? '')) continue;
    const [variable, rival] = numeric.filter((candidate) => unitOfVariable(candidate).unit === quantity.unit);
    if (variable && !rival) {
      const span = before && SPAN.test(before.folded) ? [before] : [];
      sheet.set(variable.name, quantity.amount, ...span, ...sheet.words.slice(word.at, word.at + quantity.length));
    }
    for (const other of variable ? [] : numeric) {
      const { unit } = unitOfVariable(other);
      const [said, wanted] = [SECONDS_IN[quantity.unit], unit && SECONDS_IN[unit]];
      if (said && wanted) sheet.guesses.set(other.name, String((Number(quantity.amount) * said) / wanted));
    }
  }
}

/** Reads values that stand beside their variable's name: "version 2.4", "3 replicas". */
export function readNamedValues(sheet: PlaybookReading, mentions: readonly Mention<Setting>[]): void {
  for (const mention of mentions.toSorted((a, b) => a.from - b.from)) {
    const { variable } = mention.meaning;
    if (!mention.words.every((word) => sheet.isFree(word) || sheet.inPhrase(word))) continue;
    const found = valueBefore(sheet, mention, mentions) ?? valueAfter(sheet, mention);
    if (!found) continue;
    sheet.set(variable.name, found.value, ...found.words);
    sheet.take(...mention.words);
    if (variable.expected.type === 'list') readMoreItems(sheet, variable, found.words.at(-1));
  }
}

interface Found {
  readonly value: string;
  readonly words: readonly Word[];
}

function valueBefore(
  sheet: PlaybookReading,
  { from, to, meaning: { variable } }: Mention<Setting>,
  all: readonly Mention<Setting>[],
): Found | undefined {
  const word = sheet.words[from - 1];
  if (!sheet.isFree(word) || word.pause !== '' || !isNumeric(variable)) return undefined;
  const value = numberOf(word.folded);
  const [lead, next] = [sheet.words[from - 2], sheet.words[to]];
  if (value === undefined || quantityAt(sheet.words, word.at) || /^(by|еще|more)$/.test(lead?.folded ?? ''))
    return undefined;
  const isFollowed = sheet.isFree(next) && next.clause === word.clause && numberOf(next.folded) !== undefined;
  // In "4 shards 2 replicas" the next number has a name of its own.
  return isFollowed && !all.some((other) => other.from === to + 1) ? undefined : { value, words: [word] };
}

function valueAfter(
  sheet: PlaybookReading,
  { from, to, words, meaning: { variable } }: Mention<Setting>,
): Found | undefined {
  const [last, first] = [words.at(-1), sheet.words[to]];
  const link = first && LINK.test(first.folded) ? [first] : [];
  const word = sheet.words[to + link.length];
  if (!sheet.isFree(word) || !/^[:-]?$/.test(last?.pause ?? '')) return undefined;
  const quoted = sheet.words.filter(({ quote, at }) => quote !== undefined && quote === word.quote && at >= word.at);
  if (word.quote !== undefined && word.quote !== last?.quote && quoted.every((part) => sheet.isFree(part)))
    return { value: valueIn(variable, word) === word.quote ? word.quote : typed(quoted), words: quoted };

  const hasDigit = /\d/.test(word.text);
  if (isNumeric(variable) && quantityAt(sheet.words, word.at)) return undefined;
  const isSmallWord = word.role !== undefined && !sheet.message.places.some(({ from }) => from === word.at);
  if (isSmallWord || (link.length > 0 && !/^v?\d/.test(word.folded) && first?.role !== undefined)) return undefined;
  const value = valueIn(variable, word);
  // A word of the playbook's own phrase promises no value: "restart service gracefully", "unlock the user account".
  const isAnnounced = words.some((part) => !sheet.inPhrase(part));
  const mayBeProse = !hasDigit && (word.folded.endsWith('ly') || sheet.words[from - 1]?.role === 'article');
  if (value !== undefined) return isAnnounced || !mayBeProse ? { value, words: [...link, word] } : undefined;
  const isMeant = variable.choices ? last?.pause === ':' : isNumeric(variable) ? /^-?\d/.test(word.text) : isAnnounced;
  const isOtherThing = !hasDigit
    ? /[а-я]/.test(word.folded) || words[0]?.role !== undefined
    : isHostShaped(word) && /-\d+$/.test(word.text);
  return isMeant && !isOtherThing ? { value: word.text, words: [...link, word] } : undefined;
}

function readMoreItems(sheet: PlaybookReading, variable: Variable, last: Word | undefined): void {
  while (last) {
    const joined = sheet.words[last.at + 1]?.role === 'and';
    const word = sheet.words[last.at + (joined ? 2 : 1)];
    if (!sheet.isFree(word) || word.role !== undefined || (!joined && last.pause !== ',')) return;
    const value = valueIn(variable, word);
    if (value === undefined) return;
    sheet.set(variable.name, value, word);
    last = word;
  }
}

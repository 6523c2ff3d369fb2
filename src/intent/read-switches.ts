import type { Setting } from './lexicon.js';
import { leadsToPlace, type Mention, type Word } from './message.js';
import type { PlaybookReading } from './sheet.js';

const YES = /^(yes|true|on|enabled|да|вкл|включен[аоы]?|нуж(ен|на|но|ны))$/;
const NO = /^(no|false|off|disabled|нет|выкл|выключен[аоы]?|отключен[аоы]?)$/;
const NEGATIVE_NAME = /^(skip|no|disable|without|ignore)[_-]/i;
const STATE_NAME = /(^|_)(enabled?|active|state|on)$/i;

/** Reads booleans: "with migrations", «без миграций», "migrations: no". */
export function readSwitches(sheet: PlaybookReading, mentions: readonly Mention<Setting>[]): void {
  let previous: { readonly to: number; readonly value: boolean } | undefined;
  for (const mention of mentions.toSorted((a, b) => a.from - b.from)) {
    const { name } = mention.meaning.variable;
    const before = markBefore(sheet, mention.from);
    const after = markAfter(sheet, mention.to);
    if (before && after && before.value !== after.value && !before.value) continue;
    const link = previous?.to === mention.from - 1 ? sheet.words[mention.from - 1] : undefined;
    const isNeither = link !== undefined && previous?.value === false && /^(or|nor|или)$/.test(link.folded);
    const isListed = link?.role === 'and' || isNeither;
    const mark = after ?? before;
    // In "without backup, restart" the "without" may cover both.
    if (!mark && previous?.to === mention.from && !previous.value) continue;
    // "Only migrations" and "all but migrations" say more than yes.
    if (
      !mark &&
      ['only', 'but'].includes(
        sheet.words.slice(0, mention.from).findLast(({ role }) => role !== 'article')?.role ?? '',
      )
    )
      continue;
    if (isNeither) sheet.take(link);
    if (!mark && mention.words.every((word) => sheet.inPhrase(word))) continue;
    // With `skip_tests` and the phrase "tests", nobody can say which way "with tests" goes.
    const saysNegative = mention.words.some((word) => polarity(word) === false || /^(ignore|игнор)/.test(word.folded));
    if (NEGATIVE_NAME.test(name) && !saysNegative) continue;
    const value = mark?.value ?? (isListed ? previous?.value : undefined) ?? true;
    sheet.set(name, String(value), ...mention.words, ...(before?.words ?? []), ...(after?.words ?? []));
    previous = { to: mention.to, value };
  }
  readState(sheet);
}

/** A yes or no on its own, as in the answer to a question. */
export function switchValue({ folded }: Word): boolean | undefined {
  return YES.test(folded) ? true : NO.test(folded) ? false : undefined;
}

interface Mark {
  readonly value: boolean;
  readonly words: readonly Word[];
}

function polarity({ role, senses, folded }: Word): boolean | undefined {
  if (role === 'without' || folded === 'no' || role === 'not' || senses.has('~disable')) return false;
  return role === 'with' || folded === 'со' || senses.has('~enable') ? true : undefined;
}

function isVerbOfDoing({ role, folded, senses }: Word): boolean {
  return (
    role === 'light' || senses.has('~run') || senses.has('~apply') || /^(running|запуска|надо|нуж.*)$/.test(folded)
  );
}

function markBefore(sheet: PlaybookReading, from: number): Mark | undefined {
  const words: Word[] = [];
  for (let at = from - 1; at >= from - 4; at--) {
    const word = sheet.words[at];
    if (!word || word.pause !== '') break;
    const value = polarity(word);
    if (value === undefined && !isVerbOfDoing(word) && word.role !== 'article' && word.folded !== 'any') break;
    if (!sheet.isFree(word) && value === undefined) break;
    words.push(word);
    if (value === undefined) continue;
    // "Do not" is one negation; in "don't skip" there are two, and the first stays unread.
    const earlier = sheet.words[at - 1];
    const isOneNegation = word.role === 'not' && earlier?.role === 'not' && earlier.pause === '';
    return { value, words: isOneNegation ? [...words, earlier] : words };
  }
  return words.some(isVerbOfDoing) ? { value: true, words } : undefined;
}

function markAfter(sheet: PlaybookReading, to: number): Mark | undefined {
  const [last, word, next] = [sheet.words[to - 1], sheet.words[to], sheet.words[to + 1]];
  if (!sheet.isFree(word) || !/^[:-]?$/.test(last?.pause ?? '')) return undefined;
  if (word.folded === 'не' && sheet.isFree(next) && isVerbOfDoing(next)) return { value: false, words: [word, next] };
  if (word.folded === 'on' && leadsToPlace(sheet.message, to)) return undefined;
  // In "force no migrations", the "no" belongs to what follows.
  if (word.folded === 'no' && word.pause === '' && next && next.role === undefined && last?.pause === '')
    return undefined;
  const value = /^пропусти/.test(word.folded) && !next ? false : switchValue(word);
  return value === undefined ? undefined : { value, words: [word] };
}

/** "Disable maintenance", where the playbook's variable is `enabled`. */
function readState(sheet: PlaybookReading): void {
  const [variable, rival] = sheet
    .unset()
    .filter(({ name, expected }) => expected.type === 'bool' && STATE_NAME.test(name));
  if (!variable || rival || NEGATIVE_NAME.test(variable.name)) return;
  for (const word of sheet.words) {
    if (!sheet.isFree(word) && !sheet.inPhrase(word)) continue;
    const senses = word.phrasal?.senses ?? word.senses;
    const isState = word.folded === 'off' || (word.folded === 'on' && !leadsToPlace(sheet.message, word.at));
    if (senses.has('~enable') || senses.has('~disable')) sheet.set(variable.name, String(senses.has('~enable')), word);
    else if (isState) sheet.set(variable.name, String(word.folded === 'on'), word);
  }
}

import { HARMLESS, type Role } from './grammar.js';
import type { Message, Word } from './message.js';
import { looksLikeRussianPast } from './morphology.js';
import type { Naming } from './naming.js';
import { readHosts, readTickets } from './read-hosts.js';
import { readNames } from './read-names.js';
import { readSwitches } from './read-switches.js';
import { readTime } from './read-time.js';
import { isWantedDate, readBareValues, readRefusedValue } from './read-bare-values.js';
import { readAssignments, readNamedValues, readQuantities } from './read-values.js';
import { Sheet } from './sheet.js';
import { actionsOf } from './terms.js';
import { phraseWords } from './tokens.js';

/** A clause that opens with one of these goes on with the order: "…, on the canary only". */
const ATTACHING = new Set<Role | undefined>([
  'on',
  'to',
  'from',
  'with',
  'without',
  'only',
  'but',
  'except',
  'and',
  'all',
]);
const DESCRIBING = /^(is|are|isn't|aren't|looks|seems|went|не)$/;
const NEVER_LAST = new Set<Role | undefined>(['on', 'to', 'from', 'with', 'and', 'but']);

/** Reads the whole message as a request for one playbook. Each step sees only the words that earlier ones left. */
export function readAs(message: Message, naming: Naming): Sheet {
  const sheet = new Sheet(message, naming);
  readAssignments(sheet);
  const { variables, targets } = readNames(sheet);
  const switches = variables.filter(({ meaning }) => meaning.variable.expected.type === 'bool');
  const others = variables.filter((mention) => !switches.includes(mention));
  readSwitches(sheet, switches);
  readQuantities(sheet);
  readNamedValues(sheet, others);
  sheet.time = readTime(
    sheet.words,
    (word) => (sheet.isFree(word) && !isWantedDate(sheet, word)) || word.role === 'to',
  );
  sheet.take(...(sheet.time?.words ?? []));
  readTickets(sheet);
  readBareValues(sheet);
  readHosts(sheet, targets);
  readRefusedValue(sheet);

  // A variable's name with no value is lost unless the value stands elsewhere, or will be asked for.
  for (const { meaning, words } of others) {
    if (meaning.variable.required || sheet.values.has(meaning.variable.name)) sheet.take(...words);
  }
  takeSmallWords(sheet);
  forgetRemarks(sheet);
  return sheet;
}

function takeSmallWords(sheet: Sheet): void {
  const isSupposed = sheet.naming.words.length === 0;
  for (const word of sheet.free()) {
    const { role, senses, at, pause, phrasal } = word;
    const isCorrection = role === 'no' && at === 0 && pause !== '' && sheet.words.length > 1;
    if (isCorrection || (role === 'ticket' && sheet.tickets.size > 0)) sheet.take(word);
    if (role !== undefined) continue;
    if (repeatsValue(sheet, word)) sheet.take(word);
    // The playbook's other phrases may add a noun, but a second verb is a second request.
    const mayBelong = isSupposed || actionsOf(word.folded).length === 0;
    if (mayBelong && sheet.hasWord(senses)) sheet.take(word);
    else if (isSupposed && phrasal && sheet.hasWord(phrasal.senses))
      sheet.take(word, sheet.words[phrasal.particle] ?? word);
  }
}

/** "Keep 30 days" for `keep_days`, "the new version 2.4", and "scale up to 8". */
function repeatsValue({ values, valueWords, words, naming }: Sheet, { folded, at }: Word): boolean {
  if (/^(new|нов(ую|ый|ой|ая|ое))$/.test(folded))
    return valueWords.some((value) => /^v?\d+\./.test(value.folded) && value.at > at && value.at <= at + 2);
  if (/^(up|down)$/.test(folded))
    return (
      naming.words.some(({ senses }) => senses.has('~scale')) &&
      valueWords.some((value) => words[value.at - 1]?.folded === 'to')
    );
  return [...values].some(([name, [value]]) => /^\d/.test(value ?? '') && phraseWords(name).includes(folded));
}

/** The words that the reading does not account for. */
export function unplaced(sheet: Sheet): Word[] {
  return [...sheet.free()].filter((word) => !HARMLESS.has(word.role) || dangles(sheet, word));
}

/** A message that ends in "on" or "and" was cut short. */
function dangles({ words }: Sheet, { role, at }: Word): boolean {
  return at === words.length - 1 && NEVER_LAST.has(role);
}

/** The clauses that are remarks beside the order, such as a symptom. */
export function asidesOf(sheet: Sheet): Set<number> {
  const left = unplaced(sheet);
  const anchor = sheet.naming.words[0] ?? supposedVerb(sheet, left);
  if (!anchor) return new Set();
  const asides = new Set(left.flatMap(({ role, clause }) => (role === undefined ? clause : [])));
  asides.delete(anchor.clause);
  for (const { at, clause, role } of sheet.words) {
    if (at > 0 && sheet.words[at - 1]?.clause !== clause && ATTACHING.has(role)) asides.delete(clause);
  }
  return asides;
}

/** Where no phrase names the playbook, the order is the clause with the environment, unless that only describes. */
function supposedVerb({ environments, words }: Sheet, left: readonly Word[]): Word | undefined {
  const describes = (clause: number): boolean =>
    left.some((word) => word.clause === clause && (DESCRIBING.test(word.folded) || looksLikeRussianPast(word.folded)));
  const [place] = [...environments.values()].at(-1) ?? [];
  if (!place || !describes(place.clause)) return place;
  return words.find(({ role, clause }) => clause > place.clause && !role && !describes(clause)) ?? place;
}

/** "The database is slow today" and "502s everywhere" describe a symptom, and ask for no hosts and no time. */
function forgetRemarks(sheet: Sheet): void {
  const asides = asidesOf(sheet);
  const isRemark = (words: readonly Word[]): boolean => words.every(({ clause }) => asides.has(clause));
  for (const [name, words] of sheet.targets) {
    const isForeign = sheet.message.lexicon.rulebook.targets.has(name) && !sheet.playbook.targets.includes(name);
    if ((isForeign || name === 'all') && isRemark(words)) sheet.targets.delete(name);
  }
  const said = sheet.time?.words ?? [];
  if (isRemark(said) && said.every(({ folded }) => /^(today|сегодня)$/.test(folded))) sheet.time = undefined;
}

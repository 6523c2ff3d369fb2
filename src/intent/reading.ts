import type { Role } from './grammar.js';
import { withRole, type Message, type Word } from './message.js';
import { looksLikeRussianPast } from './morphology.js';
import type { Naming } from './naming.js';
import { isWantedDate, readBareValues, readRefusedValue } from './read-bare-values.js';
import { readHosts, readTickets } from './read-hosts.js';
import { readNames } from './read-names.js';
import { readSwitches } from './read-switches.js';
import { readTime } from './read-time.js';
import { readAssignments, readNamedValues, readQuantities } from './read-values.js';
import { PlaybookReading } from './sheet.js';
import { isHarmless } from './small-words.js';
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
const DESCRIBING = /^(is|are|isn't|aren't|was|were|has|looks?|seems?|went|failed|fails|broke|keeps|не|готов[аоы]?)$/;

/** Reads the whole message as a request for one playbook. Each step sees only the words that earlier ones left. */
export function readAs(message: Message, naming: Naming): PlaybookReading {
  const sheet = new PlaybookReading(message, naming);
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

function takeSmallWords(sheet: PlaybookReading): void {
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

/** "Keep 30 days" for `keep_days`, "the new version 2.4", "the new config", and "scale up to 8". */
function repeatsValue({ values, valueWords, words, naming }: PlaybookReading, { folded, at }: Word): boolean {
  if (/^(new|нов(ую|ый|ой|ая|ое|ые))$/.test(folded))
    return words
      .slice(at + 1, at + 3)
      .some((next) => next.senses.has('~config') || (valueWords.includes(next) && /^v?\d+\./.test(next.folded)));
  if (/^(up|down)$/.test(folded))
    return (
      naming.words.some(({ senses }) => senses.has('~scale')) &&
      valueWords.some((value) => words[value.at - 1]?.folded === 'to')
    );
  return [...values].some(([name, [value]]) => /^\d/.test(value ?? '') && phraseWords(name).includes(folded));
}

/** The words that the reading does not account for. */
export function unplaced(sheet: PlaybookReading): Word[] {
  return [...sheet.free()].filter((word) => !isHarmless(sheet, word));
}

/** Whether the word says how things are or were. */
export function isDescribing(word: Word | undefined): boolean {
  return word !== undefined && (DESCRIBING.test(word.folded) || looksLikeRussianPast(word.folded));
}

/** The clauses that are remarks beside the order, such as a symptom. */
export function asidesOf(sheet: PlaybookReading): Set<number> {
  const left = unplaced(sheet);
  const anchor = sheet.naming.words[0] ?? supposedVerb(sheet, left);
  if (!anchor) return new Set();
  const reasons = new Set(withRole(sheet.words, 'because').map(({ clause }) => clause));
  const remarks = left.filter(
    (word) => !word.role || reasons.has(word.clause) || (word.clause < anchor.clause && isDescribing(word)),
  );
  const asides = new Set(remarks.map(({ clause }) => clause));
  asides.delete(anchor.clause);
  for (const { at, clause, role } of sheet.words) {
    if (at > 0 && sheet.words[at - 1]?.clause !== clause && ATTACHING.has(role)) asides.delete(clause);
  }
  return asides;
}

/** Where no phrase names the playbook, the order is the clause with the environment, unless that only describes. */
function supposedVerb({ environments, words }: PlaybookReading, left: readonly Word[]): Word | undefined {
  const describes = (clause: number): boolean => left.some((word) => word.clause === clause && isDescribing(word));
  const [place] = [...environments.values()].at(-1) ?? [];
  if (!place || !describes(place.clause)) return place;
  return words.find(({ role, clause }) => clause > place.clause && !role && !describes(clause)) ?? place;
}

/** "The database is slow today" and "502s everywhere" describe a symptom, and ask for no hosts and no time. */
function forgetRemarks(sheet: PlaybookReading): void {
  const asides = asidesOf(sheet);
  const isRemark = (words: readonly Word[]): boolean => words.every(({ clause }) => asides.has(clause));
  const saysWhere = [...sheet.targets.values()].some((words) => !isRemark(words));
  for (const [name, words] of sheet.targets) {
    const isSymptom = saysWhere && sheet.words.some((word) => word.clause === words[0]?.clause && isDescribing(word));
    const isIdle =
      sheet.message.lexicon.rulebook.targets.has(name) && (isSymptom || !sheet.playbook.targets.includes(name));
    if ((isIdle || name === 'all') && isRemark(words)) sheet.targets.delete(name);
  }
  const said = sheet.time?.words ?? [];
  if (isRemark(said) && said.every(({ folded }) => /^(today|сегодня)$/.test(folded))) sheet.time = undefined;
}

import { HARMLESS, type Role } from './grammar.js';
import type { Message, Word } from './message.js';
import type { Naming } from './naming.js';
import { readHosts, readTickets } from './read-hosts.js';
import { readNames } from './read-names.js';
import { readSwitches } from './read-switches.js';
import { readTime } from './read-time.js';
import {
  isWantedDate,
  readAssignments,
  readBareValues,
  readNamedValues,
  readQuantities,
  readRefusedValue,
} from './read-values.js';
import { Sheet } from './sheet.js';
import { actionsOf } from './terms.js';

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
    // The playbook's other phrases may add a noun, but a second verb is a second request.
    const mayBelong = isSupposed || actionsOf(word.folded).length === 0;
    if (mayBelong && sheet.hasWord(senses)) sheet.take(word);
    else if (isSupposed && phrasal && sheet.hasWord(phrasal.senses))
      sheet.take(word, sheet.words[phrasal.particle] ?? word);
  }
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
  const [anchor] = sheet.naming.words.length > 0 ? sheet.naming.words : ([...sheet.environments.values()].at(-1) ?? []);
  if (!anchor) return new Set();
  const asides = new Set(unplaced(sheet).flatMap(({ role, clause }) => (role === undefined ? clause : [])));
  asides.delete(anchor.clause);
  for (const { at, clause, role } of sheet.words) {
    if (at > 0 && sheet.words[at - 1]?.clause !== clause && ATTACHING.has(role)) asides.delete(clause);
  }
  return asides;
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

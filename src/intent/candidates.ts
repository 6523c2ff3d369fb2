import { mayRun } from '../policy/access.js';
import type { Person, Playbook } from '../rulebook/rulebook.js';
import { readValue } from '../rulebook/value.js';
import type { Message, Word } from './message.js';
import { namingsIn, supposed, type Naming } from './naming.js';
import type { Asker } from './options.js';
import { asidesOf, readAs, unplaced } from './reading.js';
import { likelyPlaybooks } from './search.js';
import type { PlaybookReading } from './sheet.js';
import { actionsNamedBy } from './terms.js';

const MOST_NAMED = 24;
const MOST_SUPPOSED = 8;
/** Words times playbooks: a very long message is read for fewer of them. */
const MOST_WORK = 2400;

/** The best readings among the playbooks that the message names in full. More than one means that it is ambiguous. */
export function namedReadings(message: Message): PlaybookReading[] {
  const namings = namingsIn(message);
  const sheets = fittingFirst(message, namings)
    .slice(0, affordable(message, MOST_NAMED))
    .map((naming) => readAs(message, naming))
    .filter((sheet) => !(sheet.naming.leansOnValue && lacksValue(sheet)));
  const fewestLeft = least(sheets, leftCount);
  // Of two playbooks named by the same words, the catalog's own wording wins, and then the one that the rest fits.
  const survivors = fewestLeft.filter((sheet) => !fewestLeft.some((rival) => rival !== sheet && beats(rival, sheet)));
  return survivors.length > 0 ? survivors : fewestLeft;
}

function affordable({ words }: Message, most: number): number {
  return Math.min(most, Math.ceil(MOST_WORK / words.length));
}

/** Where very many playbooks share a phrase, those with the named target must be among the ones that are read. */
function fittingFirst({ places }: Message, namings: readonly Naming[]): readonly Naming[] {
  if (namings.length <= MOST_NAMED) return namings;
  const fits = ({ playbook }: Naming): number =>
    Number(places.some(({ meaning }) => playbook.targets.includes(meaning.name)));
  return namings.toSorted((a, b) => b.words.length - a.words.length || fits(b) - fits(a));
}

function beats(winner: PlaybookReading, loser: PlaybookReading): boolean {
  const [won, lost] = [winner.naming, loser.naming];
  if (!lost.words.every((word) => won.words.includes(word))) return false;
  if (won.looseness < 0) return true;
  if (won.words.length > lost.words.length)
    return misfits(loser) || lacksValue(loser) || won.looseness < lost.looseness;
  return won.looseness < lost.looseness || (won.looseness === lost.looseness && misfits(loser) && !misfits(winner));
}

/** Other playbooks that fit as well as one that is named only by a bare verb: "restart on staging". */
export function rivalsOf(asker: Asker, message: Message, named: readonly PlaybookReading[]): PlaybookReading[] {
  const [best] = named;
  if (!best || best.naming.looseness < 0 || !named.every(lacksValue) || best.values.size > 0) return [];
  const left = new Set(unplaced(best));
  return readingsFor(asker, message).filter(
    (sheet) =>
      !named.some(({ playbook }) => playbook === sheet.playbook) && unplaced(sheet).every((word) => left.has(word)),
  );
}

/** Playbooks closed to this person count only when they alone fit the whole message, and then bring their refusal. */
export function readingsFor({ rulebook, person }: Asker, message: Message): PlaybookReading[] {
  const open = supposedReadings(message, rulebook.people.get(person));
  if (open.some(isWhole)) return open;
  const all = supposedReadings(message);
  return all.some(isWhole) ? all : open;
}

export function isWhole(sheet: PlaybookReading): boolean {
  return unplaced(sheet).length === 0;
}

/** Readings for playbooks that the message only hints at, the likeliest first. */
export function supposedReadings(message: Message, person?: Person): PlaybookReading[] {
  const playbooks = likelyPlaybooks(
    message,
    affordable(message, MOST_SUPPOSED),
    (playbook) => !person || isOpenTo(person, playbook),
  );
  const sheets = playbooks.map((playbook) => readAs(message, supposed(playbook)));
  return least(
    sheets,
    (sheet) => 2 * unplaced(sheet).filter((word) => !isOwnNoun(sheet, word)).length + Number(misfits(sheet)),
  );
}

/** «Ротация» orders nothing, but it hints at every playbook that rotates. */
function isOwnNoun(sheet: PlaybookReading, { folded }: Word): boolean {
  const actions = actionsNamedBy(folded);
  return actions.length > 0 && sheet.hasWord(new Map(actions.map((action) => [action, 0])));
}

function isOpenTo(person: Person, { placements }: Playbook): boolean {
  for (const placement of placements.values()) if (mayRun(person, placement)) return true;
  return false;
}

export function lacksValue(sheet: PlaybookReading): boolean {
  return sheet.unset().some(({ required }) => required);
}

/** Whether the playbook, whoever asks, has no such environment, target or value. */
export function misfits({ playbook, environments, targets, values, message }: PlaybookReading): boolean {
  const isRefused = ([name, said]: [string, string[]]): boolean => {
    const variable = playbook.vars.get(name);
    return (
      !variable || said.some((value) => variable.expected.type !== 'list' && readValue(variable, value) === undefined)
    );
  };
  return (
    [...environments.keys()].some((name) => !playbook.placements.has(name)) ||
    [...targets.keys()].some(
      (name) => message.lexicon.rulebook.targets.has(name) && !playbook.targets.includes(name),
    ) ||
    [...values].some(isRefused)
  );
}

/** A word left over in the order weighs more than any number in a remark beside it. */
function leftCount(sheet: PlaybookReading): number {
  const left = unplaced(sheet);
  if (left.length === 0) return 0;
  const asides = asidesOf(sheet);
  return left.reduce((sum, { clause }) => sum + (asides.has(clause) ? 1 : 1000), 0);
}

function least<Item>(items: readonly Item[], measure: (item: Item) => number): Item[] {
  const measures = items.map(measure);
  const lowest = Math.min(...measures);
  return items.filter((_, index) => measures[index] === lowest);
}

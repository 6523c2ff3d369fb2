import type { ScopeName, Setting } from './lexicon.js';
import { leadOf, leadsToPlace, mentionsIn, type Mention, type Word } from './message.js';
import { isHostShaped } from './read-hosts.js';
import { valueIn } from './read-values.js';
import type { PlaybookReading } from './sheet.js';
import { SOURCE } from './small-words.js';
import { DISTANCE, distance } from './terms.js';

type Name = Mention<ScopeName> | Mention<Setting>;

/** What is left for later steps: the variables that were named, and targets, which may yet be exceptions. */
export interface Names {
  readonly variables: readonly Mention<Setting>[];
  readonly targets: readonly Mention<ScopeName>[];
}

const DESTINATION = /(^|_)(dest|destination|dst|to|target|new)(_|$)/;
const MOVES = [
  '~deploy',
  '~restore',
  '~sync',
  '~copy',
  '~rollback',
  '~refresh',
  '~switch',
  '~failover',
  '~migrate',
  '~promote',
  '~move',
];

/** Reads the catalog's names: environments, targets, variables and choices. The longest name wins its words. */
export function readNames(sheet: PlaybookReading): Names {
  const settings = mentionsIn(sheet.words, sheet.message.lexicon.settingsOf(sheet.playbook));
  const spans = new Map<string, Name[]>();
  for (const name of [...sheet.message.places, ...settings].sort((a, b) => b.words.length - a.words.length)) {
    const span = `${name.from} ${name.to}`;
    spans.set(span, [...(spans.get(span) ?? []), name]);
  }

  const variables: Mention<Setting>[] = [];
  const targets: Mention<ScopeName>[] = [];
  const choices: Mention<Setting>[] = [];
  const used = new Set<Word>();
  for (const rivals of spans.values()) {
    const words = rivals[0]?.words ?? [];
    if (words.some((word) => used.has(word) || (!sheet.isFree(word) && !sheet.inPhrase(word)))) continue;
    const name = choose(sheet, rivals, settings);
    if (!name) continue;
    for (const word of words) used.add(word);
    if (isPlace(name)) {
      sheet.take(...words);
      if (name.meaning.kind === 'target') targets.push(name);
      else sheet.environments.set(name.meaning.name, words);
    } else if (name.meaning.choice === undefined) variables.push(name);
    else choices.push(name);
  }
  for (const { meaning, words } of choices.sort((a, b) => a.from - b.from)) {
    // A choice in the playbook's own phrase counts too, as in "full backup", but a word of its alias yields to another.
    const hasRival = choices.some((other) => other.meaning.variable === meaning.variable && other.meaning !== meaning);
    const yields = hasRival || sheet.values.has(meaning.variable.name);
    const isInAlias = sheet.naming.looseness < 0 && words.every((word) => sheet.inPhrase(word));
    if (meaning.choice !== undefined && !(isInAlias && yields))
      sheet.set(meaning.variable.name, meaning.choice, ...words);
  }
  readPhrasalChoices(sheet);
  return { variables, targets };
}

function isPlace(name: Name): name is Mention<ScopeName> {
  return 'kind' in name.meaning;
}

/** One meaning for words that may have several, or none if that would be a guess. */
function choose(
  sheet: PlaybookReading,
  rivals: readonly Name[],
  settings: readonly Mention<Setting>[],
): Name | undefined {
  const possible = rivals.filter((name) =>
    isPlace(name) ? mayBePlace(sheet, name) && !isValue(sheet, name, settings) : mayBeSetting(sheet, name),
  );
  const places = closest(possible.filter(isPlace));
  const own = closest(possible.filter((name): name is Mention<Setting> => !isPlace(name)));
  const announced = own.filter(({ meaning, from }) =>
    settings.some(
      (other) => other.to === from && other.meaning.variable === meaning.variable && other.meaning.choice === undefined,
    ),
  );
  const [place] = places;
  const choices = own.filter(({ meaning }) => meaning.choice !== undefined);
  const setting =
    only(announced) ??
    only(choices) ??
    only(directed(sheet, choices)) ??
    (choices.length === 0 ? only(own) : undefined);
  if (!place || announced.length > 0) return setting;
  if (own.length === 0) return only(places);

  const lead = leadOf(sheet.words, place.from);
  if (setting && setting.meaning.choice === undefined && hasNumberBeside(sheet, setting)) return setting;
  if (place.meaning.kind === 'environment') return isSource(lead) ? setting : only(places);
  const isOwnTarget = sheet.playbook.targets.includes(place.meaning.name);
  if (isMarkedAsPlace(sheet, place) && (isOwnTarget || lead?.role === 'on')) return only(places);
  return setting?.meaning.choice === undefined && isOwnTarget ? only(places) : setting;
}

/** In "from east to west", two variables have the same choices, and their names say which is which. */
function directed({ words }: PlaybookReading, choices: readonly Mention<Setting>[]): Mention<Setting>[] {
  return choices.filter(({ from, meaning }) => {
    const lead = leadOf(words, from);
    const end = isSource(lead) ? SOURCE : /^(to|into|на|в)$/.test(lead?.folded ?? '') ? DESTINATION : undefined;
    return end?.test(meaning.variable.name);
  });
}

function mayBePlace(sheet: PlaybookReading, place: Mention<ScopeName>): boolean {
  const { words, meaning, from } = place;
  if (words.some(({ role }) => role === 'check' || role === 'real')) return false;
  // In "web servers" the noun adds no second target, even if one is called so.
  const endsName = sheet.message.places.some((other) => other.to === from && other.meaning.kind === 'target');
  if (endsName && words.every(({ role }) => role === 'host')) return false;
  const lead = leadOf(sheet.words, from);
  if (meaning.kind === 'environment' && (isRuledOut(sheet, lead) || isVerb(sheet, place))) return false;
  if (place.derived && !isMarkedAsPlace(sheet, place)) return false;
  // A word of the playbook's phrase is a place as well only where it is plainly said as one: "config on app servers".
  if (words.every((word) => sheet.inPhrase(word))) {
    if (meaning.kind === 'environment') return isMarkedAsPlace(sheet, place);
    const isMarked =
      isMarkedAsPlace(sheet, place) && (!lead || !sheet.inPhrase(lead) || sheet.words[place.to]?.role === 'host');
    return sheet.playbook.targets.includes(meaning.name) && (isMarked || isOnlyObject(sheet, place));
  }
  // "Deploy from staging" does not say where to.
  const moves = sheet.naming.words.some(({ senses, phrasal }) =>
    MOVES.some((key) => (phrasal?.senses ?? senses).has(key)),
  );
  return !(meaning.kind === 'environment' && moves && isSource(lead));
}

/** "Stage the release" and "test restart nginx" may name no environment. */
function isVerb(sheet: PlaybookReading, place: Mention<ScopeName>): boolean {
  const [word, other] = place.words;
  const next = sheet.words[place.to];
  if (!word || other || word.pause !== '' || !next || isMarkedAsPlace(sheet, place)) return false;
  return next.role === 'article' || (word.role === 'unsure' && next === sheet.naming.words[0]);
}

/** "Except prod", "not on prod". */
function isRuledOut({ words }: PlaybookReading, lead: Word | undefined): boolean {
  const mark = lead?.role === 'on' || lead?.role === 'to' ? leadOf(words, lead.at) : lead;
  return mark?.role === 'except' || mark?.role === 'not';
}

/** In "back up the database", the verb alone names the playbook, and nothing else says where. */
function isOnlyObject({ naming, message, words }: PlaybookReading, place: Mention<ScopeName>): boolean {
  const isSpare = naming.looseness >= 0 && place.words.every((word) => naming.spare?.includes(word));
  const hasOther = message.places.some(({ meaning }) => meaning.kind === 'target' && meaning !== place.meaning);
  return isSpare && !hasOther && !words.some(isHostShaped);
}

/** In "branch dev on staging", a variable's name makes a value of what would be a second place. */
function isValue(
  sheet: PlaybookReading,
  { from, words: [word], meaning }: Mention<ScopeName>,
  settings: readonly Mention<Setting>[],
): boolean {
  const hasOther = sheet.message.places.some((other) => other.from !== from && other.meaning.kind === meaning.kind);
  return settings.some(
    ({ to, words, meaning: { variable } }) =>
      to === from &&
      hasOther &&
      word &&
      !variable.choices &&
      valueIn(variable, word) !== undefined &&
      words.every((name) => sheet.isFree(name) && !name.role),
  );
}

function mayBeSetting({ message }: PlaybookReading, { words, from, meaning }: Mention<Setting>): boolean {
  const [word] = words;
  if (words.length > 1 || !word) return true;
  if (word.role === 'check') return false;
  if (meaning.choice === undefined) return true;
  const isPreposition = word.role === 'on' || word.role === 'to' || word.role === 'all';
  return word.role !== 'article' && !(isPreposition && leadsToPlace(message, from));
}

function isMarkedAsPlace({ words }: PlaybookReading, { from, to }: Mention<ScopeName>): boolean {
  const lead = leadOf(words, from)?.role;
  return lead === 'on' || lead === 'to' || lead === 'except' || words[to]?.role === 'host';
}

function isSource(lead: Word | undefined): boolean {
  return lead?.role === 'from' || lead?.folded === 'с';
}

function hasNumberBeside({ words }: PlaybookReading, { from, to }: Mention<Setting>): boolean {
  return [words[from - 1], words[to]].some((word) => /^\d+$/.test(word?.text ?? ''));
}

/** The nearest to the catalog's own spelling, one for each meaning. */
function closest<Found extends Name>(names: readonly Found[]): Found[] {
  const least = Math.min(...names.map((name) => name.distance));
  const nearest = names.filter((name) => name.distance === least);
  return nearest.filter((name, index) => nearest.findIndex(({ meaning }) => meaning === name.meaning) === index);
}

function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** "Turn it off" gives the choice whose phrase is "turn off" or "disable". */
function readPhrasalChoices(sheet: PlaybookReading): void {
  for (const word of sheet.words) {
    const particle = word.phrasal && sheet.words[word.phrasal.particle];
    if (!word.phrasal || !particle) continue;
    const { senses } = word.phrasal;
    for (const { terms, meaning } of sheet.message.lexicon.settingsOf(sheet.playbook)([{ senses }])) {
      const fits = terms.every((term) => distance(senses, term) <= DISTANCE.synonym);
      if (fits && meaning.choice !== undefined) sheet.set(meaning.variable.name, meaning.choice, word, particle);
    }
  }
}

import type { RunRequest } from '../domain/request/request.js';
import type { Variable } from '../rulebook/rulebook.js';
import { readValue } from '../rulebook/value.js';
import { leadOf, type Word } from './message.js';
import { isRussian } from './morphology.js';
import { isNumeric, quantityAt } from './quantity.js';
import { endsRange, hostName } from './read-hosts.js';
import { valueIn } from './read-values.js';
import { asidesOf, unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';
import { actionsOf, distance, termOf } from './terms.js';
import { fold } from './tokens.js';

/** Takes the unplaced words that the model calls an environment, a host or a value. The policy judges them. */
export function adoptWords(sheet: PlaybookReading, claimed: RunRequest): void {
  for (const word of unplaced(sheet)) {
    // "Test" may be a verb, or an environment that this rulebook lacks.
    if (word.senses.has('~test')) adoptEnvironment(sheet, claimed, word);
    if (word.role !== undefined || adoptListedHost(sheet, claimed, word) || asidesOf(sheet).has(word.clause)) continue;
    for (const adopt of [adoptValue, adoptHost, adoptEnvironment]) if (sheet.isFree(word)) adopt(sheet, claimed, word);
  }
}

function isSaid(word: Word, name: string): boolean {
  return fold(name) === fold(hostName(word));
}

function adoptValue(sheet: PlaybookReading, { vars }: RunRequest, word: Word): void {
  if (leadOf(sheet.words, word.at)?.folded === 'on') return;
  for (const { name, value } of vars) {
    const variable = sheet.playbook.vars.get(name);
    const isList = variable?.expected.type === 'list';
    if (!variable || variable.expected.type === 'bool' || (!isList && sheet.values.has(name))) continue;
    const own = valueIn(variable, word);
    // A translation, «редис» for redis, is good enough to be refused.
    const isRefused = (item: string): boolean =>
      readValue(variable, item) === undefined && distance(word.senses, termOf(fold(item), 'name')) < Infinity;
    const item = (isList ? value.split(',') : [value])
      .map((part) => part.trim())
      .find((part) => isSaid(word, part) || part === own || isRefused(part));
    if (item === undefined || isGuess(sheet, variable, word)) continue;
    sheet.set(name, own ?? item, word);
    return;
  }
}

/** The number counts something else or is a difference, or nothing beside it says which of two variables it is for. */
function isGuess(sheet: PlaybookReading, variable: Variable, word: Word): boolean {
  const [before, next] = [sheet.words[word.at - 1], word.pause === '' ? sheet.words[word.at + 1] : undefined];
  const countsHosts =
    next?.role === 'host' ||
    sheet.message.places.some(({ from, meaning }) => from === next?.at && meaning.kind === 'target');
  const isRelative = [before, next].some((other) =>
    /^(by|over|more|less|fewer|к|еще|больше|меньше)$/.test(other?.folded ?? ''),
  );
  if ((isNumeric(variable) && countsHosts) || (isRelative && /^\d/.test(word.text))) return true;
  if (quantityAt(sheet.words, word.at)) return true;
  const takes = (other: Variable, said: Word): boolean => valueIn(other, said) !== undefined;
  const hasRival = sheet
    .unset()
    .some((other) => other !== variable && other.required >= variable.required && takes(other, word));
  const isLabel = (other: Word | undefined): boolean =>
    sheet.isFree(other) && other.role === undefined && !takes(variable, other);
  return hasRival && !isLabel(before) && !isLabel(next);
}

/** Only a name that the rulebook lacks, and so will be refused. It may be the model's Latin for a Russian word. */
function adoptEnvironment(sheet: PlaybookReading, { environment }: RunRequest, word: Word): void {
  if (environment === undefined || sheet.message.lexicon.rulebook.environments.has(environment)) return;
  const lead = leadOf(sheet.words, word.at)?.role;
  const isTranslated = isRussian(word.folded) && (lead === 'on' || lead === 'to') && sheet.environments.size === 0;
  if (!isSaid(word, environment) && !isTranslated) return;
  sheet.environments.set(environment, [word]);
  sheet.take(word);
}

function adoptHost(sheet: PlaybookReading, claimed: RunRequest, word: Word): void {
  const lead = leadOf(sheet.words, word.at);
  if (!lead) return;
  const isObject = sheet.naming.words[0] === lead && sheet.targets.size === 0 && !word.folded.endsWith('ly');
  const isPlaced = ['on', 'host', 'from'].includes(lead.role ?? '') || /^(to|с)$/.test(lead.folded);
  if (lead.role === 'except') {
    if (addHost(sheet, sheet.except, claimed.except, word)) sheet.take(lead);
  } else if (isPlaced || isObject) addHost(sheet, sheet.targets, claimed.targets, word);
}

/** "On alpha, beta and gamma". */
function adoptListedHost(sheet: PlaybookReading, claimed: RunRequest, word: Word): boolean {
  const before = sheet.words[word.at - 1];
  const last = before?.role === 'and' ? sheet.words[word.at - 2] : before?.pause === ',' ? before : undefined;
  if (!last) return false;
  if (sheet.except.has(hostName(last))) return addHost(sheet, sheet.except, claimed.except, word);
  return sheet.targets.has(hostName(last)) && addHost(sheet, sheet.targets, claimed.targets, word);
}

function addHost(
  sheet: PlaybookReading,
  hosts: PlaybookReading['targets'],
  claimed: readonly string[],
  word: Word,
): boolean {
  // "The mail servers" are not one host called mail.
  const isGroup =
    word.pause === '' && /^(servers|hosts|nodes|boxes|machines)$/.test(sheet.words[word.at + 1]?.folded ?? '');
  const isName = /^[a-z][\w-]*(\.[\w-]+)*$/i.test(word.text) && actionsOf(word.folded).length === 0;
  const mayBeHost = isName && !isGroup && !endsRange(sheet, word);
  if (!mayBeHost || !claimed.some((name) => isSaid(word, name))) return false;
  hosts.set(hostName(word), [word]);
  sheet.take(word);
  return true;
}

import { roleOf } from './grammar.js';
import type { ScopeName } from './lexicon.js';
import { leadOf, type Mention, type Word } from './message.js';
import type { PlaybookReading } from './sheet.js';
import { sensesOf } from './terms.js';

const LINK = /^https?:\/\/([\w.-]+)\/?$/i;
const RANGE = /^(to|through|thru|по|до)$/;

/** A target, a host or a pattern, and where it stands. */
interface Item {
  readonly name: string;
  readonly words: readonly Word[];
}

export function hostName({ text }: Word): string {
  return text.replace(LINK, '$1').toLowerCase();
}

export function isHostShaped(word: Word): boolean {
  const name = hostName(word);
  if (word.assigns !== undefined || word.role !== undefined || name.includes('..')) return false;
  return (
    /^\d{1,3}(\.\d{1,3}){3}$/.test(name) ||
    (/^[a-z][\w.-]*[a-z\d]$/i.test(name) && /[\d._-]/.test(name) && !/^v\d/i.test(name))
  );
}

export function readTickets(sheet: PlaybookReading): void {
  for (const word of sheet.free()) {
    if (!/\d/.test(word.text)) continue;
    const before = sheet.words[word.at - 1];
    const isAnnounced = before?.role === 'ticket';
    const isExpected = (text: string): boolean =>
      sheet.message.lexicon.tickets.some((pattern) => pattern.matches(text));
    const expected = [word.text, word.text.toUpperCase()].find(isExpected);
    const isShaped =
      /^[A-Z]{2,}-\d+$|^(INC|CHG|REQ|RITM)\d+$/.test(word.text) ||
      (expected !== undefined && !/^[\d.]+$/.test(word.text));
    const lead = leadOf(sheet.words, word.at)?.role;
    const mayBeHost = lead === 'on' || lead === 'except' || lead === 'host' || startsWithTarget(sheet, word);
    if (!isAnnounced && (!isShaped || (mayBeHost && expected !== word.text))) continue;
    sheet.tickets.add(expected ?? word.text);
    sheet.take(word);
  }
}

/** Reads hosts and patterns, and sorts them and the targets into what is wanted and what is excepted. */
export function readHosts(sheet: PlaybookReading, targets: readonly Mention<ScopeName>[]): void {
  const items = new Map<number, Item>(targets.map(({ from, meaning, words }) => [from, { name: meaning.name, words }]));
  let exception: Word[] = [];
  let last: Item | undefined;
  let hasExcepted = false;
  for (let at = 0; at < sheet.words.length; at++) {
    const word = sheet.words[at];
    if (!word) break;
    const item =
      items.get(at) ??
      (sheet.isFree(word) ? hostAt(sheet, word, last !== undefined || exception.length > 0) : undefined);
    if (item) {
      at += item.words.length - 1;
      // After "but", "not" or "except web-03 on staging", a host may be either; and a range is not its two ends.
      const isDoubted = ['but', 'not'].includes(sheet.words[word.at - 1]?.role ?? '');
      const mayBeExcepted = exception.length === 0 && (hasExcepted || isDoubted);
      if (!items.has(word.at) && (mayBeExcepted || endsRange(sheet, word))) continue;
      (exception.length > 0 ? sheet.except : sheet.targets).set(item.name, item.words);
      sheet.take(...item.words, ...exception);
      hasExcepted ||= exception.length > 0;
      last = item;
    } else if (sheet.isFree(word) && (word.role === 'except' || word.role === 'without' || isAllBut(sheet, word))) {
      exception = last ? [word] : [...exception, word];
      last = undefined;
    } else if (!continuesList(sheet, word, last)) [exception, last] = [[], undefined];
  }
  readEverywhere(sheet, targets);
}

/** "All but web-03", and not "but only on web-03". */
function isAllBut({ words }: PlaybookReading, { folded, at }: Word): boolean {
  const next = words[at + 1];
  return folded === 'but' && next !== undefined && (next.role === undefined || next.role === 'article');
}

function continuesList({ words }: PlaybookReading, { role, at, folded }: Word, last: Item | undefined): boolean {
  if (role === 'article' || role === 'host' || role === 'and') return true;
  return (role === 'on' || folded === 'for') && (!last || words[at - 1]?.role === 'and');
}

export function endsRange({ words }: PlaybookReading, { at }: Word): boolean {
  const [first, between] = [words[at - 2], words[at - 1]];
  if (between && isHostShaped(between)) return /^(-|\.\.+|…)$/.test(between.pause);
  return (
    first !== undefined &&
    isHostShaped(first) &&
    /\d$/.test(first.text) &&
    RANGE.test(between?.folded ?? '') &&
    words[at]?.folded.slice(0, 2) === first.folded.slice(0, 2)
  );
}

function hostAt(sheet: PlaybookReading, word: Word, isListed: boolean): Item | undefined {
  if (word.role !== undefined || word.assigns !== undefined) return undefined;
  const name = hostName(word);
  const item = { name, words: [word] };
  if (/^(\*|[!~&]\S*[a-z]\S*|[\w.-]*[*?[][\w.*?:[\]-]*|[a-z][\w.-]*(:[!&]?[a-z*][\w.*-]*)+)$/i.test(name)) return item;

  const lead = leadOf(sheet.words, word.at);
  const isAnnounced = lead?.role === 'host' && sheet.isFree(lead) && leadOf(sheet.words, lead.at)?.role === 'on';
  if (!isHostShaped(word)) return undefined;
  if (isAnnounced || startsWithTarget(sheet, word) || LINK.test(word.text)) return item;
  const isPlaced = isListed || lead?.role === 'on' || lead?.role === 'host';
  // Without a place before it, "ipv6" or "php8.2" is just a word; and "pre-prod" or "CVE-2026-1" is no host anywhere.
  const isCode = /^[A-Z]{2,}-\d+-/.test(word.text);
  const shape = isPlaced ? /\d|\.[a-z]/i : /^[a-z][\w-]*(-\d+|0\d+)[a-z]?(\.[a-z][\w.-]*)?$/;
  return shape.test(name) && !isCode && !isEnvironmentLike(sheet, word) ? item : undefined;
}

function startsWithTarget(sheet: PlaybookReading, word: Word): boolean {
  const [, head, rest = ''] = /^([a-z]+)([\d._-].*)$/.exec(hostName(word)) ?? [];
  // "web-tier" and "web-prod" are ways to say the target, while "db-primary" is a host.
  const isWording = roleOf(rest.slice(1)) !== undefined || namesPlace(sheet, rest.slice(1), 'environment');
  const isName = /\d|\.[a-z]/.test(rest) || (!isWording && leadOf(sheet.words, word.at)?.role === 'on');
  return head !== undefined && isName && namesPlace(sheet, head, 'target');
}

/** "staging2" is more likely an environment that the rulebook lacks. */
function isEnvironmentLike(sheet: PlaybookReading, { folded }: Word): boolean {
  const head = /^([a-z]+)-?\d$/.exec(folded)?.[1];
  return head !== undefined && namesPlace(sheet, head, 'environment');
}

function namesPlace({ message }: PlaybookReading, word: string, kind: ScopeName['kind']): boolean {
  const phrases = [...message.lexicon.places([{ senses: sensesOf(word) }])];
  return phrases.some(({ terms, meaning }) => terms.length === 1 && meaning.kind === kind);
}

/** "All web servers" is the target. "All hosts" with no target is `all`, which the policy refuses. */
function readEverywhere(sheet: PlaybookReading, targets: readonly Mention<ScopeName>[]): void {
  const hasTarget = targets.some(({ meaning }) => sheet.targets.has(meaning.name));
  for (const word of sheet.free()) {
    if (word.role !== 'all' && word.role !== 'everywhere') continue;
    const next = sheet.words
      .slice(word.at + 1, word.at + 4)
      .find(({ role, folded }) => role !== 'article' && !/^(of|our)$/.test(folded));
    const noun = word.role === 'all' && next?.clause === word.clause ? next : undefined;
    if (noun && sheet.valueWords.includes(noun)) sheet.take(word);
    if (noun?.role === 'environment' || /^(env|окружени|сред|стенд)/.test(noun?.folded ?? '')) continue;
    const isPlace = sheet.message.places.some(({ from }) => from === noun?.at);
    const isAboutHosts = !noun || isPlace || ['host', 'on', 'to', 'except', 'but'].includes(noun.role ?? '');
    if (!isAboutHosts || !sheet.isFree(word)) continue;
    if (!hasTarget) sheet.targets.set('all', [word]);
    sheet.take(word);
  }
}

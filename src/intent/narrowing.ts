import { leadOf, type Word } from './message.js';
import { numberOf, quantityAt } from './quantity.js';
import { isHostShaped } from './read-hosts.js';
import { isDescribing } from './reading.js';
import { isKnownSetting } from './search.js';
import type { PlaybookReading } from './sheet.js';

const PREDICATE = /^(it's|we're|they're|there's|[a-z]{2,}(ing|ed)|[а-я]{2,}[еиуюая]т(ся)?|down|up|slow|full)$/;
const SUBJECT = /^(we|it|they|there|мы|он[аио]?|там)$/;
const LONGEST_FRAGMENT = 4;
const HTTP_ERROR = /^[45](\d\d|xx)(s|-?[а-я]{1,3})?$/;

/** Whether an unplaced word may be a place, a value or a limit that a plan would drop. */
export function mayNarrow(sheet: PlaybookReading, word: Word, asides: ReadonlySet<number>): boolean {
  if (!asides.has(word.clause)) return mayNarrowOrder(sheet, word);
  if (mayNarrowFromAside(sheet, word)) return true;
  // After the order, words that state nothing go on with it: "two at a time", "ignore web-02".
  const clause = sheet.words.filter((other) => other.clause === word.clause);
  const [anchor] = [...sheet.naming.words, ...[...sheet.environments.values()].flat()];
  if (word.at < (anchor?.at ?? 0)) return false;
  const places = [...sheet.targets.values()].flat().filter((part) => clause.includes(part));
  // "…, web-02 stays up" may mean there, or anywhere else.
  if (clause.some(statesSomething)) return places.some(isHostShaped);
  const isAmount = numberOf(word.folded) !== undefined || quantityAt(sheet.words, word.at) !== undefined;
  const isTelling = word.role !== undefined || isAmount || isKnownSetting(sheet.message.lexicon, word);
  return places.length > 0 || (isTelling && clause.length <= LONGEST_FRAGMENT);
}

function statesSomething(word: Word): boolean {
  const { role, folded } = word;
  return (
    ['because', 'cannot', 'not', 'past'].includes(role ?? '') ||
    isDescribing(word) ||
    SUBJECT.test(folded) ||
    PREDICATE.test(folded) ||
    HTTP_ERROR.test(folded)
  );
}

function mayNarrowFromAside({ words, environments }: PlaybookReading, word: Word): boolean {
  // The remark that gives the environment may give the hosts too: "nginx on alpha in prod is down, restart it".
  const givesPlace = [...environments.values()].some(([first]) => first?.clause === word.clause);
  if (givesPlace && leadOf(words, word.at)?.role === 'on') return true;
  const isSingledOut = [words[word.at - 1], words[word.at + 1]].some(
    (next) => next?.role === 'only' && next.clause === word.clause,
  );
  return (
    word.role === 'except' || word.role === 'without' || isSingledOut || (isHostShaped(word) && /-\d/.test(word.text))
  );
}

function mayNarrowOrder(sheet: PlaybookReading, word: Word): boolean {
  const { words, message } = sheet;
  const lead = leadOf(words, word.at);
  const next = words[word.at + 1];
  // "To gandalf" says where, and "to free some memory" says why.
  const isPurpose =
    word.pause === '' &&
    words[word.at - 1] === lead &&
    sheet.isFree(next) &&
    ['article', 'it', undefined].includes(next.role);
  const isPlaced =
    ['on', 'from', 'with', 'without', 'except', 'host'].includes(lead?.role ?? '') ||
    /^(in|into|во?)$/.test(lead?.folded ?? '') ||
    words[word.at - 1]?.folded === 'at' ||
    (lead?.folded === 'to' && !isPurpose) ||
    words[word.at - 1]?.role === 'only';
  // "The old frontends" are not all of them; the first word of an order is its verb.
  const qualifies = word.pause === '' && lead !== undefined && lead.role !== 'filler';
  return (
    (word.role !== undefined && !word.phrasal) ||
    isPlaced ||
    sheet.time !== undefined ||
    /[^\p{L}'-]|^non-/u.test(word.folded) ||
    (isHostShaped(word) && lead?.role === 'to') ||
    numberOf(word.folded) !== undefined ||
    next?.role === 'only' ||
    (next?.role === 'and' && sheet.valueWords.some(({ at }) => at === next.at + 1)) ||
    (qualifies && (next?.role === 'host' || next?.role === 'environment')) ||
    message.places.some(({ from, to }) => (from <= word.at && word.at < to) || (qualifies && from === word.at + 1)) ||
    isKnownSetting(message.lexicon, word)
  );
}

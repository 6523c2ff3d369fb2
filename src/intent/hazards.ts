import type { Doubt } from '../domain/question.js';
import { conflictsIn } from './draft.js';
import { leadOf, typed, withRole, type Word } from './message.js';
import { looksLikeRussianPast } from './morphology.js';
import { isPast } from './no-order.js';
import { numberOf } from './quantity.js';
import { isHostShaped } from './read-hosts.js';
import { asidesOf, unplaced } from './reading.js';
import { isKnownSetting } from './search.js';
import type { Sheet } from './sheet.js';
import { actionsNamedBy, actionsOf, LIGHT } from './terms.js';

const POLITE = /^(can|could|would|will|why|please|pls|plz|мо[жг]|смож|пожал|плиз)/;
const SYMPTOM = /(ing|ed|able|[еиуюая]т(ся)?|[а-я]{2}л[аои]?(сь|ся)?|^мо(гу|жем)|^доступ\S+|^up|^ok|^healthy)$/;
const ADVICE = /^(стоит|следует|требуется|будет|needed|required|allowed|touching|approved|doing|running)$/;
const SECOND_THOUGHT = /^(wait|yet|hold|joke|kidding|myself|maybe|подожди(те)?|погоди|шучу|шутка|сам[аи]?)$/;
/** No model may pass these off as a way to say some other playbook. */
const DRASTIC = ['~stop', '~shutdown', '~kill', '~wipe', '~drop', '~disable', '~rollback', '~reboot'];
const MOST_WORDS_NAMED = 12;

/** What stands in the way of a plan even when every word is known. */
export function doubtOfMeaning(sheet: Sheet): Doubt | undefined {
  const conflicts = conflictsIn(sheet);
  if (conflicts.length > 0) return { kind: 'conflict', words: conflicts };
  if (pairsValuesWithHosts(sheet)) return { kind: 'several_requests' };
  const [verb] = sheet.naming.words;
  if (!verb || sheet.playbook.readOnly) return undefined;
  const asides = asidesOf(sheet);
  const isAsked = sheet.words.some(({ pause, clause }) => pause.includes('?') && !asides.has(clause));
  const isPolite = withRole(sheet.words, 'filler').some(({ folded }) => POLITE.test(folded));
  return (isAsked && !isPolite) || isMentionOnly(sheet, verb) ? { kind: 'maybe_no_order' } : undefined;
}

/** "The nginx restart on prod" speaks of a run, where "do the nginx restart" asks for one. */
function isMentionOnly({ words, naming, message }: Sheet, verb: Word): boolean {
  const first = Math.min(...naming.words.map(({ at }) => at));
  const isNoun = words.slice(first, verb.at).every((word) => naming.words.includes(word) && word.pause === '');
  const before = words[first - 1];
  const isLed = before?.pause === '' && (before.role === 'article' || /^(за|по|для)$/.test(before.folded));
  return isNoun && isLed && actionsOf(verb.folded).length > 0 && !message.hasLightVerb;
}

/** "openssl on web and curl on db" is not both on both. */
function pairsValuesWithHosts({ targets, valueWords, words }: Sheet): boolean {
  const places = [...targets.values()].flatMap(([word]) => word?.at ?? []);
  const between = words.slice(Math.min(...places), Math.max(...places));
  const isList = between.some(({ role, pause }) => role === 'and' || pause !== '');
  return isList && valueWords.some((word) => between.includes(word));
}

/** What the unplaced words may hide. A model may vouch for the rest of them, but never for these. */
export function doubtOfUnplaced(sheet: Sheet): Doubt | undefined {
  const asides = asidesOf(sheet);
  const isParaphrase = sheet.naming.words.length === 0;
  // "How is the disk?" is a fair way to ask for a playbook that only looks.
  const isLook = ({ role, folded }: Word): boolean =>
    isParaphrase && sheet.playbook.readOnly && (role === 'inquiry' || /^(is|are)$/.test(folded));
  const left = unplaced(sheet).filter((word) => !isLook(word));
  const near = left.filter(({ clause }) => !asides.has(clause));

  const conditions = withRole(left, 'condition').filter((word) => !datesSymptom(sheet, word, asides));
  if (conditions.length > 0) return { kind: 'condition', words: [typed(conditions)] };
  const orders = left.filter((word) => isOrder(sheet, word, asides));
  const isReworded = isParaphrase && orders.length === 1 && !orders.some(isDrastic) && !hasOwnVerb(sheet);
  if (withRole(left, 'sequence').some(({ at }) => at > 0) || (orders.length > 0 && !isReworded))
    return isParaphrase && orders.length === 1 ? unknownWords(orders) : { kind: 'several_requests' };
  const isUnsure =
    withRole(left, 'not', 'cannot', 'no').some((word) => !isSymptom(sheet, word, asides)) ||
    withRole(isParaphrase ? left : near, 'inquiry', 'past').length > 0 ||
    (isParaphrase ? left : near).some(isPast) ||
    near.some((word) => reportsOnNoun(sheet, word)) ||
    left.some(({ folded, at }) => SECOND_THOUGHT.test(folded) || (/^(or|или)$/.test(folded) && opensClause(sheet, at)));
  if (isUnsure) return { kind: 'maybe_no_order' };

  const lost = left.filter((word) =>
    asides.has(word.clause) ? mayNarrowFromAside(sheet, word) : mayNarrow(sheet, word),
  );
  return lost.length > 0 ? unknownWords(lost) : undefined;
}

export function unknownWords(words: readonly Word[]): Doubt {
  return { kind: 'unknown_words', words: [...new Set(words.map((word) => typed([word])))].slice(0, MOST_WORDS_NAMED) };
}

/** "502s after the release, restart it" sets no condition. */
function datesSymptom(sheet: Sheet, { folded, at, clause }: Word, asides: ReadonlySet<number>): boolean {
  const isBeforeOrder = asides.has(clause) && at < (sheet.naming.words[0]?.at ?? 0);
  return /^(after|после)$/.test(folded) && isBeforeOrder && followsStrangeWord(sheet, at);
}

function opensClause({ words }: Sheet, at: number): boolean {
  return words[at - 1]?.clause !== words[at]?.clause;
}

function followsStrangeWord(sheet: Sheet, at: number): boolean {
  const before = sheet.words[at - 1];
  return !opensClause(sheet, at) && sheet.isFree(before) && before.role === undefined;
}

/** Only a negation of a known harmless shape is let through: "can't log in", «не отвечает». */
function isSymptom(sheet: Sheet, { role, at, clause, folded }: Word, asides: ReadonlySet<number>): boolean {
  const next = sheet.words[at + 1];
  if (!asides.has(clause) && at > (sheet.naming.words[0]?.at ?? -1)) return false;
  // "Emails don't go out" has a subject, and "don't go" has none.
  if (role === 'cannot' || (/^don'?t$/.test(folded) && followsStrangeWord(sheet, at))) return true;
  if (next?.clause !== clause || ADVICE.test(next.folded) || actionsOf(next.folded).length > 0) return false;
  return role === 'no'
    ? next.role === undefined && sheet.isFree(next)
    : /^(not|не)$/.test(folded) && SYMPTOM.test(next.folded);
}

function isOrder(sheet: Sheet, word: Word, asides: ReadonlySet<number>): boolean {
  const before = sheet.words[word.at - 1];
  const isAside = asides.has(word.clause);
  if (word.phrasal !== undefined || actionsOf(word.folded).some((action) => action !== LIGHT)) {
    // In "the health check fails" and "users can't add items", it orders nothing.
    const isNoun =
      followsStrangeWord(sheet, word.at) ||
      (before?.pause === '' && ['article', 'cannot', 'not'].includes(before.role ?? ''));
    return !(isNoun && isAside);
  }
  // Whatever follows "and" in the order may be a second one.
  return (
    before?.role === 'and' && word.role === undefined && !isAside && word.at > (sheet.naming.words[0]?.at ?? Infinity)
  );
}

function isDrastic({ senses, phrasal }: Word): boolean {
  return DRASTIC.some((action) => (phrasal?.senses ?? senses).has(action));
}

function hasOwnVerb(sheet: Sheet): boolean {
  return sheet.words.some((word) => !sheet.isFree(word) && actionsOf(word.folded).some((action) => action !== LIGHT));
}

/** In «деплой упал» the playbook is named by a noun, and the past tense beside it is about that. */
function reportsOnNoun(
  {
    naming: {
      words: [verb],
    },
  }: Sheet,
  { folded }: Word,
): boolean {
  const isNoun = !verb || actionsOf(verb.folded).length === 0 || actionsNamedBy(verb.folded).length > 0;
  return isNoun && looksLikeRussianPast(folded);
}

function mayNarrowFromAside({ words, environments }: Sheet, word: Word): boolean {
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

/** Whether a word within the order may be a place, a value or a limit that would be dropped. */
function mayNarrow(sheet: Sheet, word: Word): boolean {
  const { words, message } = sheet;
  const lead = leadOf(words, word.at);
  const isPlaced =
    ['on', 'with', 'without', 'except', 'host'].includes(lead?.role ?? '') || words[word.at - 1]?.role === 'only';
  // "The old frontends" are not all of them; the first word of an order is its verb.
  const qualifies = word.pause === '' && lead !== undefined && lead.role !== 'filler';
  const next = words[word.at + 1];
  return (
    word.role !== undefined ||
    isPlaced ||
    sheet.time !== undefined ||
    /[^\p{L}'-]/u.test(word.text) ||
    (isHostShaped(word) && lead?.role === 'to') ||
    numberOf(word.folded) !== undefined ||
    next?.role === 'only' ||
    (qualifies && (next?.role === 'host' || next?.role === 'environment')) ||
    message.places.some(({ from, to }) => (from <= word.at && word.at < to) || (qualifies && from === word.at + 1)) ||
    isKnownSetting(message.lexicon, word)
  );
}

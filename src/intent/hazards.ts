import type { Doubt, NotARequest } from '../domain/question.js';
import type { Role } from './grammar.js';
import { leadOf, typed, type Message, type Word } from './message.js';
import { ordersBehindPast } from './morphology.js';
import { numberOf } from './quantity.js';
import { isHostShaped } from './read-hosts.js';
import { conflictsIn, unplaced } from './reading.js';
import { isKnownSetting } from './search.js';
import type { Sheet } from './sheet.js';
import { actionsOf, LIGHT } from './terms.js';

const ATTACHING: readonly (Role | undefined)[] = [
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
];
const SYMPTOM = /(ing|ed|able|[еиуюая]т(ся)?|[а-я]{2}л[аои]?(сь|ся)?|^мо(гу|жем)|^доступ\S+|^up|^ok|^healthy)$/;
const ADVICE = /^(стоит|следует|требуется|будет|needed|required|allowed|touching|approved)$/;

/** Whether the message, which names this playbook, plainly gives no order for it. */
export function whyNoOrder(sheet: Sheet): NotARequest | undefined {
  const [verb] = sheet.naming.words;
  if (!verb) return undefined;
  const left = unplaced(sheet).filter(({ clause }) => clause === verb.clause);
  // Only small words and the request's own may stand between: "users can't log in restart it" is an order.
  const governing = left.filter(
    ({ at }) => at < verb.at && !left.some((other) => other.at > at && other.at < verb.at && isContent(other)),
  );
  const has = (...roles: Role[]): boolean => governing.some(({ role }) => role && roles.includes(role));
  const next = (word: Word): string => sheet.words[word.at + 1]?.folded ?? '';
  const isBanned = left.some(
    (word) =>
      word.at > verb.at &&
      (word.folded === 'нельзя' || (word.folded === 'не' && /^(надо|нужно|стоит)$/.test(next(word)))),
  );
  if (has('past')) return 'about_the_past';
  if (has('not', 'cannot') || (isBanned && left.every((word) => !isContent(word) || word.folded === 'стоит'))) {
    const isCorrection = sheet.environments.size > 1 || left.length < unplaced(sheet).filter(isContent).length;
    return isCorrection || has('condition') ? undefined : 'negated';
  }
  return has('inquiry') && !sheet.playbook.readOnly ? 'inquiry' : undefined;
}

function isContent({ role, folded }: Word): boolean {
  return role === undefined && !/^(i|we|you|he|she|they|someone|anyone|я|мы|он|она|они|кто-то|ever)$/.test(folded);
}

export function isPast({ folded }: Word): boolean {
  return actionsOf(folded).length === 0 && ordersBehindPast(folded).some((order) => actionsOf(order).length > 0);
}

/** Whether a message that names no playbook is, on its face, a report or a ban. */
export function whyNoRequest({ words }: Message): NotARequest | undefined {
  const orders = words.filter(({ folded, phrasal }) => phrasal ?? actionsOf(folded).length > 0);
  if (orders.length === 0) return words.some(isPast) ? 'about_the_past' : undefined;
  return orders.every(({ at }) => words[at - 1]?.role === 'not' && words[at - 1]?.pause === '') ? 'negated' : undefined;
}

/** What stands in the way of a plan even when every word is known. */
export function doubtOfMeaning(sheet: Sheet): Doubt | undefined {
  const conflicts = conflictsIn(sheet);
  if (conflicts.length > 0) return { kind: 'conflict', words: conflicts };
  if (pairsValuesWithHosts(sheet)) return { kind: 'several_requests' };
  const isAsked = sheet.words.some(({ pause }) => pause.includes('?'));
  const isPolite = sheet.words.some(
    ({ role, folded }) =>
      role === 'filler' && /^(can|could|would|will|why|please|pls|plz|мо[жг]|смож|пожал|плиз)/.test(folded),
  );
  const isInOrder = sheet.naming.words.length > 0 && !sheet.playbook.readOnly;
  return isAsked && isInOrder && !isPolite ? { kind: 'maybe_no_order' } : undefined;
}

/** "openssl on web and curl on db" is not both on both. */
function pairsValuesWithHosts({ targets, valueWords }: Sheet): boolean {
  const places = [...targets.values()].flatMap(([word]) => word?.at ?? []);
  const [first, last] = [Math.min(...places), Math.max(...places)];
  return valueWords.some(({ at }) => at > first && at < last);
}

/** What the unplaced words may hide. A model may vouch for the rest of them, but never for these. */
export function doubtOfUnplaced(sheet: Sheet): Doubt | undefined {
  const left = unplaced(sheet);
  const asides = asidesOf(sheet, left);
  const near = left.filter(({ clause }) => !asides.has(clause));
  const withRole = (words: readonly Word[], ...roles: Role[]): Word[] =>
    words.filter(({ role }) => role && roles.includes(role));

  const conditions = withRole(left, 'condition');
  if (conditions.length > 0) return { kind: 'condition', words: [typed(conditions)] };
  if (withRole(left, 'sequence').some(({ at }) => at > 0) || left.some((word) => isAnotherOrder(sheet, word, asides)))
    return { kind: 'several_requests' };
  const isUnsure =
    withRole(left, 'not', 'cannot', 'no').some((word) => !isSymptom(sheet, word, asides)) ||
    withRole(near, 'inquiry', 'past').length > 0 ||
    near.some(isPast) ||
    left.some(({ folded }) => /^(wait|yet|hold|joke|kidding|myself|подожди|погоди|шучу|шутка|сам)/.test(folded));
  if (isUnsure) return { kind: 'maybe_no_order' };

  const lost = left.filter((word) =>
    near.includes(word) ? mayNarrow(sheet, word) : word.role === 'except' || isHostLike(word),
  );
  return lost.length > 0 ? unknownWords(lost) : undefined;
}

export function unknownWords(words: readonly Word[]): Doubt {
  return { kind: 'unknown_words', words: [...new Set(words.map((word) => typed([word])))].slice(0, 12) };
}

/** The clauses that are remarks beside the order, such as a symptom. */
export function asidesOf(sheet: Sheet, left: readonly Word[]): Set<number> {
  const anchors =
    sheet.naming.words.length > 0 ? sheet.naming.words.slice(0, 1) : ([...sheet.environments.values()].at(-1) ?? []);
  const asides = new Set(left.filter(({ role }) => role === undefined).map(({ clause }) => clause));
  for (const { clause } of anchors) asides.delete(clause);
  for (const [at, { clause, role }] of sheet.words.entries()) {
    const opens = sheet.words[at - 1]?.clause !== clause;
    if (opens && at > 0 && ATTACHING.includes(role)) asides.delete(clause);
  }
  return anchors.length > 0 ? asides : new Set();
}

function isSymptom(sheet: Sheet, { role, at, clause, folded }: Word, asides: ReadonlySet<number>): boolean {
  const next = sheet.words[at + 1];
  if (!asides.has(clause) && at > (sheet.naming.words[0]?.at ?? 0)) return false;
  if (role === 'cannot') return true;
  if (next?.clause !== clause || ADVICE.test(next.folded) || actionsOf(next.folded).length > 0) return false;
  return role === 'no' ? isContent(next) : /^(not|не)$/.test(folded) && SYMPTOM.test(next.folded);
}

function isAnotherOrder(sheet: Sheet, word: Word, asides: ReadonlySet<number>): boolean {
  const before = sheet.words[word.at - 1];
  const isOrder = word.phrasal !== undefined || actionsOf(word.folded).some((action) => action !== LIGHT);
  const isNoun =
    before?.pause === '' && (before.role === 'article' || before.role === 'cannot' || before.folded === 'last');
  if (isOrder) return !(isNoun && asides.has(word.clause));
  // Whatever follows "and" in the order may be a second one.
  return (
    before?.role === 'and' &&
    word.role === undefined &&
    !asides.has(word.clause) &&
    word.at > (sheet.naming.words[0]?.at ?? Infinity)
  );
}

function isHostLike(word: Word): boolean {
  return isHostShaped(word) && /\d/.test(word.text) && word.text.includes('-');
}

/** Whether a word within the order may be a place, a value or a limit that would be dropped. */
function mayNarrow(sheet: Sheet, word: Word): boolean {
  const lead = leadOf(sheet.words, word.at);
  const isPlaced =
    ['on', 'with', 'without', 'except', 'host'].includes(lead?.role ?? '') || sheet.words[word.at - 1]?.role === 'only';
  return (
    word.role !== undefined ||
    isPlaced ||
    sheet.time !== undefined ||
    /[^\p{L}'-]/u.test(word.text) ||
    numberOf(word.folded) !== undefined ||
    ['host', 'environment', 'only'].includes(sheet.words[word.at + 1]?.role ?? '') ||
    sheet.message.places.some(
      ({ from, to }) =>
        (from <= word.at && word.at < to) || (from === word.at + 1 && word.pause === '' && lead?.role === 'to'),
    ) ||
    isKnownSetting(sheet.message.lexicon, word)
  );
}

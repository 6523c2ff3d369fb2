import type { Doubt } from '../domain/request/question.js';
import { conflictsIn } from './draft.js';
import { typed, withRole, type Word } from './message.js';
import { isRussian, looksLikeRussianPast, looksLikeVerb } from './morphology.js';
import { namingsIn } from './naming.js';
import { mayNarrow } from './narrowing.js';
import { isPast } from './no-order.js';
import { contradicts } from './paraphrase.js';
import { asidesOf, isDescribing, unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';
import { actionsNamedBy, actionsOf, LIGHT } from './terms.js';

const POLITE = /^(can|could|would|will|why|please|pls|plz|мо[жг]|смож|пожал|плиз)/;
const SYMPTOM = /(ing|ed|able|[еиуюая]т(ся)?|[а-я]{2}л[аои]?(сь|ся)?|^мо(гу|жем)|^доступ\S+|^up|^ok|^healthy)$/;
const ADVICE = /^(стоит|следует|требуется|будет|needed|required|allowed|touching|approved|doing|running)$/;
const SECOND_THOUGHT = /^(wait|yet|hold|joke|kidding|myself|maybe|подожди(те)?|погоди|шучу|шутка|сам[аи]?)$/;
const NOUN_LEAD = /^(my|our|this|that|of|since|за|по|для|с|наш[аеи]?)$/;
const OBLIQUE = /([ое][мй]|[ая](м|ми|х))$/;
const MOST_WORDS_NAMED = 12;

/** What stands in the way of a plan even when every word is known. */
export function doubtOfMeaning(sheet: PlaybookReading): Doubt | undefined {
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
function isMentionOnly({ words, naming, message }: PlaybookReading, verb: Word): boolean {
  const first = Math.min(...naming.words.map(({ at }) => at));
  const isNoun = words.slice(first, verb.at).every((word) => naming.words.includes(word) && word.pause === '');
  const before = words[first - 1];
  const isLed = before?.pause === '' && (before.role === 'article' || NOUN_LEAD.test(before.folded));
  const [isVerb, isVerbalNoun] = [actionsOf(verb.folded).length > 0, actionsNamedBy(verb.folded).length > 0];
  if (message.hasLightVerb || (isVerb && !isVerbalNoun && looksLikeVerb(verb.folded))) return false;
  if (isVerbalNoun && !isVerb && OBLIQUE.test(verb.folded)) return true;
  // In "set the log level" the verb is not the phrase's own.
  const mayBeObject = !isVerb && !isVerbalNoun && before !== undefined && !opensClause({ words }, before.at);
  return isNoun && isLed && !mayBeObject;
}

/** "openssl on web and curl on db" is not both on both. */
function pairsValuesWithHosts({ targets, valueWords, words }: PlaybookReading): boolean {
  const places = [...targets.values()].flatMap(([word]) => word?.at ?? []);
  const between = words.slice(Math.min(...places), Math.max(...places));
  const isList = between.some(({ role, pause }) => role === 'and' || pause !== '');
  return isList && valueWords.some((word) => between.includes(word));
}

/** What the unplaced words may hide. A model may vouch for the rest of them, but never for these. */
export function doubtOfUnplaced(sheet: PlaybookReading): Doubt | undefined {
  const asides = asidesOf(sheet);
  const isParaphrase = sheet.naming.words.length === 0;
  // "How is the disk?" is a fair way to ask for a playbook that only looks.
  const isLook = ({ role, folded }: Word): boolean =>
    isParaphrase && sheet.playbook.readOnly && (role === 'inquiry' || /^(is|are)$/.test(folded));
  const left = unplaced(sheet).filter((word) => !isLook(word));
  const near = left.filter(({ clause }) => !asides.has(clause));

  const conditions = left.filter((word) => setsCondition(sheet, word, asides));
  if (conditions.length > 0) return { kind: 'condition', words: [typed(conditions)] };
  const contrary = isParaphrase ? near.filter((word) => contradicts(sheet, word)) : [];
  if (contrary.length > 0) return unknownWords(contrary);
  const verbs = otherVerbs(sheet, left);
  const orders = left.filter((word) => isOrder(sheet, word, asides, verbs));
  const isReworded =
    isParaphrase && orders.length === 1 && !hasOwnVerb(sheet) && !orders.some((word) => contradicts(sheet, word));
  if (withRole(left, 'sequence').some(({ at }) => at > 0) || (orders.length > 0 && !isReworded))
    return isParaphrase && orders.length === 1 ? unknownWords(orders) : { kind: 'several_requests' };
  const isUnsure =
    withRole(left, 'not', 'cannot', 'no').some((word) => !isSymptom(sheet, word, asides)) ||
    withRole(isParaphrase ? left : near, 'inquiry', 'past').length > 0 ||
    (isParaphrase ? left : near).some((word) => isPast(word) && !isWished(sheet, word)) ||
    near.some((word) => reportsOnNoun(sheet, word) || governsVerb(sheet, word)) ||
    left.some(({ folded, at }) => SECOND_THOUGHT.test(folded) || (/^(or|или)$/.test(folded) && opensClause(sheet, at)));
  if (isUnsure) return { kind: 'maybe_no_order' };

  const lost = left.filter((word) => mayNarrow(sheet, word, asides));
  return lost.length > 0 ? unknownWords(lost) : undefined;
}

export function unknownWords(words: readonly Word[]): Doubt {
  return { kind: 'unknown_words', words: [...new Set(words.map((word) => typed([word])))].slice(0, MOST_WORDS_NAMED) };
}

/** «…, как закончится бэкап» sets a condition, and "502s after the release, restart it" sets none. */
function setsCondition(
  sheet: PlaybookReading,
  { role, folded, at, clause }: Word,
  asides: ReadonlySet<number>,
): boolean {
  if (folded === 'как') return asides.has(clause) && opensClause(sheet, at);
  const isBeforeOrder = asides.has(clause) && at < (sheet.naming.words[0]?.at ?? 0);
  return (
    role === 'condition' && !(/^(after|после|during)$/.test(folded) && isBeforeOrder && followsStrangeWord(sheet, at))
  );
}

function opensClause({ words }: Pick<PlaybookReading, 'words'>, at: number): boolean {
  return words[at - 1]?.clause !== words[at]?.clause;
}

function followsStrangeWord(sheet: PlaybookReading, at: number): boolean {
  const before = sheet.words[at - 1];
  return !opensClause(sheet, at) && sheet.isFree(before) && before.role === undefined;
}

/** Only a negation of a known harmless shape is let through: "can't log in", «не отвечает». */
function isSymptom(sheet: PlaybookReading, { role, at, clause, folded }: Word, asides: ReadonlySet<number>): boolean {
  const next = sheet.words[at + 1];
  if (!asides.has(clause) && at > (sheet.naming.words[0]?.at ?? -1)) return false;
  // "Emails don't go out" has a subject, and "don't go" has none.
  if (
    role === 'cannot' ||
    (/^(don'?t|never)$/.test(folded) &&
      next?.clause === clause &&
      actionsOf(next.folded).length === 0 &&
      followsStrangeWord(sheet, at))
  )
    return true;
  if (folded === 'нет' && asides.has(clause) && followsStrangeWord(sheet, at))
    return at < (sheet.naming.words[0]?.at ?? 0);
  if (next?.clause !== clause || ADVICE.test(next.folded) || actionsOf(next.folded).length > 0) return false;
  return role === 'no'
    ? next.role === undefined && sheet.isFree(next)
    : /^(not|не)$/.test(folded) && SYMPTOM.test(next.folded);
}

/** The verbs of other playbooks that the unplaced words name in full. No general list need hold them. */
function otherVerbs({ message, naming }: PlaybookReading, left: readonly Word[]): Word[] {
  const others = naming.words.length > 0 ? namingsIn(message) : [];
  return others
    .filter(({ words }) => words.every((word) => left.includes(word)))
    .flatMap(({ words: [verb] }) => (verb && (!isRussian(verb.folded) || looksLikeVerb(verb.folded)) ? verb : []));
}

function isOrder(sheet: PlaybookReading, word: Word, asides: ReadonlySet<number>, verbs: readonly Word[]): boolean {
  const before = sheet.words[word.at - 1];
  const isAside = asides.has(word.clause);
  if (word.phrasal !== undefined || verbs.includes(word) || actionsOf(word.folded).some((action) => action !== LIGHT)) {
    // In "the health check fails" and "users can't add items", it orders nothing.
    const isNoun =
      followsStrangeWord(sheet, word.at) ||
      (word.pause === '' && isDescribing(sheet.words[word.at + 1])) ||
      (before?.pause === '' && ['article', 'cannot', 'not'].includes(before.role ?? ''));
    const isPurpose = before?.folded === 'to' && word.at > (sheet.naming.words[0]?.at ?? Infinity);
    return !(isNoun && isAside) && !isPurpose;
  }
  // Whatever follows "and" in the order may be a second one.
  return (
    before?.role === 'and' && word.role === undefined && !isAside && word.at > (sheet.naming.words[0]?.at ?? Infinity)
  );
}

/** "Bob wants to restart it" and «рано выкатывать» speak of a run. */
function governsVerb({ naming, words }: PlaybookReading, { at, clause }: Word): boolean {
  const [verb] = naming.words;
  if (verb?.clause !== clause || at > verb.at) return false;
  return words[verb.at - 1]?.folded === 'to' || /(ть|вести|нести|йти)(ся|сь)?$/.test(verb.folded);
}

/** "Get nginx restarted". */
function isWished({ words }: PlaybookReading, { at, clause }: Word): boolean {
  return words.slice(0, at).some((word) => word.clause === clause && /^(get|needs?|want)$/.test(word.folded));
}

function hasOwnVerb(sheet: PlaybookReading): boolean {
  return sheet.words.some((word) => !sheet.isFree(word) && actionsOf(word.folded).some((action) => action !== LIGHT));
}

/** In «деплой упал» the playbook is named by a noun, and the past tense beside it is about that. */
function reportsOnNoun(
  {
    naming: {
      words: [verb],
    },
  }: PlaybookReading,
  { folded }: Word,
): boolean {
  const isNoun = !verb || actionsOf(verb.folded).length === 0 || actionsNamedBy(verb.folded).length > 0;
  return isNoun && looksLikeRussianPast(folded);
}

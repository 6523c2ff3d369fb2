// Why a reading is no plan. These never let a word pass: the grammar has left it over, and they only say what it may be.
import type { Doubt, NotARequest } from '../../domain/request/question.js';
import type { Message, Remark } from '../grammar/message.js';
import type { Leftover } from '../grammar/parse.js';
import { environmentsNamed, isHostShaped } from '../grammar/places.js';
import type { Reading } from '../grammar/reading.js';
import { VALUE_KINDS } from '../grammar/tag.js';
import { isOwnVerb, tagWords } from '../grammar/tags.js';
import { readTime } from '../grammar/time.js';
import { is, kindredOf, oppositesOf, overlap, PLACE_THINGS } from '../language/meaning.js';
import { isRussian } from '../language/morphology.js';
import { unitOf } from '../language/quantity.js';
import { CONNECTIVE_ROLES, POLITE_ROLES } from '../language/small-words.js';
import { typed, type Word } from '../language/words.js';

/** What no model may explain away. With `contradicts`, a button for the reading would go against the words. */
export interface Objection {
  readonly doubt: Doubt;
  readonly contradicts: boolean;
}

const MOST_WORDS_NAMED = 12;
/** "Web-01, sorry, web-02" is not both. */
const CORRECTION = /^(sorry|actually|rather|i_meant?|вернее|точнее)$/;
const NO_ORDER = { kind: 'maybe_no_order' } as const;

export const leftWords = ({ left }: Pick<Reading, 'left'>): Word[] => left.flatMap(({ words }) => words);

export function unknownWords(words: readonly Word[]): Doubt {
  return { kind: 'unknown_words', words: [...new Set(words.map((word) => typed([word])))].slice(0, MOST_WORDS_NAMED) };
}

/** Whether the message is, on its face, a ban, a report or a question. Then no model need hear it. */
export function whyNoOrder(
  { order, remarks }: Message,
  best: Reading | undefined,
  mayLook: boolean,
): NotARequest | undefined {
  const left = best ? leftWords(best) : order;
  const orders = order.filter(({ mood }) => mood === 'order');
  const verb = best?.naming.verb ?? orders[0] ?? order.find(({ mood }) => mood !== undefined);
  if (!verb) return undefined;
  const near = left.filter(({ clause }) => clause === verb.clause);
  // A strange word between them parts a negation from the verb: "users can't log in restart it" is an order.
  const parting = near.findLast((word) => word.at < verb.at && word.roles.length === 0)?.at ?? -1;
  const before = near.filter(({ at }) => at > parting && at < verb.at);
  const isWished = order.some((word) => is(word, 'wish', 'asking'));
  if (
    before.some((word) => is(word, 'past')) ||
    (verb.mood === 'report' && !isWished && remarks.length === 0 && !mayLook)
  )
    return 'about_the_past';
  const isBanned =
    before.some((word) => is(word, 'not', 'no') || word.folded.endsWith("n't")) ||
    near.some(({ folded }) => /^(нельзя|не_(надо|нужно))$/.test(folded));
  // "Don't restart it, deploy instead" does ask for something.
  if (isBanned) return orders.some(({ clause }) => clause !== verb.clause) ? undefined : 'negated';
  return before.some((word) => is(word, 'inquiry')) && !mayLook ? 'inquiry' : undefined;
}

export function objectionTo(reading: Reading): Objection | undefined {
  const { conflicts, message } = reading;
  const rivals = conflicts.flatMap((conflict) => (conflict.isGap ? [] : conflict.rivals));
  const objections = [
    ...reading.left.map((leftover) => objectToLeftover(reading, leftover)),
    ...message.remarks.map((remark) => objectToRemark(reading, remark)),
    rivals.length > 0 ? { doubt: { kind: 'conflict', words: rivals } as const, contradicts: false } : undefined,
    pairsValuesWithHosts(reading) ? { doubt: { kind: 'several_requests' } as const, contradicts: true } : undefined,
    isOnlyMentioned(reading) ? { doubt: NO_ORDER, contradicts: false } : undefined,
  ].filter((objection) => objection !== undefined);
  const telling = objections.find(({ doubt }) => doubt.kind !== 'unknown_words') ?? objections[0];
  const doubt =
    telling?.doubt.kind === 'unknown_words' && reading.left.length > 0
      ? unknownWords(leftWords(reading))
      : telling?.doubt;
  return doubt && { doubt, contradicts: objections.some(({ contradicts }) => contradicts) };
}

function objectToLeftover(reading: Reading, { kind, words, under }: Leftover): Objection | undefined {
  const { profile, naming, message } = reading;
  const [word] = words;
  if (!word) return undefined;
  const before = message.words[word.at - 1];
  // "How is the disk?" is a fair way to ask for a playbook that only looks.
  const isAsked =
    is(word, 'inquiry', 'copula') ||
    (word.folded === 'when' && word.at === 0) ||
    (is(word, 'not') && message.words[word.at + 2]?.folded === 'ли');
  if (isAsked && profile.playbook.readOnly) return undefined;
  if (is(word, 'condition')) return { doubt: { kind: 'condition', words: [typed(words)] }, contradicts: true };
  if (is(word, 'sequence') && word.at > 0) return { doubt: { kind: 'several_requests' }, contradicts: false };
  // "What would it change?" wants anything but the run itself.
  if (is(word, 'inquiry') && /^(would|will|будет)$/.test(message.words[word.at + 1]?.folded ?? ''))
    return { doubt: NO_ORDER, contradicts: true };
  if (is(word, 'not', 'no', 'retraction') && !is(word, 'without')) return { doubt: NO_ORDER, contradicts: true };
  if (
    is(word, 'quoted', 'past', 'future', 'person', 'inquiry', 'copula') ||
    (word.mood === 'report' && (naming.verb !== undefined || isOwnVerb(profile, word)))
  )
    return { doubt: NO_ORDER, contradicts: false };

  const isOrder =
    word.mood === 'order' &&
    !is(message.words[word.at + 1], 'copula') &&
    (isRussian(word.folded) ||
      before?.clause !== word.clause ||
      is(before, 'and', 'sequence', ...POLITE_ROLES.filter((role) => role !== 'article')));
  if (isOrder && naming.verb) {
    // In "delete the backup" the playbook's verb is only this one's object.
    const between = message.words.slice(word.at + 1, naming.verb.at);
    const governs =
      word.at < naming.verb.at &&
      word.clause === naming.verb.clause &&
      !between.some((each) => is(each, 'and', 'sequence'));
    return { doubt: { kind: 'several_requests' }, contradicts: governs };
  }
  const isAlike =
    overlap(word.verbs, [
      ...kindredOf(profile.verbs).filter((verb) => verb !== 'reboot' || naming.words.length > 0),
      'put',
      'lift',
      'send',
      'move',
      'change',
      'switch',
      'load',
    ]) ||
    (profile.verbs.length === 0 && !profile.playbook.readOnly);
  const isContrary =
    overlap(word.verbs, oppositesOf(profile.verbs)) ||
    ((word.mood === 'order' || word.mood === 'noun') &&
      !naming.verb &&
      !isAlike &&
      !isOwnVerb(profile, word) &&
      (word.things.length === 0 || word.at === 0));
  const isLimit =
    [word, ...under].some(
      (each) => is(each, 'except', 'only', 'without') || (is(each, 'limit') && !profile.playbook.readOnly),
    ) || word.things.some((thing) => PLACE_THINGS.has(thing));
  const isDropped =
    kind !== 'unknown' &&
    kind !== 'small' &&
    !kind.endsWith('Word') &&
    kind !== 'detail' &&
    (kind !== 'noun' || under.some((lead) => is(lead, 'from')));
  const isAmount = /^\d/.test(word.text) || unitOf(word.folded) !== undefined;
  const contradicts =
    isAmount ||
    isContrary ||
    isLimit ||
    isDropped ||
    kind === 'hostWord' ||
    is(word, 'it', 'too') ||
    CORRECTION.test(word.folded);
  return contradicts || /\d/.test(word.text) ? { doubt: unknownWords(words), contradicts } : undefined;
}

/** A model may vouch for a symptom or a reason, but not for a clause that limits, takes back or quotes the order. */
function objectToRemark(reading: Reading, { words, precedes, states }: Remark): Objection | undefined {
  const { profile, borrowed, draft, message } = reading;
  const [first] = words;
  const has = (...roles: Parameters<typeof is>[1][]): boolean => words.some((word) => is(word, ...roles));
  // "502s after the release, restart it" sets no condition.
  const conditions = words.filter(
    (word) =>
      is(word, 'condition') &&
      (!precedes || word === first || !/^(after|после|during|when|когда|при)$/.test(word.folded)),
  );
  const isPostRelease = precedes && /^(after|после)$/.test(first?.folded ?? '') && (has('trouble') || words.length > 4);
  // «Упадёт — откати» and «будет мало места, почисти» are conditions with no "if".
  const isForecast = precedes && /^(будет|упадет|ляжет|кончится|сломается)$/.test(first?.folded ?? '');
  if (isForecast || (conditions.length > 0 && !isPostRelease) || (!precedes && first?.folded === 'как'))
    return { doubt: { kind: 'condition', words: [typed(words)] }, contradicts: true };

  const isAboutOrder =
    words.some((word) => word.mood === 'report' && overlap(word.verbs, profile.verbs)) && !has('trouble');
  const isQuoted =
    has('quoted') ||
    words.some(
      ({ text, pause, quote }) => /[[\]{}|>]/.test(text) || (precedes && /[:)]/.test(pause)) || quote !== undefined,
    );
  const isBan =
    words.some(
      (word, at) => is(word, 'not') && (words[at + 1] === undefined || is(words[at + 1], 'wish', 'now', 'light')),
    ) || words.some(({ folded }) => folded.startsWith('не_'));
  const isPutOff = has('future') && words.some((word) => is(word, 'light', 'it') || isOwnVerb(profile, word));
  if (isBan || isPutOff || (has('retraction') && !precedes)) return { doubt: NO_ORDER, contradicts: true };
  const isAsked = has('inquiry') && !profile.playbook.readOnly;
  const isDone =
    isAboutOrder ||
    (has('past') &&
      words.some(
        (word) =>
          is(word, 'light', 'it', 'fine') || /^(done|did|сделан?|не$)/.test(word.folded) || isOwnVerb(profile, word),
      ));
  if (isQuoted || ((has('retraction') || isAsked) && !has('trouble')) || (!precedes && isDone))
    return { doubt: NO_ORDER, contradicts: false };

  const hosts = words.filter(
    (word) =>
      (isHostShaped(word) && !message.hosts) ||
      [...(message.hosts?.values() ?? [])].some((names) => names.has(word.folded)),
  );
  const isDropped = (word: Word): boolean =>
    !borrowed.some((phrase) => phrase.words.includes(word)) &&
    ![...draft.request.targets, ...draft.request.except].includes(word.folded);
  const isSymptom = has('trouble', 'past') || profile.playbook.readOnly;
  const time = readTime(words, () => true);
  const limits = precedes
    ? words.some((word) => is(word, 'except', 'only') && !is(word, 'and', 'without'))
    : (has('except', 'only', 'limit', 'sequence') && !profile.playbook.readOnly) || time?.clock !== undefined;
  // "This is a dry run" and "migrations are off" say how to run, and "tomorrow is fine" when.
  const steers =
    (time !== undefined && !isSymptom) ||
    tagWords(message, profile, words, false).some(({ kind, soft, words: said }) =>
      kind === 'environment'
        ? !precedes &&
          !soft &&
          !isSymptom &&
          !environmentsNamed(message.lexicon, said).includes(draft.request.environment ?? '')
        : kind === 'mode' || kind === 'switch',
    );
  const addsValue = !precedes && !has('trouble') && words.some(({ text }) => /\d/.test(text));
  // After the order, a fragment or a negation is more likely a second thought than a reason.
  const isVeiled =
    !precedes &&
    !profile.playbook.readOnly &&
    (!states || is(first, 'and') || (has('not') && !has('trouble', 'because')) || (has('person') && has('it')));
  return limits || steers || addsValue || isVeiled || hosts.some(isDropped)
    ? { doubt: unknownWords(words), contradicts: limits || steers }
    : undefined;
}

/** "Openssl on web and curl on db" is not both on both. */
function pairsValuesWithHosts({ phrases, message }: Reading): boolean {
  const starts = (kinds: readonly string[]): number[] =>
    phrases.flatMap(({ kind, words, senses }) =>
      kinds.includes(kind) && !senses.includes('except') ? (words[0]?.at ?? []) : [],
    );
  const places = starts(['target', 'host']);
  const [from, to] = [Math.min(...places), Math.max(...places)];
  const isList = message.words.slice(from, to).some((word) => is(word, 'and') || word.pause !== '');
  return (
    isList &&
    starts(VALUE_KINDS).filter((at) => at > from && at < to).length > 0 &&
    starts(VALUE_KINDS).some((at) => at < from)
  );
}

/** A question, a quotation, and "the nginx restart on prod" speak of a run without asking for one. */
function isOnlyMentioned({ message: { order, words }, naming, profile }: Reading): boolean {
  const verb = naming.verb ?? naming.words[0];
  if (!verb || profile.playbook.readOnly) return false;
  const isAsked = order.some(({ pause }) => pause.includes('?')) && !order.some((word) => is(word, 'asking'));
  const isQuoted =
    verb.quote !== undefined && !order.some((word) => word.quote === undefined && is(word, 'light', 'on', 'in', 'to'));
  const lead = words
    .slice(0, verb.at)
    .findLast((word) => word.pause !== '' || is(word, ...CONNECTIVE_ROLES, ...POLITE_ROLES));
  const hasObject = naming.words.some(({ at }) => at === verb.at + 1) && lead?.at !== verb.at - 1;
  const isGoverned = order.some(
    ({ mood, roles, at, clause }) =>
      (mood === 'order' || (!naming.verb && roles.length === 0)) && at < verb.at && clause === verb.clause,
  );
  const isNoun = is(lead, 'article', 'it', 'a') && lead?.pause === '' && !hasObject && !isGoverned;
  return (
    isAsked ||
    isQuoted ||
    (isNoun && !isRussian(verb.folded) && !order.some((word) => is(word, 'light', 'wish', 'check') && word !== verb))
  );
}

/** «Рестарт nginx», and "I need it restarted": likely an order, but only a model or a tap can say so. */
export function needsVouching({ message, naming, phrases }: Reading): boolean {
  const { verb, taught } = naming;
  const isWished = message.order.some((word) => word !== verb && is(word, 'light', 'wish', 'asking', 'check'));
  const isWeak = verb?.mood === 'report' || (verb?.mood !== 'order' && verb !== undefined && !isWished && taught === 0);
  return isWeak || message.remarks.length > 0 || phrases.some(({ guessed }) => guessed);
}

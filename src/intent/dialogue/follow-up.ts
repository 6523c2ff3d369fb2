// Reads a message that leans on an earlier one: the answer to a question, or a change to the last request.
import { DateTime } from 'luxon';
import type { Doubt, Question, QuestionOption } from '../../domain/request/question.js';
import type { RunRequest } from '../../domain/request/request.js';
import { respellings } from '../catalog/spelling.js';
import { valueIn } from '../grammar/free-text.js';
import { readMessage, type Message } from '../grammar/message.js';
import { readAs, withValue, type Reading } from '../grammar/reading.js';
import { isWhole } from '../grammar/readings.js';
import { isUnknown, VALUE_KINDS } from '../grammar/tag.js';
import { readTime, type TimeWords } from '../grammar/time.js';
import type { ReadingResult, Utterance } from '../interpretation.js';
import { is } from '../language/meaning.js';
import type { Role } from '../language/small-words.js';
import { wordsOf } from '../language/words.js';
import { leftWords, objectionTo, unknownWords } from './doubts.js';
import { asProposal, ask, judge, propose } from './verdict.js';

/** The message as more about this request. "No,", "instead" and "same" only point back at it. */
function readAbout(message: Message, { playbook: alias }: RunRequest): Reading | undefined {
  const playbook = message.lexicon.rulebook.playbooks.get(alias);
  const order = message.order.filter(
    (word) =>
      !is(word, 'same') &&
      word.folded !== 'instead' &&
      !(word.at === 0 && (is(word, 'sequence') || ((is(word, 'no') || word.folded === 'oops') && word.pause !== ''))),
  );
  return playbook && message.remarks.length === 0
    ? readAs({ ...message, order }, message.lexicon.profileOf(playbook))
    : undefined;
}

const has = ({ message }: Reading, ...roles: Role[]): boolean => message.words.some((word) => is(word, ...roles));

function saysSomething({ phrases, time }: Reading): boolean {
  const kinds = [...VALUE_KINDS, 'environment', 'target', 'host', 'switch', 'ticket', 'mode'];
  return time !== undefined || phrases.some(({ kind }) => kinds.includes(kind));
}

const picksHosts = ({ phrases }: Reading): boolean =>
  phrases.some(
    ({ kind, soft, senses }) => (kind === 'host' || kind === 'target') && !soft && !senses.includes('except'),
  );

/** What the reading says, over what was known. */
function overlay({ request: base, evidence }: QuestionOption, reading: Reading): QuestionOption {
  const { draft, phrases, conflicts } = reading;
  const { targets, except, vars, environment, checkMode } = draft.request;
  const namesHosts = picksHosts(reading);
  const request: RunRequest = {
    ...base,
    ...draft.request,
    environment: environment ?? (conflicts.some(({ isGap }) => isGap) ? undefined : base.environment),
    ...(namesHosts || base.targets.length === 0 ? { targets } : { targets: base.targets }),
    ...(namesHosts && base.exactHosts && { exactHosts: undefined }),
    except: [...new Set([...base.except.filter((name) => !targets.includes(name)), ...except])],
    ...(base.later && has(reading, 'now') && { later: undefined }),
    vars: base.vars,
    checkMode: phrases.some(({ kind }) => kind === 'mode') ? checkMode : base.checkMode,
  };
  const merged = vars.reduce((each, { name, value }) => withValue(each, name, value), request);
  return { request: merged, evidence: { ...evidence, ...draft.evidence } };
}

/** "And web-02" and "on all of them" would widen what was said, where an overlay can only replace it. */
function widens({ targets, except, vars }: RunRequest, reading: Reading): boolean {
  const { draft, message, profile } = reading;
  const said = draft.request;
  const adds = has(reading, 'too') || /^(and|plus|и|еще|плюс)$/.test(message.words[0]?.folded ?? '');
  const isList = (name: string): boolean => profile.playbook.vars.get(name)?.expected.type === 'list';
  const namesHosts = picksHosts(reading);
  const replaces =
    (namesHosts && targets.length + except.length > 0) ||
    said.vars.some(({ name }) => isList(name) && vars.some((each) => each.name === name));
  const wasNarrow = targets.some((name) => !message.lexicon.rulebook.targets.has(name));
  return (adds && replaces) || (has(reading, 'all') && wasNarrow && !namesHosts);
}

/** A clock alone keeps the day and the zone that were said before it. */
function withEarlierTime(reading: Reading, earlier: Partial<TimeWords> | undefined): Reading {
  const { time } = reading;
  if (!time || !earlier || time.day || time.afterMs !== undefined) return reading;
  return { ...reading, time: { ...time, day: earlier.day, zone: time.zone ?? earlier.zone } };
}

/** Reads the message as the answer to the open question. Undefined if it is none. */
export function readAnswer(utterance: Utterance, message: Message): ReadingResult | undefined {
  const { question } = utterance;
  if (!question) return undefined;
  const drafts = question.readings ?? (question.draft ? [{ request: question.draft, evidence: {} }] : []);
  const askedTime =
    question.doubt.kind === 'time' ? readTime(wordsOf(question.doubt.words.join(' ')), () => true) : undefined;
  const answers = drafts.flatMap((base) => {
    const alone = readAbout(message, base.request);
    if (!alone) return [];
    const reading = withEarlierTime(alone, askedTime);
    const filled = fillAskedValue(base, reading, question);
    const says =
      saysSomething(reading) ||
      reading.naming.words.length > 0 ||
      (question.doubt.kind === 'time' && has(reading, 'now'));
    return filled ? { reading, base: filled } : says && isWhole(reading) ? { reading, base } : [];
  });
  // "Staging" answers the draft that was shown, and picks none of the other playbooks on offer.
  const shown = answers.filter(({ base }) => base.request.playbook === question.draft?.playbook);
  const meant = shown.length > 0 ? shown : answers;
  const proposals = meant.map(({ reading, base }) => propose(utterance, reading, overlay(base, reading)));
  const [[first], [proposal, rival]] = [meant, proposals];
  if (!first || !proposal) return undefined;
  if (widens(first.base.request, first.reading)) return ask(utterance, unknownWords(message.words), []);
  const objection = isWhole(first.reading) ? objectionTo(first.reading) : undefined;
  const doubt =
    proposal.doubt ??
    objection?.doubt ??
    lastingDoubt(question, first.reading) ??
    (rival && ({ kind: 'ambiguous' } as const));
  return doubt ? ask(utterance, doubt, proposals) : judge(utterance, proposal);
}

/** Once a value has been asked for, a word alone is enough. */
function fillAskedValue(base: QuestionOption, reading: Reading, { missing }: Question): QuestionOption | undefined {
  const [word, other] = reading.message.words.length === 1 ? reading.message.words : leftWords(reading);
  if (
    !word ||
    other ||
    (saysSomething(reading) && isWhole(reading) && !reading.phrases.some(({ kind }) => kind === 'host'))
  )
    return undefined;
  const asked = missing.flatMap((gap) =>
    gap.what === 'var' ? (reading.profile.playbook.vars.get(gap.name) ?? []) : [],
  );
  const fill = (name: string, value: string): QuestionOption => ({
    ...base,
    request: withValue(base.request, name, value),
  });
  // "Stop" and "off" are second thoughts, and no flag's name.
  const isName = word.roles.length === 0 && word.mood !== 'order' && !/^(off|help)$/.test(word.folded);
  for (const variable of asked) {
    const value = isName || variable.expected.type === 'bool' ? valueIn(variable, word) : undefined;
    if (value !== undefined && reading.draft.request.targets.length === 0)
      return fill(variable.name, value.replace(/^(да|yes)$/i, 'true'));
  }
  if (!/\d/.test(word.text) || !reading.left.length) return undefined;
  if (missing.some(({ what }) => what === 'ticket'))
    return { ...base, request: { ...base.request, ticket: word.text } };
  return asked[0] && asked.length === 1 ? fill(asked[0].name, word.text) : undefined;
}

/** A doubt that the answer leaves as it was. */
function lastingDoubt({ doubt, draft }: Question, reading: Reading): Doubt | undefined {
  const { environment, targets, ticket, vars } = reading.draft.request;
  if (doubt.kind === 'time') return reading.time || has(reading, 'now') ? undefined : doubt;
  if (!draft && reading.naming.words.length + vars.length === 0) return { kind: 'ambiguous' };
  if (doubt.kind === 'other_hosts') return targets.length > 0 ? undefined : doubt;
  const said = [environment, ticket, ...targets, ...vars.map(({ value }) => value)];
  return doubt.kind === 'conflict' && !doubt.words.some((word) => said.includes(word)) ? doubt : undefined;
}

/** Reads "now on prod" or "same with 2.5" as a change to the last request. Undefined if it is none. */
export function readFollowUp(utterance: Utterance, message: Message): ReadingResult | undefined {
  const { previous, rulebook, now } = utterance;
  const alone = previous && readAbout(message, previous);
  if (!alone || !isWhole(alone)) return undefined;
  const isRemark = message.words.some(
    ({ folded, pause }) => /^(thank|thx|спасибо|hi$|hello|hey|morning|привет)/.test(folded) || pause.includes('?'),
  );
  if (!saysSomething(alone) && (!has(alone, 'again', 'same') || (isRemark && !has(alone, 'asking')))) return undefined;
  // "No, migrations" may have a stray comma.
  const isDouble =
    is(message.words[0], 'no') && alone.phrases.some(({ kind, words }) => kind === 'switch' && words[0]?.at === 1);
  if (isDouble || widens(previous, alone)) return ask(utterance, unknownWords(message.words), []);

  const waits = previous.later !== undefined && previous.later.at > now;
  const date = DateTime.fromMillis(previous.later?.at ?? now, { zone: rulebook.settings.timezone }).toISODate();
  const reading = withEarlierTime(alone, waits && date ? { day: { date } } : undefined);
  const { base, lost } = carryOver(previous, reading);
  const proposal = propose(utterance, reading, overlay({ request: base, evidence: {} }, reading));
  // A question holds one doubt, so with two there is no draft that a typed answer could complete.
  if (lost.length > 0)
    return ask(utterance, { kind: 'other_hosts', words: lost }, proposal.doubt ? [] : [proposal], {
      offered: proposal.variants,
    });
  const doubt = proposal.doubt ?? objectionTo(reading)?.doubt;
  return doubt ? ask(utterance, doubt, [proposal]) : judge(utterance, proposal);
}

/** What of the last request still holds. A ticket and named hosts belong to their environment. */
function carryOver(previous: RunRequest, reading: Reading): { base: RunRequest; lost: string[] } {
  const { breakGlass, later, ...untimed } = previous;
  // A correction to a run that was set for later must not turn it into one that starts at once.
  const kept = later && !reading.time && !has(reading, 'now', 'again') ? { ...untimed, later } : untimed;
  const said = reading.draft.request;
  const namesOne =
    said.environment !== undefined || reading.phrases.some(({ kind, soft }) => kind === 'environment' && !soft);
  if (!namesOne || (previous.environment ?? said.environment) === said.environment) return { base: kept, lost: [] };
  const isTarget = (name: string): boolean => reading.message.lexicon.rulebook.targets.has(name);
  const { ticket, targets, except, exactHosts = [], ...rest } = kept;
  return {
    base: { ...rest, targets: targets.filter(isTarget), except: except.filter(isTarget) },
    lost:
      said.targets.length === 0 ? [...exactHosts, ...[...targets, ...except].filter((name) => !isTarget(name))] : [],
  };
}

/** An answer or a follow-up with strange words in it, such as "stagin" or "not on prod", is asked about. */
export function askAboutSequel(utterance: Utterance, message: Message): ReadingResult | undefined {
  const { question, previous, text } = utterance;
  const earlier = question?.draft ?? previous;
  const reading = earlier && readAbout(message, earlier);
  if (!reading) return undefined;
  const left = leftWords(reading);
  for (const other of respellings(message.lexicon.spellings, text, left.filter(isUnknown))) {
    const respelt = readMessage(message.lexicon, other, message.hosts);
    const verdict = readAnswer(utterance, respelt) ?? readFollowUp(utterance, respelt);
    if (verdict?.outcome !== 'plan') continue;
    const doubt = question && question.doubt.kind !== 'incomplete' ? question.doubt : unknownWords(left);
    return {
      outcome: 'ask',
      question: {
        missing: [],
        ...question,
        doubt,
        options: asProposal(verdict).variants.map(({ request, evidence }) => ({ request, evidence })),
      },
    };
  }
  const namesPlace = reading.left.some(({ kind }) => ['environment', 'target', 'host'].includes(kind));
  return namesPlace ? ask(utterance, unknownWords(left), []) : undefined;
}

import type { Doubt, Question, QuestionOption } from '../domain/request/question.js';
import type { RunRequest } from '../domain/request/request.js';
import { checkModeIn, draftOf, withValue } from './draft.js';
import { doubtOfMeaning, unknownWords } from './hazards.js';
import type { ReadingResult, Utterance } from './interpretation.js';
import { readMessage, strangeWords, withRole, type Message, type Word } from './message.js';
import { supposed } from './naming.js';
import { switchValue } from './read-switches.js';
import { valueIn } from './read-values.js';
import { readAs, unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';
import { respellings } from './spelling.js';
import { ask, propose, settle } from './verdict.js';

/** Reads the message as the answer to the open question. Undefined if it is none. */
export function readAnswer(utterance: Utterance, message: Message): ReadingResult | undefined {
  const { question } = utterance;
  if (!question) return undefined;
  const drafts = question.readings ?? (question.draft ? [{ request: question.draft, evidence: {} }] : []);
  const answers = drafts.flatMap((base) => {
    const playbook = utterance.rulebook.playbooks.get(base.request.playbook);
    if (!playbook) return [];
    const sheet = readAs(message, supposed(playbook));
    readAskedValue(sheet, question);
    const says =
      saysSomething(sheet) || tellsPlaybook(sheet) || (question.doubt.kind === 'time' && hasRole(sheet, 'now'));
    return says && isWhole(sheet) ? [{ sheet, base }] : [];
  });
  const [first] = answers;
  if (!first) return undefined;

  // "Staging" answers the draft that was shown, and picks none of the other playbooks on offer.
  const shown = answers.filter(({ base }) => base.request.playbook === question.draft?.playbook);
  const meant = shown.length > 0 ? shown : answers;
  const proposals = meant.map(({ sheet, base }) => propose(utterance, sheet, overlay(base, sheet)));
  return settle(utterance, proposals, doubtOfMeaning(first.sheet) ?? lastingDoubt(question, first.sheet));
}

/** A doubt that the answer leaves as it was. */
function lastingDoubt({ doubt, draft }: Question, sheet: PlaybookReading): Doubt | undefined {
  if (!draft && !tellsPlaybook(sheet) && sheet.values.size === 0 && doubt.kind !== 'time') return { kind: 'ambiguous' };
  if (doubt.kind === 'time') return sheet.time || hasRole(sheet, 'now') ? undefined : doubt;
  if (doubt.kind === 'other_hosts') return sheet.targets.size > 0 ? undefined : doubt;
  if (doubt.kind !== 'conflict') return undefined;
  const said = [
    ...sheet.environments.keys(),
    ...sheet.targets.keys(),
    ...sheet.tickets,
    ...[...sheet.values.values()].flat(),
  ];
  return said.some((value) => doubt.words.includes(value)) ? undefined : doubt;
}

/** Once a value has been asked for, a word alone is enough. */
function readAskedValue(sheet: PlaybookReading, { missing }: Question): void {
  const [word, other] = unplaced(sheet);
  if (!word || other) return;
  const asked = sheet.unset().filter(({ name }) => missing.some((gap) => gap.what === 'var' && gap.name === name));
  for (const variable of asked) {
    const value =
      variable.expected.type === 'bool'
        ? switchValue(word)?.toString()
        : word.role
          ? undefined
          : valueIn(variable, word);
    if (value !== undefined) {
      sheet.set(variable.name, value, word);
      return;
    }
  }
  if (!/\d/.test(word.text)) return;
  if (missing.some(({ what }) => what === 'ticket')) {
    sheet.tickets.add(word.text);
    sheet.take(word);
  } else if (asked[0] && asked.length === 1) sheet.set(asked[0].name, word.text, word);
}

/** Reads "now on prod" or "same with 2.5" as a change to the last request. Undefined if it is none. */
export function readFollowUp(utterance: Utterance, message: Message): ReadingResult | undefined {
  const { previous } = utterance;
  const playbook = previous && utterance.rulebook.playbooks.get(previous.playbook);
  if (!previous || !playbook) return undefined;
  const sheet = readAs(message, supposed(playbook));
  if (!isWhole(sheet) || !(saysSomething(sheet) || hasRole(sheet, 'again') || hasRole(sheet, 'same'))) return undefined;

  const { base, lost } = carriedOver(previous, sheet);
  const proposal = propose(utterance, sheet, overlay(base, sheet));
  if (lost.length === 0) return settle(utterance, [proposal], doubtOfMeaning(sheet));
  // A question holds one doubt, so with two there is no draft that a typed answer could complete.
  const proposals = proposal.doubt ? [] : [proposal];
  return ask(utterance, { kind: 'other_hosts', words: lost }, proposals, { offered: proposal.variants });
}

/** What of the last request still holds. A ticket and named hosts belong to their environment. */
function carriedOver(previous: RunRequest, sheet: PlaybookReading): { base: QuestionOption; lost: string[] } {
  const { breakGlass, later, ...untimed } = previous;
  // A correction to a run that was set for later must not turn it into one that starts at once.
  const staysLater = later && !sheet.time && !hasRole(sheet, 'now') && !hasRole(sheet, 'again');
  const kept = staysLater ? { ...untimed, later } : untimed;
  const moves = [...sheet.environments.keys()].some((name) => name !== (previous.environment ?? name));
  if (!moves) return { base: { request: kept, evidence: {} }, lost: [] };
  const isTarget = (name: string): boolean => sheet.message.lexicon.rulebook.targets.has(name);
  const { ticket, targets, except, exactHosts = [], ...rest } = kept;
  return {
    base: { request: { ...rest, targets: targets.filter(isTarget), except: except.filter(isTarget) }, evidence: {} },
    lost: sheet.targets.size === 0 ? [...exactHosts, ...[...targets, ...except].filter((name) => !isTarget(name))] : [],
  };
}

/** What an answer or a follow-up with strange words in it may mean: "not on dev, on staging". */
export function sequelOptions(utterance: Utterance, message: Message): readonly QuestionOption[] {
  const earlier = utterance.question?.draft ?? utterance.previous;
  const playbook = earlier && utterance.rulebook.playbooks.get(earlier.playbook);
  if (!earlier || !playbook || utterance.question?.doubt.kind === 'time') return [];
  const sheet = readAs(message, supposed(playbook));
  const base = earlier === utterance.previous ? carriedOver(earlier, sheet).base : { request: earlier, evidence: {} };
  return saysSomething(sheet) ? propose(utterance, sheet, overlay(base, sheet)).variants : [];
}

/** Offers the answer or follow-up that a slip of the finger spoiled: "stagin". */
export function readMistypedSequel(utterance: Utterance, message: Message): ReadingResult | undefined {
  const { question, previous } = utterance;
  const strange = strangeWords(message);
  for (const text of (question ?? previous) ? respellings(message.lexicon, utterance.text, strange) : []) {
    const respelt = readMessage(message.lexicon, text);
    const verdict = readAnswer(utterance, respelt) ?? readFollowUp(utterance, respelt);
    if (verdict?.outcome !== 'plan') continue;
    const options = [{ request: verdict.request, evidence: verdict.evidence }];
    const doubt = question && question.doubt.kind !== 'incomplete' ? question.doubt : unknownWords(strange);
    return { outcome: 'ask', question: { missing: [], ...question, doubt, options } };
  }
  return undefined;
}

/** Whether a request leans on the last one: "deploy the same to prod". */
export function refersBack({ words }: Message): boolean {
  return withRole(words, 'same', 'again', 'it').length > 0;
}

function tellsPlaybook(sheet: PlaybookReading): boolean {
  return strangeWords(sheet.message).some(({ senses }) => sheet.hasWord(senses));
}

function isWhole(sheet: PlaybookReading): boolean {
  return unplaced(sheet).every(({ role, at }) => role === 'same' || (role === 'sequence' && at <= 1));
}

function hasRole({ words }: PlaybookReading, role: Word['role']): boolean {
  return words.some((word) => word.role === role);
}

function saysSomething(sheet: PlaybookReading): boolean {
  const { environments, targets, except, values, tickets, time } = sheet;
  return (
    [environments, targets, except, values, tickets].some(({ size }) => size > 0) ||
    time !== undefined ||
    checkModeIn(sheet) !== undefined
  );
}

/** What the sheet says, over what was known. */
function overlay({ request: base, evidence }: QuestionOption, sheet: PlaybookReading): QuestionOption {
  const said = draftOf(sheet);
  const { targets, except, vars } = said.request;
  const request: RunRequest = {
    ...base,
    ...said.request,
    targets: targets.length > 0 ? targets : base.targets,
    ...(targets.length > 0 && base.exactHosts && { exactHosts: undefined }),
    except: [...new Set([...base.except.filter((name) => !targets.includes(name)), ...except])],
    vars: base.vars,
    checkMode: checkModeIn(sheet) ?? base.checkMode,
  };
  return {
    request: vars.reduce((merged, { name, value }) => withValue(merged, name, value), request),
    evidence: { ...evidence, ...said.evidence },
  };
}

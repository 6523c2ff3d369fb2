import type { Doubt, Question, QuestionOption } from '../domain/question.js';
import type { RunRequest } from '../domain/request.js';
import { doubtOfMeaning } from './hazards.js';
import type { Utterance, Verdict } from './interpretation.js';
import type { Message, Word } from './message.js';
import { supposed } from './naming.js';
import { switchValue } from './read-switches.js';
import { valueIn } from './read-values.js';
import { checkModeIn, draftOf, readAs, unplaced, withValue } from './reading.js';
import type { Sheet } from './sheet.js';
import { ask, propose, settle, type Proposal } from './verdict.js';

/** Reads the message as the answer to the open question. Undefined if it is none. */
export async function readAnswer(
  utterance: Utterance,
  message: Message,
  question: Question,
): Promise<Verdict | undefined> {
  const drafts = question.readings ?? (question.draft ? [{ request: question.draft, evidence: {} }] : []);
  const answers = drafts.flatMap((base) => {
    const playbook = utterance.rulebook.playbooks.get(base.request.playbook);
    if (!playbook) return [];
    const sheet = readAs(message, supposed(playbook));
    readAskedValue(sheet, question);
    const tellsPlaybook =
      question.draft === undefined || drafts.length > 1 ? message.words.some((word) => !sheet.isFree(word)) : false;
    const says = saysSomething(sheet) || tellsPlaybook || (question.doubt.kind === 'time' && hasRole(sheet, 'now'));
    return says && isWhole(sheet) ? [{ sheet, base }] : [];
  });
  const [first] = answers;
  if (!first) return undefined;

  // "Staging" answers the draft that was shown, and picks none of the other playbooks on offer.
  const shown = answers.filter(({ base }) => base.request.playbook === question.draft?.playbook);
  const meant = shown.length > 0 ? shown : answers;
  const proposals = await Promise.all(meant.map(({ sheet, base }) => propose(utterance, sheet, overlay(base, sheet))));
  return settle(utterance, proposals, doubtOfMeaning(first.sheet) ?? lastingDoubt(question, first.sheet, proposals));
}

/** A doubt that the answer leaves as it was. */
function lastingDoubt({ doubt }: Question, sheet: Sheet, [proposal]: readonly Proposal[]): Doubt | undefined {
  if (doubt.kind === 'time') return sheet.time || hasRole(sheet, 'now') ? undefined : doubt;
  if (doubt.kind === 'other_hosts') return sheet.targets.size > 0 ? undefined : doubt;
  if (doubt.kind !== 'conflict' || !proposal) return undefined;
  const said = [...sheet.environments.keys(), ...sheet.tickets, ...[...sheet.values.values()].flat()];
  return said.some((value) => doubt.words.includes(value)) ? undefined : doubt;
}

/** Once a value has been asked for, a word alone is enough. */
function readAskedValue(sheet: Sheet, { missing }: Question): void {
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
    if (value !== undefined) return sheet.set(variable.name, value, word);
  }
  if (!/\d/.test(word.text)) return;
  if (missing.some(({ what }) => what === 'ticket')) {
    sheet.tickets.add(word.text);
    sheet.take(word);
  } else if (asked[0] && asked.length === 1) sheet.set(asked[0].name, word.text, word);
}

/** Reads "now on prod" or "same with 2.5" as a change to the last request. Undefined if it is none. */
export async function readFollowUp(
  utterance: Utterance,
  message: Message,
  previous: RunRequest,
): Promise<Verdict | undefined> {
  const playbook = utterance.rulebook.playbooks.get(previous.playbook);
  if (!playbook) return undefined;
  const sheet = readAs(message, supposed(playbook));
  if (!isWhole(sheet) || !(saysSomething(sheet) || hasRole(sheet, 'again') || hasRole(sheet, 'same'))) return undefined;

  const { breakGlass, later, ticket, ...kept } = previous;
  const moves = [...sheet.environments.keys()].some((name) => name !== (previous.environment ?? name));
  const isTarget = (name: string): boolean => utterance.rulebook.targets.has(name);
  const base = moves
    ? { ...kept, targets: kept.targets.filter(isTarget), except: kept.except.filter(isTarget) }
    : { ...kept, ...(ticket === undefined ? {} : { ticket }) };
  const proposal = await propose(utterance, sheet, overlay({ request: base, evidence: {} }, sheet));
  const lost =
    moves && sheet.targets.size === 0 ? [...kept.targets, ...kept.except].filter((name) => !isTarget(name)) : [];
  const doubt = doubtOfMeaning(sheet);
  if (lost.length > 0 && !doubt)
    return ask(utterance, proposal.doubt ?? { kind: 'other_hosts', words: lost }, [proposal]);
  return settle(utterance, [proposal], doubt);
}

/** Whether a request leans on the last one: "deploy the same to prod". */
export function refersBack({ words }: Message): boolean {
  return words.some(({ role }) => role === 'same');
}

function isWhole(sheet: Sheet): boolean {
  return unplaced(sheet).every(({ role, at }: Word) => role === 'same' || (role === 'sequence' && at <= 1));
}

function hasRole({ words }: Sheet, role: Word['role']): boolean {
  return words.some((word) => word.role === role);
}

function saysSomething(sheet: Sheet): boolean {
  const { environments, targets, except, values, tickets, time } = sheet;
  return (
    [environments, targets, except, values, tickets].some(({ size }) => size > 0) ||
    time !== undefined ||
    checkModeIn(sheet) !== undefined
  );
}

/** What the sheet says, over what was known. */
function overlay({ request: base, evidence }: QuestionOption, sheet: Sheet): QuestionOption {
  const said = draftOf(sheet);
  const { targets, except, vars } = said.request;
  const request: RunRequest = {
    ...base,
    ...said.request,
    targets: targets.length > 0 ? targets : base.targets,
    except: [...new Set([...base.except.filter((name) => !targets.includes(name)), ...except])],
    vars: base.vars,
    checkMode: checkModeIn(sheet) ?? base.checkMode,
  };
  return {
    request: vars.reduce((merged, { name, value }) => withValue(merged, name, value), request),
    evidence: { ...evidence, ...said.evidence },
  };
}

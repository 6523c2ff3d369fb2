import type { Doubt } from '../domain/request/question.js';
import type { RunRequest } from '../domain/request/request.js';
import type { Variable } from '../rulebook/rulebook.js';
import { readValue, valueText } from '../rulebook/value.js';
import { adoptWords } from './adopt.js';
import type { Answer } from './answer.js';
import { lacksValue, readingsFor } from './candidates.js';
import { draftOf } from './draft.js';
import { doubtOfMeaning, doubtOfUnplaced, unknownWords } from './hazards.js';
import type { ReadingResult, Utterance } from './interpretation.js';
import type { ScopeName } from './lexicon.js';
import { readMessage, type Message } from './message.js';
import { supposed } from './naming.js';
import { whyNoOrder } from './no-order.js';
import { betterFits } from './paraphrase.js';
import { asidesOf, readAs, unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';
import { fold, phraseWords } from './tokens.js';
import { ask, judge, propose, proposeAll, settle } from './verdict.js';

const UNGROUNDED: Doubt = { kind: 'ungrounded' };

/**
 * Holds a model's answer against the message. The request is always the lexicon's own reading: the model may pick the
 * playbook for a paraphrase, say which unplaced word is a host or a value, and vouch for words that change nothing.
 */
export function ground(
  utterance: Utterance,
  message: Message,
  named: readonly PlaybookReading[],
  answer: Answer,
): ReadingResult {
  const { rulebook } = utterance;
  const claimed = requestIn(message, answer);
  const playbook = rulebook.playbooks.get(claimed.playbook);
  if (!playbook || claimed.vars.some(({ name }) => !playbook.vars.has(name)))
    return judge(utterance, { request: claimed, evidence: {} });

  const own = named.find((candidate) => candidate.playbook === playbook);
  const sheet = own ?? readAs(message, supposed(playbook));
  const why = own ? whyNoOrder(sheet) : undefined;
  if (why) return { outcome: 'none', why };
  if (!own && !named.every((rival) => mayReplace(sheet, rival)))
    return ask(utterance, UNGROUNDED, proposeAll(utterance, named));

  adoptWords(sheet, claimed);
  const better = own ? [] : betterFits(sheet);
  if (better.length > 0) return ask(utterance, UNGROUNDED, proposeAll(utterance, [...better, sheet]));

  const doubt = doubtOfMeaning(sheet) ?? doubtOfUnplaced(sheet) ?? doubtOfAnswer(sheet, answer, claimed);
  const rivals = (own ? named : equalsOf(utterance, sheet)).filter(
    (rival) => rival.playbook !== playbook && !lacksValue(rival) && !doubtOfUnplaced(rival),
  );
  const proposal = propose(utterance, sheet);
  const others = proposeAll(utterance, rivals);
  // A dry run is the one thing on offer for which the model's word is enough, since it can only do less.
  const dryRuns = claimed.checkMode
    ? proposal.variants.map((option) => ({ ...option, request: { ...option.request, checkMode: true } }))
    : [];
  return settle(utterance, [{ ...proposal, variants: [...dryRuns, ...proposal.variants] }, ...others], doubt);
}

/** If no strange word in the order tells playbooks apart, the model's pick among those that fit is a guess. */
function equalsOf(utterance: Utterance, sheet: PlaybookReading): PlaybookReading[] {
  const asides = asidesOf(sheet);
  const left = unplaced(sheet);
  if (left.some(({ clause }) => !asides.has(clause))) return [];
  return readingsFor(utterance, sheet.message).filter((rival) => unplaced(rival).length <= left.length);
}

function doubtOfAnswer(sheet: PlaybookReading, answer: Answer, claimed: RunRequest): Doubt | undefined {
  const asides = asidesOf(sheet);
  const flagged = new Set(answer.unplaced?.flatMap(phraseWords));
  const lost = unplaced(sheet).filter(({ folded, clause }) => flagged.has(folded) && !asides.has(clause));
  if (lost.length > 0) return unknownWords(lost);
  const isRepeated = new Set(claimed.vars.map(({ name }) => name)).size < claimed.vars.length;
  return !isRepeated && sameRequest(sheet, claimed) && Boolean(sheet.time) === Boolean(answer.time)
    ? undefined
    : UNGROUNDED;
}

/** The answer in the catalog's names, where its words are phrases of them. */
function requestIn({ lexicon }: Message, answer: Answer): RunRequest {
  const canonical =
    (kind: ScopeName['kind']) =>
    (said: string): string => {
      const { words, places } = readMessage(lexicon, said);
      return (
        places.find((place) => place.meaning.kind === kind && place.words.length === words.length)?.meaning.name ?? said
      );
    };
  const { environment, targets } = answer.target_scope;
  return {
    playbook: answer.playbook_alias,
    ...(environment === '' ? {} : { environment: canonical('environment')(environment) }),
    targets: targets.filter(Boolean).map(canonical('target')),
    except: (answer.except ?? []).filter(Boolean).map(canonical('target')),
    vars: answer.extra_vars.filter(({ value }) => value !== ''),
    checkMode: answer.check_mode ?? false,
  };
}

/** A bare "restart" that lacks its service names nothing outright, so another playbook with that verb may be meant. */
function mayReplace(sheet: PlaybookReading, named: PlaybookReading): boolean {
  const isShared = named.naming.words.every(({ senses }) => sheet.hasWord(senses));
  return named.naming.looseness >= 0 && lacksValue(named) && isShared;
}

function sameRequest(sheet: PlaybookReading, claimed: RunRequest): boolean {
  const { request } = draftOf(sheet);
  const { playbook, message } = sheet;
  const hostsOf = (names: readonly string[]): string => {
    const hosts = names.filter((name) => !message.lexicon.rulebook.targets.has(name));
    const implied = names.length === 0 && playbook.targets.length === 1 ? playbook.targets : names;
    return listed(hosts.length > 0 ? hosts : implied);
  };
  const valueOf = (variable: Variable, { vars }: RunRequest): string | undefined => {
    const said = vars.find(({ name }) => name === variable.name)?.value;
    const value = said === undefined ? variable.default : (readValue(variable, said) ?? said);
    if (value === undefined) return undefined;
    return variable.expected.type === 'list' ? listed(valueText(value).split(',')) : valueText(value);
  };
  return (
    fold(request.environment ?? '') === fold(claimed.environment ?? '') &&
    hostsOf(request.targets) === hostsOf(claimed.targets) &&
    listed(request.except) === listed(claimed.except) &&
    request.checkMode === claimed.checkMode &&
    [...playbook.vars.values()].every((variable) => valueOf(variable, request) === valueOf(variable, claimed))
  );
}

function listed(names: readonly string[]): string {
  return [...new Set(names.map((name) => fold(name.trim())))].sort().join();
}

import type { DecisionData } from '../../domain/audit/event.js';
import { refusalsToText } from '../../domain/audit/refusals.js';
import { languageOf } from '../../domain/chat/language.js';
import { intentOf } from '../../domain/request/intent.js';
import type { QuestionOption } from '../../domain/request/question.js';
import { hostsToLeaveOut } from '../../domain/request/refusal.js';
import { nameOfMissing, type RunRequest } from '../../domain/request/request.js';
import { completeRequest, interpret } from '../../intent/interpret.js';
import type { Interpretation, ReadingResult } from '../../intent/interpretation.js';
import { newId } from '../../lib/digest.js';
import { describeRefusal, knownNames } from '../../runs/propose/judgement.js';
import { breakGlassWouldPass, proposeRun } from '../../runs/propose/propose.js';
import { toJsonb } from '../../store/schema/columns.js';
import { countModelCall, maskReplies, withinAllowance } from './model.js';
import {
  mergeEffects,
  openingColumns,
  recall,
  refuseCommand,
  reply,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from './turn.js';

interface Reading extends Pick<Interpretation, 'modelCall' | 'modelAnswer'> {
  readonly result: ReadingResult;
  readonly readBy: 'lexicon' | 'model' | 'button' | 'repeat';
  /** The request that this continues. Without it, this opens one. */
  readonly continues?: string;
  /** The earlier request that this one repeats. */
  readonly repeats?: string;
}

/** Reads a person's words as a new request, a follow-up, or the answer to the open question. */
export async function readRequest(turn: Turn, text: string): Promise<Effects> {
  const { context, current, person, conversation, act } = turn;
  const asked = recall(turn, conversation.question);
  const result = await interpret({
    rulebook: current.rulebook,
    person: person.name,
    text,
    now: act.at,
    previous: recall(turn, conversation.previous)?.request,
    question: asked?.question,
    model: withinAllowance(context.model && maskReplies(context.model, context.mask), conversation.modelCalls, act.at),
    findHosts: (environments) => context.awxReader.hostNames(current.rulebook, environments),
  });
  const { readBy, answered, modelCall, modelAnswer } = result;
  // "staging", in answer to a Russian question, is no change of language. Any Cyrillic has made the turn Russian already.
  const language = (answered ? undefined : languageOf(text)) ?? turn.language;
  const modelCalls = modelCall ? countModelCall(conversation.modelCalls, act.at) : conversation.modelCalls;
  const continues = answered ? asked?.requestId : undefined;
  const reading = { result, readBy, modelCall, modelAnswer, continues };
  return mergeEffects(await actOnReading({ ...turn, language }, reading), { remember: { language, modelCalls } });
}

export async function chooseOption(turn: Turn, questionId: string, index: number): Promise<Effects> {
  const asked = recall(turn, turn.conversation.question);
  const option = asked?.id === questionId ? asked.question.options[index] : undefined;
  if (!asked || !option) return refuseCommand(turn, 'option', 'stale_button');
  return mergeEffects(
    withdrawOpenCard(turn),
    await actOnReading(turn, { result: checkOption(turn, option), readBy: 'button', continues: asked.requestId }),
  );
}

/** Makes a new request from an earlier one. It passes every guard, and needs its own yes. */
export async function repeatRequest(turn: Turn, request: RunRequest, repeats: string): Promise<Effects> {
  return mergeEffects(
    withdrawOpenCard(turn),
    await actOnReading(turn, { result: checkOption(turn, { request, evidence: {} }), readBy: 'repeat', repeats }),
  );
}

export function dropQuestion(turn: Turn): Effects {
  return mergeEffects(replyWithRemark(turn, 'question_dropped'), { remember: { question: undefined } });
}

function checkOption({ current, person, act }: Turn, option: QuestionOption): ReadingResult {
  return completeRequest(current.rulebook, person.name, option, act.at);
}

async function actOnReading(turn: Turn, reading: Reading): Promise<Effects> {
  const { result, readBy, continues, repeats, modelCall, modelAnswer } = reading;
  const requestId = continues ?? newId();
  const request = result.outcome === 'ask' ? result.question.draft : 'request' in result ? result.request : undefined;
  const intent = {
    ...intentOf(request),
    ...(result.outcome === 'ask' && !request && { action: 'unclear' }),
    model_answer: modelAnswer,
  };
  const data = {
    ...(continues === undefined && openingColumns(turn)),
    read_by: readBy,
    model_call: modelCall,
    repeats,
    message_seq: turn.item.seq,
  };
  const event = { kind: 'reading', requestId, actor: turn.person.name, data, text: toJsonb(intent) } as const;
  return mergeEffects({ events: [event] }, await answerReading(turn, requestId, result));
}

async function answerReading(turn: Turn, requestId: string, result: ReadingResult): Promise<Effects> {
  const { context, current, person, item, act, language } = turn;
  const logged = { requestId, actor: person.name };
  const stage = { stage: 'reading', rulebook_version: current.version } as const;
  const logDecision = (data: DecisionData, text?: string): Effects => ({
    events: [{ kind: 'decision', ...logged, data: { ...data, ...stage }, text }],
  });
  const here = { requestId, chat: item.place.chat, at: act.at };
  const rememberRequest = (request: RunRequest | undefined): Effects => ({
    remember: { question: undefined, previous: request && { ...here, request } },
  });

  switch (result.outcome) {
    case 'none':
      return mergeEffects(
        logDecision({ verdict: 'none', why: result.why }),
        reply(turn, { kind: 'not_a_request', why: result.why }),
      );
    case 'error':
      return mergeEffects(
        logDecision({ verdict: 'error', why: result.why }),
        reply(turn, { kind: 'model_failed', why: result.why }),
      );
    case 'deny': {
      const { request, refusals } = result;
      return mergeEffects(
        logDecision(describeRefusal(current, request, refusals), refusalsToText(refusals)),
        reply(turn, { kind: 'refusal', refusals }),
        rememberRequest(request),
      );
    }
    case 'ask': {
      const { question } = result;
      const id = newId();
      const missing = question.missing.map(nameOfMissing);
      const data = {
        ...stage,
        verdict: 'asked',
        ...knownNames(current, question.draft),
        doubt: question.doubt.kind,
        missing,
        options: question.options.length,
      } as const;
      const remember = { question: { ...here, id, question }, previous: undefined };
      const events = [{ kind: 'question', ...logged, data } as const];
      return mergeEffects({ events, remember }, reply(turn, { kind: 'question', id, question }));
    }
    case 'plan': {
      const { request, evidence } = result;
      const origin = { requestId, person: person.name, place: item.place, language };
      const proposal = await proposeRun(context, current, request, { origin, evidence });
      if (proposal.kind === 'incomplete') throw new Error('the reader passed on an incomplete request');
      const effects = mergeEffects(proposal.change, rememberRequest(request));
      if (proposal.kind === 'card') return mergeEffects(effects, { remember: { card: { requestId, next: true } } });
      const { refusals } = proposal;
      const breakGlass = breakGlassWouldPass(person, refusals);
      const unsendable = hostsToLeaveOut(refusals);
      const leaveOut = unsendable && requestId;
      return mergeEffects(effects, reply(turn, { kind: 'refusal', refusals, breakGlass, leaveOut, requestId }), {
        remember: { previous: { ...here, request, unsendable } },
      });
    }
  }
}

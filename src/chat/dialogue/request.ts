import type { DecisionData } from '../../domain/audit/event.js';
import { languageOf } from '../../domain/chat/language.js';
import { intentOf } from '../../domain/request/intent.js';
import type { QuestionOption } from '../../domain/request/question.js';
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
  reply,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from './turn.js';

interface Reading extends Pick<Interpretation, 'modelCall' | 'modelAnswer'> {
  readonly verdict: ReadingResult;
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
  const found = await interpret({
    rulebook: current.rulebook,
    person: person.name,
    text,
    now: act.at,
    previous: recall(turn, conversation.previous)?.request,
    question: asked?.question,
    model: withinAllowance(context.model && maskReplies(context.model, context.mask), conversation.modelCalls, act.at),
  });
  const { readBy, answered, modelCall, modelAnswer } = found;
  // "staging", in answer to a Russian question, is no change of language.
  const language = (answered ? conversation.language : languageOf(text)) ?? turn.language;
  const modelCalls = modelCall ? countModelCall(conversation.modelCalls, act.at) : conversation.modelCalls;
  const continues = answered ? asked?.requestId : undefined;
  const reading = { verdict: found, readBy, modelCall, modelAnswer, continues };
  return mergeEffects(await actOnReading({ ...turn, language }, reading), { remember: { language, modelCalls } });
}

export async function chooseOption(turn: Turn, questionId: string, index: number): Promise<Effects> {
  const asked = recall(turn, turn.conversation.question);
  const option = asked?.id === questionId ? asked.question.options[index] : undefined;
  if (!asked || !option) return replyWithRemark(turn, 'stale_button');
  return mergeEffects(
    withdrawOpenCard(turn),
    await actOnReading(turn, { verdict: checkOption(turn, option), readBy: 'button', continues: asked.requestId }),
  );
}

/** Makes a new request from an earlier one. It passes every guard, and needs its own yes. */
export async function repeatRequest(turn: Turn, request: RunRequest, repeats: string): Promise<Effects> {
  return mergeEffects(
    withdrawOpenCard(turn),
    await actOnReading(turn, { verdict: checkOption(turn, { request, evidence: {} }), readBy: 'repeat', repeats }),
  );
}

export function dropQuestion(turn: Turn): Effects {
  return mergeEffects(replyWithRemark(turn, 'question_dropped'), { remember: { question: undefined } });
}

function checkOption({ current, person, act }: Turn, option: QuestionOption): ReadingResult {
  return completeRequest(current.rulebook, person.name, option, act.at);
}

async function actOnReading(turn: Turn, reading: Reading): Promise<Effects> {
  const { verdict, readBy, continues, repeats, modelCall, modelAnswer } = reading;
  const requestId = continues ?? newId();
  const request =
    verdict.outcome === 'ask' ? verdict.question.draft : 'request' in verdict ? verdict.request : undefined;
  const intent = {
    ...intentOf(request),
    ...(verdict.outcome === 'ask' && !request && { action: 'unclear' }),
    model_answer: modelAnswer,
  };
  const call = modelCall && {
    model: modelCall.model,
    prompt_version: modelCall.promptVersion,
    duration_ms: modelCall.durationMs,
    prompt_tokens: modelCall.promptTokens,
    completion_tokens: modelCall.completionTokens,
    provider_request_id: modelCall.providerRequestId,
    failure: modelCall.failure,
  };
  const data = {
    ...(continues === undefined && openingColumns(turn)),
    read_by: readBy,
    model_call: call,
    repeats,
    message_seq: turn.item.seq,
  };
  const event = { kind: 'reading', requestId, actor: turn.person.name, data, text: toJsonb(intent) } as const;
  return mergeEffects({ events: [event] }, await answerReading(turn, requestId, verdict));
}

async function answerReading(turn: Turn, requestId: string, verdict: ReadingResult): Promise<Effects> {
  const { context, current, person, item, act, language } = turn;
  const logged = { requestId, actor: person.name };
  const stage = { stage: 'reading', rulebook_version: current.version } as const;
  const logDecision = (data: DecisionData): Effects => ({
    events: [{ kind: 'decision', ...logged, data: { ...data, ...stage } }],
  });
  const here = { requestId, chat: item.place.chat, at: act.at };
  const rememberRequest = (request: RunRequest | undefined): Effects => ({
    remember: { question: undefined, previous: request && { ...here, request } },
  });

  switch (verdict.outcome) {
    case 'none':
      return mergeEffects(
        logDecision({ verdict: 'none', why: verdict.why }),
        reply(turn, { kind: 'not_a_request', why: verdict.why }),
      );
    case 'error':
      return mergeEffects(
        logDecision({ verdict: 'error', why: verdict.why }),
        reply(turn, { kind: 'model_failed', why: verdict.why }),
      );
    case 'deny': {
      const { request, refusals } = verdict;
      return mergeEffects(
        logDecision(describeRefusal(current, request, refusals)),
        reply(turn, { kind: 'refusal', refusals }),
        rememberRequest(request),
      );
    }
    case 'ask': {
      const { question } = verdict;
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
      const { request, evidence } = verdict;
      const origin = { requestId, person: person.name, place: item.place, language };
      const proposal = await proposeRun(context, current, request, { origin, evidence });
      if (proposal.kind === 'incomplete') throw new Error('the reader passed on an incomplete request');
      const effects = mergeEffects(proposal.change, rememberRequest(request));
      if (proposal.kind === 'card') return mergeEffects(effects, { remember: { card: { requestId, next: true } } });
      const { refusals } = proposal;
      const breakGlass = breakGlassWouldPass(person, refusals);
      return mergeEffects(effects, reply(turn, { kind: 'refusal', refusals, breakGlass }));
    }
  }
}

import type { AuditEvent } from '../../domain/audit/event.js';
import { languageOf } from '../../domain/chat/language.js';
import { intentOf } from '../../domain/request/intent.js';
import type { QuestionOption } from '../../domain/request/question.js';
import { nameOfMissing, type RunRequest } from '../../domain/request/request.js';
import { completeRequest, interpret } from '../../intent/interpret.js';
import type { Interpretation, ReadingResult } from '../../intent/interpretation.js';
import { newId } from '../../lib/digest.js';
import { knownNames, refusedData } from '../../runs/propose/judgement.js';
import { breakGlassWouldPass, propose } from '../../runs/propose/propose.js';
import { toJsonb } from '../../store/database.js';
import { masked } from '../masked-model.js';
import { afterCall, withinAllowance } from '../model-allowance.js';
import { both, opening, recalled, remarking, saying, withdrawingCard, type Effects, type Turn } from '../turn.js';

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
  const asked = recalled(turn, conversation.question);
  const found = await interpret({
    rulebook: current.rulebook,
    person: person.name,
    text,
    now: act.at,
    previous: recalled(turn, conversation.previous)?.request,
    question: asked?.question,
    model: withinAllowance(context.model && masked(context.model, context.mask), conversation.modelCalls, act.at),
  });
  const { readBy, answered, modelCall, modelAnswer } = found;
  // "staging", in answer to a Russian question, is no change of language.
  const language = (answered ? conversation.language : languageOf(text)) ?? turn.language;
  const modelCalls = modelCall ? afterCall(conversation.modelCalls, act.at) : conversation.modelCalls;
  const reading = {
    verdict: found,
    readBy,
    modelCall,
    modelAnswer,
    continues: answered ? asked?.requestId : undefined,
  };
  return both(await pursue({ ...turn, language }, reading), { remember: { language, modelCalls } });
}

export async function chooseOption(turn: Turn, questionId: string, index: number): Promise<Effects> {
  const asked = recalled(turn, turn.conversation.question);
  const option = asked?.id === questionId ? asked.question.options[index] : undefined;
  if (!asked || !option) return remarking(turn, 'stale_button');
  return both(
    withdrawingCard(turn),
    await pursue(turn, { verdict: judged(turn, option), readBy: 'button', continues: asked.requestId }),
  );
}

/** Makes a new request from an earlier one. It passes every guard, and needs its own yes. */
export async function repeatRequest(turn: Turn, request: RunRequest, repeats: string): Promise<Effects> {
  return both(
    withdrawingCard(turn),
    await pursue(turn, { verdict: judged(turn, { request, evidence: {} }), readBy: 'repeat', repeats }),
  );
}

export function dropQuestion(turn: Turn): Effects {
  return both(remarking(turn, 'question_dropped'), { remember: { question: undefined } });
}

function judged({ current, person, act }: Turn, option: QuestionOption): ReadingResult {
  return completeRequest(current.rulebook, person.name, option, act.at);
}

async function pursue(turn: Turn, reading: Reading): Promise<Effects> {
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
    ...(continues === undefined && opening(turn)),
    read_by: readBy,
    model_call: call,
    repeats,
    message_seq: turn.item.seq,
  };
  const event = { kind: 'reading', requestId, actor: turn.person.name, data, text: toJsonb(intent) } as const;
  return both({ change: { events: [event] } }, await respond(turn, requestId, verdict));
}

async function respond(turn: Turn, requestId: string, verdict: ReadingResult): Promise<Effects> {
  const { context, current, person, item, act, language } = turn;
  const logging = (kind: 'decision' | 'question', data: AuditEvent['data']): Effects => ({
    change: {
      events: [
        { kind, requestId, actor: person.name, data: { ...data, stage: 'reading', rulebook_version: current.version } },
      ],
    },
  });
  const here = { requestId, chat: item.place.chat, at: act.at };
  const settled = (request: RunRequest | undefined): Effects => ({
    remember: { question: undefined, previous: request && { ...here, request } },
  });

  switch (verdict.outcome) {
    case 'none':
      return both(
        logging('decision', { verdict: 'none', why: verdict.why }),
        saying(turn, { kind: 'not_a_request', why: verdict.why }),
      );
    case 'error':
      return both(
        logging('decision', { verdict: 'error', why: verdict.why }),
        saying(turn, { kind: 'model_failed', why: verdict.why }),
      );
    case 'deny': {
      const { request, refusals } = verdict;
      return both(
        logging('decision', refusedData(current, request, refusals)),
        saying(turn, { kind: 'refusal', refusals }),
        settled(request),
      );
    }
    case 'ask': {
      const { question } = verdict;
      const id = newId();
      const missing = question.missing.map(nameOfMissing);
      const data = {
        verdict: 'asked',
        ...knownNames(current, question.draft),
        doubt: question.doubt.kind,
        missing,
        options: question.options.length,
      } as const;
      return both(logging('question', data), saying(turn, { kind: 'question', id, question }), {
        remember: { question: { ...here, id, question }, previous: undefined },
      });
    }
    case 'plan': {
      const { request, evidence } = verdict;
      const origin = { requestId, person: person.name, place: item.place, language };
      const proposal = await propose(context, current, request, { origin, evidence });
      if (proposal.kind === 'incomplete') throw new Error('the reader passed on an incomplete request');
      if (proposal.kind === 'card')
        return both({ change: proposal.change, remember: { card: { requestId, next: true } } }, settled(request));
      const { refusals, change } = proposal;
      return both(
        { change },
        saying(turn, { kind: 'refusal', refusals, breakGlass: breakGlassWouldPass(person, refusals) }),
        settled(request),
      );
    }
  }
}

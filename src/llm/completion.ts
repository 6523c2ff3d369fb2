import type OpenAI from 'openai';
import { z } from 'zod';
import { parseJson } from '../lib/json.js';
import { ModelFault } from './fault.js';

export const FUNCTION = { name: 'intent', description: 'Record what the engineer asked for' } as const;

const functionCall = z.object({ name: z.string(), arguments: z.unknown() });
const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    function_call: functionCall.nullish(),
    tool_calls: z.array(z.object({ function: functionCall })).nullish(),
  }),
});
const tokens = z.int().min(0).optional().catch(undefined);
/** These go to the audit log, so a server may not put just anything in them. */
const label = z
  .string()
  .regex(/^[\x20-\x7e]{1,200}$/)
  .optional()
  .catch(undefined);
const envelope = z.object({
  id: label,
  model: label,
  choices: z.tuple([choice]),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens }).nullish(),
});

export type Completion = z.infer<typeof envelope>;

/** One try at a chat completion. */
export async function requestCompletion(client: OpenAI, body: object, signal: AbortSignal): Promise<Completion> {
  // `post`, since GigaChat's requests do not fit the types of `chat.completions.create`.
  const { data, request_id: requestId } = await client
    .post<unknown>('/chat/completions', { body, signal })
    .withResponse();
  const completion = envelope.safeParse(data).data;
  if (!completion) throw new ModelFault('nonsense', 'the reply is not a chat completion with one choice');
  return { ...completion, id: label.parse(requestId) ?? completion.id };
}

/** The one JSON answer in a completion. Nothing is repaired: a doubtful answer is no answer. */
export function extractAnswer({ choices: [{ finish_reason: finish, message }] }: Completion): unknown {
  if (finish === 'content_filter' || finish === 'blacklist') {
    throw new ModelFault('filtered', "the provider's content filter stopped the message");
  }
  if (message.refusal) throw new ModelFault('refused', 'the model declined to answer');
  if (finish === 'length') throw new ModelFault('nonsense', 'the answer was cut short; raise LLM_MAX_TOKENS');
  if (finish !== 'stop' && finish !== 'tool_calls' && finish !== 'function_call') {
    throw new ModelFault('nonsense', 'the answer did not finish normally');
  }

  const [call, second] = message.function_call
    ? [message.function_call]
    : (message.tool_calls ?? []).map((tool) => tool.function);
  if (second || (call && call.name !== FUNCTION.name)) {
    throw new ModelFault('nonsense', 'the model made other calls than the one asked for');
  }
  const answer = call ? call.arguments : (message.content ?? '');
  if (typeof answer !== 'string') return answer;
  const parsed = parseJson(answer);
  if (parsed !== undefined) return parsed;
  throw new ModelFault('nonsense', 'the answer is not JSON; check that the server supports LLM_OUTPUT_MODE');
}

import type { ChatCompletionCreateParamsNonStreaming as Request } from 'openai/resources/chat/completions';
import { createModel, type AskOptions } from './ask.js';
import { ModelClient } from './client.js';
import { FUNCTION, requestCompletion } from './completion.js';
import type { Model, Prompt } from './model.js';

interface OpenAiOptions extends AskOptions {
  readonly key?: string;
  readonly mode: 'json_schema' | 'json_object' | 'function';
  readonly maxTokensField: 'max_tokens' | 'max_completion_tokens';
  readonly reasoningEffort?: Request['reasoning_effort'];
}

export function openAiCompatible(options: OpenAiOptions): Model {
  const client = new ModelClient(options, { apiKey: options.key });
  return createModel((prompt, signal) => requestCompletion(client, openAiRequest(prompt, options), signal), options);
}

function openAiRequest({ system, user, schema }: Prompt, options: OpenAiOptions): Request {
  const shape = `\n\nAnswer with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`;
  const request: Request = {
    model: options.model,
    messages: [
      { role: 'system', content: options.mode === 'json_object' ? system + shape : system },
      { role: 'user', content: user },
    ],
    temperature: options.temperature,
    [options.maxTokensField]: options.maxTokens,
    reasoning_effort: options.reasoningEffort,
  };
  switch (options.mode) {
    case 'json_schema':
      return {
        ...request,
        response_format: { type: 'json_schema', json_schema: { name: FUNCTION.name, strict: true, schema } },
      };
    case 'json_object':
      return { ...request, response_format: { type: 'json_object' } };
    case 'function':
      // With one tool, `required` forces it. llama.cpp treats a choice by name as optional.
      return {
        ...request,
        tools: [{ type: 'function', function: { ...FUNCTION, strict: true, parameters: schema } }],
        tool_choice: 'required',
      };
  }
}

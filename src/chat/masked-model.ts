import type { Mask } from '../domain/mask.js';
import type { Model, ModelReply } from '../llm/model.js';

/** The model's server holds one of our keys, and what it answers is logged and quoted in chat. */
export function maskReplies(model: Model, mask: Mask): Model {
  const maskText = (_key: string, value: unknown): unknown => (typeof value === 'string' ? mask(value) : value);
  return async (prompt) => JSON.parse(JSON.stringify(await model(prompt), maskText)) as ModelReply;
}

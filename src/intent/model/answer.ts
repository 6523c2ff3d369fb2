import { z } from 'zod';

const name = z.string().max(200);
const names = z.array(name).max(200);

/** The model's answer. Only the contract's four keys are required, and an unknown key makes it invalid. */
export const answerSchema = z.strictObject({
  action: z.enum(['run', 'none', 'unclear']),
  playbook_alias: name,
  target_scope: z.strictObject({ environment: name, targets: names }),
  extra_vars: z.array(z.strictObject({ name, value: z.string().max(2000) })).max(100),
  except: names.optional(),
  check_mode: z.boolean().optional(),
  time: name.optional(),
  unplaced: names.optional(),
});

export type Answer = z.infer<typeof answerSchema>;

const text = { type: 'string' };
const texts = { type: 'array', items: text };

function object(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

/** The same in the strict subset that every server takes, where each key is required and nothing has a length. */
export const ANSWER_JSON_SCHEMA = object({
  action: { type: 'string', enum: answerSchema.shape.action.options },
  playbook_alias: text,
  target_scope: object({ environment: text, targets: texts }),
  extra_vars: { type: 'array', items: object({ name: text, value: text }) },
  except: texts,
  check_mode: { type: 'boolean' },
  time: text,
  unplaced: texts,
});

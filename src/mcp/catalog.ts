import { z } from 'zod';
import { playbooksOpenTo, type Caller } from '../programs/caller.js';
import type { Playbook, Variable } from '../rulebook/rulebook.js';
import type { listInput } from './inputs.js';

const playbookOutput = z.object({
  playbook: z.string(),
  description: z.string(),
  environments: z.array(z.string()),
  targets: z.array(z.string()),
  read_only: z.boolean(),
  ticket_patterns: z.record(z.string(), z.string()).describe('For each environment that requires a ticket'),
  extra_vars_schema: z.record(z.string(), z.unknown()).describe('JSON Schema of extra_vars'),
});

export const catalogOutput = z.object({
  playbooks: z.array(playbookOutput),
  total: z.number().describe('How many match, on all pages'),
  next_cursor: z.string().optional().describe('Absent on the last page'),
});

/** In order of name, with the last name as the cursor, so that a reload between pages repeats nothing. */
export function catalogPage(
  caller: Caller,
  { search = '', cursor = '', limit }: z.infer<typeof listInput>,
): z.infer<typeof catalogOutput> {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const matching = playbooksOpenTo(caller).filter(({ playbook: { alias, description, phrases } }) => {
    const text = [alias, description.en, description.ru, ...phrases].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const rest = matching
    .filter(({ playbook }) => playbook.alias > cursor)
    .sort((a, b) => (a.playbook.alias < b.playbook.alias ? -1 : 1));
  const playbooks = rest.slice(0, limit).map(({ playbook, environments }) => playbookView(playbook, environments));
  return {
    playbooks,
    total: matching.length,
    next_cursor: rest.length > limit ? playbooks.at(-1)?.playbook : undefined,
  };
}

function playbookView(playbook: Playbook, environments: string[]): z.infer<typeof playbookOutput> {
  const variables = [...playbook.vars.values()];
  const tickets = environments.flatMap((environment) => {
    const pattern = playbook.placements.get(environment)?.guards.ticket;
    return pattern ? [[environment, pattern.source] as const] : [];
  });
  return {
    playbook: playbook.alias,
    description: playbook.description.en,
    environments,
    targets: [...playbook.targets],
    read_only: playbook.readOnly,
    ticket_patterns: Object.fromEntries(tickets),
    extra_vars_schema: {
      type: 'object',
      properties: Object.fromEntries(variables.map((variable) => [variable.name, schemaOf(variable)])),
      required: variables.filter((one) => one.required && one.default === undefined).map(({ name }) => name),
      additionalProperties: false,
    },
  };
}

function schemaOf({ description, default: fallback, expected }: Variable): object {
  const { type, choices, pattern, min, max } = expected;
  const about = { description: description?.en, default: fallback };
  // A catalog's pattern is for the whole value, and JSON Schema's for any part.
  const text = { type: 'string', enum: choices, pattern: pattern && `^(?:${pattern})$` };
  const number = { enum: choices?.map(Number), minimum: min, maximum: max };
  switch (type) {
    case 'str':
      return { ...text, minLength: min, maxLength: max, ...about };
    case 'list':
      return { type: 'array', items: text, minItems: min ?? 1, maxItems: max, ...about };
    case 'bool':
      return { type: 'boolean', ...about };
    case 'int':
      return { type: 'integer', ...number, ...about };
    case 'float':
      return { type: 'number', ...number, ...about };
  }
}

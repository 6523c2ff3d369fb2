import { z } from 'zod';
import { SECTIONS, settingsSchema } from '../../rulebook/schema/schema.js';
import { casesSchema } from '../eval/cases.js';

const sections = Object.fromEntries(
  Object.entries(SECTIONS).map(([key, { entry, about }]) => [
    key,
    z.record(z.string(), entry).nullish().describe(about),
  ]),
);

/** What editors complete and check the YAML with: the text of each schema, by its path. */
export function jsonSchemas(): Record<string, string> {
  return {
    'schemas/rulebook.schema.json': jsonSchema('Interlock catalog or policy file', z.strictObject(sections).nullable()),
    'schemas/settings.schema.json': jsonSchema('Interlock settings', settingsSchema.extend(sections).nullable()),
    'schemas/tests.schema.json': jsonSchema('Interlock rulebook tests', casesSchema),
  };
}

function jsonSchema(title: string, schema: z.ZodType): string {
  const json = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    override: ({ jsonSchema: part }) => {
      // Only the top of a file has the sections, and only there may an `x-` key hold anchors.
      if (part.properties?.playbooks) part.patternProperties = { '^x-': {} };
    },
  });
  return `${JSON.stringify({ title, ...json }, undefined, 2)}\n`;
}

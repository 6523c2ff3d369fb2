import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../lib/user-error.js';
import { catalogsIn, policiesIn } from '../../rulebook/files.js';
import { SECTIONS, settingsSchema } from '../../rulebook/schema/schema.js';
import { casesSchema } from '../eval/cases.js';
import { STARTER_ENV, STARTER_GITIGNORE, STARTER_RULEBOOK } from './starter-files.js';

/** Writes what is missing. Starter files beside an existing rulebook would add to its grants, so it gets none. */
export function initFolder(dir: string): { written: string[]; kept: string[]; keptRulebook: boolean } {
  const keptRulebook = catalogsIn(dir).length + policiesIn(dir).length > 0;
  const files = {
    ...(keptRulebook ? {} : STARTER_RULEBOOK),
    ...jsonSchemas(),
    '.gitignore': STARTER_GITIGNORE,
    '.env': STARTER_ENV,
  };
  const written: string[] = [];
  const kept: string[] = [];
  for (const [file, text] of Object.entries(files)) {
    const created = createFile(join(dir, file), text, file === '.env' ? 0o600 : 0o666);
    if (created) written.push(file);
    else kept.push(file);
  }
  return { written, kept, keptRulebook };
}

function createFile(path: string, text: string, mode: number): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx', mode });
    return true;
  } catch (error) {
    const { code = 'unknown error', syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    throw new UserError(`Cannot write ${path} (${code}). Choose a folder that you may write to.`);
  }
}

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

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemas } from '../../../src/authoring/setup/init.js';
import { STARTER_RULEBOOK } from '../../../src/authoring/setup/starter-files.js';
import { readRulebookFiles } from '../../../src/rulebook/files.js';
import { rulebookFrom } from '../../../src/rulebook/load.js';
import { SECTIONS, settingsSchema, variableSchema } from '../../../src/rulebook/schema/schema.js';
import { ROOT } from '../../support/rulebook.js';

const ajv = new Ajv({ allowUnionTypes: true, strictTypes: false });
for (const [path, text] of Object.entries(jsonSchemas())) ajv.addSchema(JSON.parse(text), path);

function errorsOf(schema, text) {
  ajv.validate(schema, parse(text, { merge: true }));
  return ajv.errors ?? [];
}

test.each(Object.entries(jsonSchemas()))('%s is current (vitest --update rewrites it)', async (path, text) => {
  await expect(text).toMatchFileSnapshot(join(ROOT, path));
});

const { 'policies/tests.yaml': ownTests, ...ownRules } = readRulebookFiles(ROOT);
const ruleFiles = [...Object.entries(ownRules), ...Object.entries(STARTER_RULEBOOK)];

test("the tests' schema accepts the project's own, and refuses a misspelt key", () => {
  expect(errorsOf('schemas/tests.schema.json', ownTests)).toEqual([]);
  expect(errorsOf('schemas/tests.schema.json', ownTests.replaceAll('outcome:', 'outcom:'))).not.toEqual([]);
});

test.each(ruleFiles)('%s names a schema that accepts it', (file, text) => {
  const [, path] = /^# yaml-language-server: \$schema=(.+)/.exec(text);
  expect(errorsOf(posix.join(posix.dirname(file), path), text)).toEqual([]);
});

test("the schema takes YAML's own booleans and numbers, and refuses unknown keys", () => {
  const errors = (text) => errorsOf('schemas/rulebook.schema.json', text);
  const playbook = (body) => `playbooks: { p: { template: 1, environments: [], roles: [], phrases: [404], ${body} } }`;
  expect(errors(playbook('read_only: true, vars: { v: { choices: [1.10, true], default: 1.10, min: 1 } }'))).toEqual(
    [],
  );
  expect(errors('x-a: 1\nroles: { a: }\npeople: { a: { telegram: 5, roles: [] } }\nchats:')).toEqual([]);
  expect(errors(playbook('readonly: true'))).not.toEqual([]);
  expect(errors(playbook('vars: { v: { type: string } }'))).not.toEqual([]);
  expect(errors('playbook: {}')).not.toEqual([]);
});

const page = readFileSync(join(ROOT, 'docs/rulebook.md'), 'utf8');

test("the reference's examples make one valid rulebook, in an editor too", () => {
  const examples = [...page.matchAll(/```yaml\n(# (\S+)\n[^]*?)```/g)].map(([, text, file]) => [file, text]);
  expect(new Map(examples).size).toBe(page.split('```yaml').length - 1);
  expect(rulebookFrom(Object.fromEntries(examples)).playbooks.size).toBeGreaterThan(2);
  for (const [file, text] of examples) {
    expect(errorsOf(`schemas/${file.includes('settings') ? 'settings' : 'rulebook'}.schema.json`, text)).toEqual([]);
  }
});

test('the reference has a row for every key', () => {
  const schemas = [settingsSchema, variableSchema, ...Object.values(SECTIONS).map(({ entry }) => entry)];
  const keys = schemas.flatMap((schema) => Object.keys((schema.unwrap?.() ?? schema).shape));
  expect(keys.filter((key) => !page.includes(`\n| \`${key}\``))).toEqual([]);
});

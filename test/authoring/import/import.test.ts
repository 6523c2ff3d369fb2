import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkAgainstAwx } from '../../../src/authoring/check/awx.js';
import { importFile } from '../../../src/authoring/import/file.js';
import { rulebookFrom } from '../../../src/rulebook/load.js';
import { connected } from '../../awx/support.js';
import { exampleFiles } from '../../support/rulebook.js';
import { CONFIG, drafted, saved } from './support.js';

const fromText = (content, name, edits) => drafted((drafts) => importFile(drafts, saved(content, name)), edits);
const variables = ({ vars }) =>
  Object.fromEntries([...vars].map(([name, variable]) => [name, { ...variable.expected, default: variable.default }]));

describe('config as code', () => {
  test('carries what a catalog may hold, names the rest, and prints no secret', async () => {
    const { yaml, playbooks } = await fromText(CONFIG);
    expect(playbooks).toMatchObject([{ alias: 'rotate-logs', hostsVar: '_hosts' }]);
    expect([...playbooks[0].placements.keys()]).toEqual(['prod']);
    expect(variables(playbooks[0])).toEqual({
      release: { type: 'str', choices: ['1.10', 'no'], default: '1.10' },
      force: { type: 'bool', default: false },
      parts: { type: 'list', choices: ['a', 'b'], default: ['a', 'b'] },
      days: { type: 'int', min: 1 },
    });
    for (const name of ['phrase', 'api_token', 'reason', 'days', 'release', 'Old', 'prefix', 'Release train']) {
      expect(yaml).toMatch(new RegExp(`# Not carried over: .*${name}`));
    }
    expect(yaml).not.toContain('never-print');
  });

  test('gives the same drafts with a BOM and CRLF', async () => {
    expect((await fromText(`\uFEFF${CONFIG.replaceAll('\n', '\r\n')}`)).yaml).toBe((await fromText(CONFIG)).yaml);
  });

  test('leaves out an environment that the template could never be promoted to', async () => {
    const { yaml } = await fromText(CONFIG, undefined, { 'environments.prod.promote_from': 'staging' });
    expect(yaml).toContain('"prod" is left out');
  });
});

const SURVEY = { spec: [{ variable: 'count', type: 'integer', required: true }] };

test.each([
  ['an export', { job_templates: [{ name: 'T', survey_enabled: true, related: { survey_spec: SURVEY } }] }],
  ['a task', [{ hosts: 'x', tasks: [{ name: 'Make', 'awx.awx.job_template': { name: 'T', survey_spec: SURVEY } }] }]],
  ['a bare list', [{ name: 'T', playbook: 'p.yml', survey_spec: SURVEY }]],
  ['a map by name', { job_templates: { T: { survey: SURVEY } } }],
  ['a survey', { name: 'T', ...SURVEY }],
  ['a list of questions', SURVEY.spec],
])('reads %s', async (_, data) => {
  const { playbooks } = await fromText(JSON.stringify(data), 'T.json');
  expect(playbooks.map((playbook) => [playbook.alias, variables(playbook)])).toEqual([
    ['t', { count: { type: 'int' } }],
  ]);
});

test.each([
  [{ survey_enabled: false, survey_spec: SURVEY }, 'switched off (count)'],
  [{ survey_spec: "{{ lookup('file', 's.json') }}" }, 'not in this file'],
  [{ job_slice_count: 2 }, 'Job Slicing'],
  [{ job_type: 'check' }, 'dry runs only'],
  [{}, '"Prompt on launch" for Limit'],
])('says what stands in the way of %j', async (fields, note) => {
  expect((await fromText(JSON.stringify({ job_templates: [{ name: 'T', ...fields }] }))).yaml).toContain(note);
});

test("reads each entry point of a role, under the role's name", async () => {
  const specs = `
argument_specs:
  main:
    options:
      level: { choices: { info: Quiet, debug: Loud }, default: info, description: [I(Advanced), How much to log] }
      enabled: { type: bool, default: yes }
      pin: { type: int, no_log: true, default: 987654 }
      users: { type: list, elements: dict }
      bare:
  remove:
`;
  const { yaml, playbooks } = await fromText(specs, 'exporter/meta/argument_specs.yml');
  expect(playbooks.map(({ alias }) => alias)).toEqual(['exporter', 'exporter-remove']);
  expect(variables(playbooks[0])).toEqual({
    level: { type: 'str', choices: ['info', 'debug'], default: 'info' },
    enabled: { type: 'bool', default: true },
  });
  expect(yaml).toMatch(/"pin" is a password[^]*"users" has the type[^]*"bare" is free text/);
  expect(yaml).not.toContain('987654');
});

test('reads a live AWX, and takes no alias that the catalog has', async () => {
  const { awx, sandbox } = await connected();
  sandbox.template('Update packages').workflow = true;
  const { playbooks, skipped } = await drafted(async (drafts) => drafts.add('AWX', await awx.exportTemplates()));
  expect(playbooks).toHaveLength(8);
  expect(playbooks[1]).toMatchObject({ alias: 'restart-service-2' });
  expect(variables(playbooks[1]).service.choices).toEqual(['worker', 'scheduler', 'filebeat']);
  expect([...playbooks.at(-1).placements.keys()]).toEqual(['prod']);
  expect(skipped).toEqual([expect.stringContaining('"Update packages" is a workflow')]);
});

test.each([
  ['', /holds no job template/],
  ['just words', /holds no job template/],
  ['a: [1,\nb: {', /input.yml:\d+:\d+: /],
  ['$ANSIBLE_VAULT;1.1;AES256\n3131', /encrypted/],
  [Buffer.from('\uFEFFa: b', 'utf16le'), /UTF-8/],
  ['#'.repeat(9 * 1024 * 1024), /8 MiB/],
])('refuses a file with its cause: %#', async (content, cause) => {
  await expect(fromText(content)).rejects.toThrow(cause);
});

test('any template at all makes drafts that load and grant nothing', async () => {
  const awkward = fc.constantFrom('a', 'no', '1.10', '', ' a', 'a,b', '~', 'null', '<<', '{{ x }}', '#', '__proto__');
  const text = fc.oneof(awkward, fc.constant('x\n    roles: [senior]'), fc.string({ unit: 'binary' }), fc.string());
  const value = fc.oneof(text, fc.integer(), fc.double(), fc.boolean(), fc.array(text), fc.jsonValue({ maxDepth: 1 }));
  const type = fc.constantFrom('text', 'password', 'integer', 'float', 'multiplechoice', 'multiselect', 'json');
  const variable = fc.oneof(fc.constantFrom('a', 'b', 'no', 'null', '_hosts'), text);
  const fields = { question_name: text, choices: value, default: value, min: value, max: value, required: value };
  const spec = fc.array(fc.record({ variable, type, ...fields }, { requiredKeys: ['variable', 'type'] }));
  const template = fc.record({ name: text, description: text, limit: text, survey_spec: fc.record({ spec }) });
  await fc.assert(
    fc.asyncProperty(fc.array(template, { minLength: 1, maxLength: 4 }), async (job_templates) => {
      const { playbooks, skipped } = await drafted((drafts) => drafts.add('any.json', { job_templates }));
      expect(playbooks.length + skipped.length).toBe(job_templates.length);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a draft of choices that are stored as booleans and numbers passes the check against AWX', async () => {
  const { awx, sandbox } = await connected();
  const survey = [
    { variable: 'force', type: 'multiplechoice', required: true, choices: [true, false], default: false },
    { variable: 'size', type: 'multiplechoice', required: true, choices: [0, 2.5], default: 2.5 },
    { variable: 'ports', type: 'multiselect', required: true, choices: [80, 443], default: [80] },
  ];
  Object.assign(sandbox.template('Restart service'), { survey });
  const { yaml, playbooks } = await drafted(async (drafts) => drafts.add('AWX', await awx.exportTemplates()));
  const rulebook = rulebookFrom({ ...exampleFiles(), 'playbook-catalog.yaml': yaml });

  expect(variables(playbooks[1])).toMatchObject({
    force: { type: 'bool', default: false },
    size: { choices: ['0', '2.5'], default: '2.5' },
    ports: { choices: ['80', '443'], default: ['80'] },
  });
  const findings = await checkAgainstAwx(rulebook, awx);
  expect(findings.filter(({ message }) => /force|size|ports/.test(message))).toEqual([]);
});

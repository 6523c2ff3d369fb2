import { expect, onTestFinished, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { startFakeModel } from '../../support/fake-model.js';
import { folderWith } from '../../support/folder.js';
import { ROOT } from '../../support/rulebook.js';

const PARAPHRASE = 'the kettle is on, so please be a dear: restart nginx on prod';
const CASES = `tests:
  - { as: senior1, kind: everyday, say: перезапусти nginx на проде, expect: { outcome: plan, environment: prod } }
  - { as: senior1, kind: wordy, say: "${PARAPHRASE}", expect: { outcome: plan, environment: prod } }
`;

function evaluate(cases, args, env = {}) {
  return interlock(['eval', ...args], { env, cwd: folderWith(cases === undefined ? {} : { 'cases.yaml': cases }) });
}

async function model() {
  const fake = await startFakeModel();
  onTestFinished(() => fake.close());
  return fake;
}

test("scores the rulebook's own tests by default", async () => {
  const { status, stdout } = await evaluate(undefined, [], { INTERLOCK_DIR: ROOT });
  expect(stdout).toContain('12 of 12 right. Wrong plans: 0.');
  expect(status).toBe(0);
});

test('asks the model only what the lexicon cannot read, and counts its failures', async () => {
  const fake = await model();
  fake.refuses();
  const { status, stdout, stderr } = await evaluate(CASES, ['cases.yaml', '--dir', ROOT, '--json'], fake.env);
  expect(fake.calls.map(({ user }) => user)).toEqual([PARAPHRASE]);
  expect(JSON.parse(stdout)).toMatchObject({
    total: { cases: 2, right: 1, without_model: 1, wrong_plan: 0 },
    by_kind: { everyday: { right_plan: 1 }, wordy: { right: 0 } },
    by_language: { ru: { right: 1 }, en: { right: 0 } },
    model_failures: { refused: 1 },
    misses: [{ file: 'cases.yaml', line: 3, say: PARAPHRASE }],
  });
  expect(stderr).toContain('the model declined');
  expect(status).toBe(0);
});

test('a wrong plan is listed and fails the command; --no-model asks none', async () => {
  const fake = await model();
  const cases = CASES.replace('environment: prod', 'environment: dev');
  const { status, stdout } = await evaluate(cases, ['cases.yaml', '--dir', ROOT, '--no-model'], fake.env);
  expect(stdout).toMatch(/^cases.yaml:2:5: wrong plan: .*expected environment "dev", got "prod"$/m);
  expect(fake.calls).toEqual([]);
  expect(status).toBe(1);
});

test.each([
  [undefined, 2, 'There is no file cases.yaml'],
  [Buffer.from([0xef, 0xf0, 0xee, 0xe4]), 1, 'not UTF-8'],
  ['tests: []', 1, 'holds no cases'],
  ['tests: [{ as: senior1 }]', 1, 'cases.yaml:1:9: "say" is missing'],
])('bad file %# is refused', async (cases, status, message) => {
  expect(await evaluate(cases, ['cases.yaml', '--dir', ROOT])).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

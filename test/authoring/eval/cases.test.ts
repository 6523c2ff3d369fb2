import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runRulebookTests } from '../../../src/authoring/check/check.js';
import { readCases } from '../../../src/authoring/eval/cases.js';
import { caseFromRequest, formatCases } from '../../../src/authoring/eval/export.js';
import { runCase } from '../../../src/authoring/eval/runner.js';
import { intentOf } from '../../../src/domain/request/intent.js';
import { formatProblem } from '../../../src/rulebook/problem.js';
import { exampleRulebook, ROOT } from '../../support/rulebook.js';

const rulebook = exampleRulebook();
const now = Date.UTC(2027, 2, 1, 9);

async function check(source, book = rulebook) {
  const { tests, problems } = await runRulebookTests({ 'policies/tests.yaml': source }, book, now);
  return { tests, problems: problems.map(formatProblem) };
}

describe('policies/tests.yaml', () => {
  const own = readFileSync(join(ROOT, 'policies/tests.yaml'), 'utf8');

  test("the project's own tests hold, and catch a widened role", async () => {
    expect(await check(own)).toEqual({ tests: 12, problems: [] });
    const widened = exampleRulebook({ 'environments.prod.roles': ['engineer', 'senior'] });
    expect((await check(own, widened)).problems).toContainEqual(expect.stringContaining('"restart nginx on prod"'));
  });

  test('is read the same with a byte order mark and CRLF', async () => {
    expect(await check(`\uFEFF${own.replaceAll('\n', '\r\n')}`)).toEqual({ tests: 12, problems: [] });
  });

  test.each(['', '# none yet', 'tests:', 'tests: []'])('%j holds no tests', async (source) => {
    expect(await check(source)).toEqual({ tests: 0, problems: [] });
  });

  test('hosts stand in for the inventories', async () => {
    const tests = `tests:
  - { as: senior1, say: restart nginx on otter, expect: { outcome: plan, environment: staging, targets: [otter] } }`;
    expect(await check(`hosts: { staging: [Otter.example.com] }\n${tests}`)).toEqual({ tests: 1, problems: [] });
    expect((await check(tests)).problems).toContainEqual(expect.stringContaining('expected outcome'));
    expect((await check('hosts: { stagign: [otter] }')).problems).toEqual([
      expect.stringMatching(/:1:10: There is no environment "stagign".*"staging"/),
    ]);
  });

  test('a failing test points at the value that did not hold', async () => {
    const source = `tests:
  - as: senior1
    say: restart nginx on prod
    expect:
      outcome: plan
      environment: staging`;
    expect((await check(source)).problems).toEqual([
      expect.stringMatching(/^policies\/tests.yaml:6:20: .*expected environment "staging", got "prod"/),
    ]);
  });

  test.each([
    ['{ as: senior1, say: hi, expect: { outcome: none, enviroment: dev } }', /:2:54: .*"environment"\?/],
    ['{ as: senior1, say: hi, expect: { outcome: allow } }', /:2:48: "outcome"/],
    ['{ as: senior1, expect: { outcome: none } }', /:2:5: "say" is missing/],
    ['{ as: senoir1, say: hi, expect: { outcome: deny } }', /:2:11: "senoir1" is not among the people/],
    ['{ as: senior1, say: hi, now: noon, expect: { outcome: none } }', /:2:34: "noon" is not a time/],
  ])('%s is refused at its place', async (entry, problem) => {
    expect((await check(`tests:\n  - ${entry}`)).problems).toEqual([expect.stringMatching(problem)]);
  });
});

describe('grades', () => {
  const deploy = 'deploy 1.10 to staging';

  test.each([
    ['right_plan', deploy, 'outcome: plan, extra_vars: { version: 1.10 }'],
    ['right_plan', deploy, 'outcome: plan, extra_vars: { run_migrations: no, version: "1.10" }'],
    ['wrong_plan', deploy, 'outcome: plan, extra_vars: { version: 1.1 }'],
    ['wrong_plan', `${deploy} with migrations`, 'outcome: plan, extra_vars: { version: 1.10 }'],
    ['wrong_plan', `${deploy} except app-01`, 'outcome: plan, targets: [app]'],
    ['wrong_plan', deploy, 'outcome: plan, check_mode: true'],
    ['wrong_plan', deploy, 'outcome: [ask, none]'],
    ['wrong_plan', deploy, 'outcome: [plan, ask], environment: dev'],
    ['right_plan', 'restart nginx on web-02 and web-01 in dev', 'outcome: plan, targets: [web-01, web-02]'],
    ['right_refusal', 'deploy 1.10 to prod', 'outcome: deny, reasons: [environment_forbidden]'],
    ['other_miss', 'deploy 1.10 to prod', 'outcome: deny, reasons: [unknown_var]'],
    ['right_question', 'deploy 1.10', 'outcome: ask, missing: [environment], offers: [{ environment: dev }]'],
    ['other_miss', 'deploy 1.10', 'outcome: ask, offers: [{ environment: prod }]'],
    ['other_miss', 'deploy 1.10', 'outcome: ask, missing: [version]'],
    ['needless_question', 'deploy 1.10', 'outcome: plan'],
    ['right_none', 'thanks', 'outcome: none'],
  ])('%s: "%s" against %s', async (grade, say, expectation) => {
    const [only] = readCases('f', `tests: [{ as: engineer1, say: ${say}, expect: { ${expectation} } }]`, rulebook, []);
    expect(await runCase(only, { rulebook, now })).toMatchObject({ grade });
  });
});

describe('logged requests as cases', () => {
  const row = {
    requested_at: new Date(now),
    person: 'senior1',
    text: 'deploy 1.10 to app-01 on prod',
    intent: intentOf({
      playbook: 'deploy-app',
      environment: 'prod',
      targets: ['app-01'],
      except: [],
      vars: [{ name: 'version', value: '1.10' }],
      checkMode: false,
    }),
    verdict: 'allowed',
    reasons: [],
  };
  const replay = (rows) => check(formatCases(rows.map(caseFromRequest)));

  test('replay as they happened, with a refusal that rested on facts as a plan', async () => {
    const rows = [
      row,
      { ...row, verdict: 'denied', reasons: ['rate_limited'], text: `/run@ops_bot ${row.text}` },
      { ...row, verdict: 'denied', reasons: ['environment_forbidden'], person: 'engineer1' },
      { ...row, verdict: 'asked', text: 'deploy 1.10' },
      { ...row, verdict: 'none', text: 'thanks' },
    ];
    expect(await replay(rows)).toEqual({ tests: 5, problems: [] });
  });

  test('show a message that is now read otherwise', async () => {
    const { problems } = await replay([{ ...row, text: 'deploy 1.10 to app-02 on prod' }]);
    expect(problems).toEqual([expect.stringContaining('expected targets ["app-01"], got ["app-02"]')]);
  });

  test.each([
    { person: null },
    { text: null },
    { text: 'retry:0123456789abcdef' },
    { intent: null },
    { program: 'ci' },
    { verdict: 'error' },
  ])('%o gives none', (change) => {
    expect(caseFromRequest({ ...row, ...change })).toBeUndefined();
  });

  test('any text survives the file, and none of it can steer a terminal', () => {
    const unit = fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'\n\r"\\#: \x1b\x9b\u202e'));
    const texts = fc.string({ unit, minLength: 1 }).filter((text) => text.trim() !== '');
    const property = fc.property(texts, (text) => {
      const printed = formatCases([caseFromRequest({ ...row, text })]);
      expect(printed.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
      expect(readCases('f', printed, rulebook, [])).toMatchObject([{ say: text }]);
    });
    fc.assert(property, { seed: 4 });
  });
});

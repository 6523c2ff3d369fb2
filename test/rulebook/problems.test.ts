import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { compileRulebook } from '../../src/rulebook/compile/compile.js';
import { rulebookFrom } from '../../src/rulebook/load.js';
import { formatProblem } from '../../src/rulebook/problem.js';
import { exampleFiles } from '../support/rulebook.js';

const problemsOf = (files) => compileRulebook(files).problems?.map(formatProblem) ?? [];
const P = 'playbooks.deploy-app';
const E = 'environments.prod';
const V = `${P}.vars.v`;
const freeze = (from, until, rest = {}) => [{ from, until, ...rest }];

test.each([
  [`${P}.read_onyl`, true, 'Unknown key "read_onyl". Did you mean "read_only"?'],
  [`${P}.launch`, { tags: 'a' }, 'Unknown key "tags". Choose from: job_tags, skip_tags, scm_branch.'],
  [`${P}.description`, { eng: 'a' }, 'Did you mean "en"?'],
  [`${P}.template`, undefined, '"template" is missing from "deploy-app"'],
  [`${P}.template`, ['a'], 'must be a single value or a map'],
  [`${P}.template`, { dev: 'a', staging: 'b' }, 'runs in "prod", but has no template there'],
  [`${P}.roles`, 'senior', '"roles" must be a list'],
  [`${P}.roles`, ['senor'], 'role "senor" is not defined under "roles". Did you mean "senior"?'],
  [`${P}.environments`, ['production'], 'Did you mean "prod"?'],
  [`${P}.targets`, ['all'], 'target "all" is not defined'],
  [`${P}.targets`, [], 'has no hosts to run on'],
  [`${P}.also_limit`, ['web*'], 'plain host names'],
  [`${P}.also_limit`, ['ALL'], 'not "all"'],
  [`${P}.hosts_var`, 'version', 'is also in "vars"'],
  [`${P}.hosts_var`, 'ansible_limit', 'ansible_*'],
  [`${P}.launch`, { scm_branch: '{{ x }}' }, 'Jinja'],
  [`${P}.fixed_vars`, { version: '1' }, 'Set it in one place only'],
  [`${P}.fixed_vars`, { a: { b: ['{% x %}'] } }, 'Jinja'],
  [`${P}.fixed_vars`, { a: 'x\ny' }, 'line breaks'],
  [`${P}.fixed_vars`, { a: 'no' }, 'Write true or false, or quote it'],
  [`${P}.fixed_vars`, { db: { password: 'x' } }, 'looks like a secret'],
  [`${P}.fixed_vars`, { url: 'postgres://app:hunter22@db/app' }, 'This value looks like a secret'],
  [`${P}.fixed_vars`, { interlock_requester: 'x' }, 'reserved'],
  [`${P}.overrides.prod.fixed_vars`, { ansible_user: 'root' }, 'ansible_*'],
  [`${P}.overrides.prod.roles`, ['boss'], 'role "boss" is not defined'],
  [`${P}.overrides.prod.template`, 'x', 'Unknown key "template"'],
  [`${P}.overrides.prd`, {}, 'Did you mean "prod"?'],
  ['playbooks.vacuum-db.overrides.dev', {}, 'does not run in "dev"'],
  ['playbooks.vacuum-db.fixed_vars', { target_hosts: 'x' }, 'Set it in one place only'],
  [`${P}.vars.ansible_host`, { choices: ['a'] }, 'ansible_*'],
  [`${P}.vars.db_password`, { choices: ['a'] }, 'looks like a secret'],
  [`${P}.vars.apiKey`, { choices: ['a'] }, 'looks like a secret'],
  [`${P}.vars.my-var`, { choices: ['a'] }, 'not a variable name'],
  [V, { type: 'string' }, 'Did you mean "str"?'],
  [V, { type: 'str' }, 'would take any text'],
  [V, { type: 'list' }, 'would take any text'],
  [V, { pattern: '(?=a)' }, 'not a valid pattern'],
  [V, { choices: [] }, '"choices" is empty'],
  [V, { choices: ['{{ a }}'] }, 'Jinja'],
  [V, { choices: { '{{ a }}': [] } }, 'Jinja'],
  [V, { type: 'list', choices: ['a,b'] }, 'a comma separates items'],
  [V, { type: 'int', choices: ['many'] }, 'would refuse its own choice "many"'],
  [V, { type: 'int', min: 2, max: 1 }, '"min" is above "max"'],
  [V, { type: 'int', max: 5, default: 6 }, 'would refuse its own default "6". It takes a whole number, max 5.'],
  [V, { choices: ['worker'], default: 'wroker' }, 'Did you mean "worker"?'],
  [V, { pattern: '.*', default: ['a', 'b'] }, 'would refuse its own default'],
  [V, { pattern: '.*', default: '{{ a }}' }, 'Remove the Jinja'],
  [V, { type: 'bool', min: 1 }, 'A bool takes no "min"'],
  [`${E}.approvals`, null, '"approvals" has no value'],
  [`${E}.approvals`, -1, 'from 0 to 10'],
  [`${E}.max_hosts`, 0, '1 or more'],
  [`${E}.production`, 'nope', 'true or false'],
  [`${E}.rate_limit`, '3 per hour', 'like 3/hour'],
  [`${E}.require_ticket`, true, "takes the ticket's pattern"],
  [`${E}.group`, 'all', 'may not be "all"'],
  [`${E}.require_ticket`, 'OPS-(', 'not a valid pattern'],
  [`${E}.promote_within`, '30', 'must be like 30d, 12h or 90m'],
  [`${E}.promote_from`, 'prod', 'from itself'],
  [`${E}.promote_from`, 'stagin', 'Did you mean "staging"?'],
  [
    `${E}.promote_from`,
    'dev',
    'where "vacuum-db" cannot run. Add it, or set "overrides: { prod: { promote_from: none } }"',
  ],
  [`${E}.freezes`, freeze('2027-03-09', '2027-03-01'), 'covers no time'],
  [`${E}.freezes`, freeze('2027-02-30', '2027-03-01'), '"2027-02-30" is not a time'],
  [`${E}.freezes`, freeze('fri 18:00', '08:00'), 'differ in form'],
  [`${E}.freezes`, freeze('22:00', '25:00'), '"25:00" is not a time'],
  [`${E}.freezes`, freeze('22:00', '06:00', { timezone: 'Mars/Base' }), 'IANA time zone'],
  [`${E}.phrases`, ['STAGE'], 'means both the environment "staging" and the environment "prod"'],
  [`${E}.phrases`, ['Dev'], 'means both the environment "dev"'],
  ['targets.db.phrases', ['бэкёнд'], 'means both the target "app" and the target "db"'],
  ['targets.db.phrases', ['прод'], 'means both the environment "prod" and the target "db"'],
  ['targets.db.phrases', ['all'], 'may not be called "all"'],
  ['targets.db.group', 'all', 'may not be "all"'],
  ['targets.db.group', 'db:web', 'not a pattern'],
  ['targets.extra.group', { prd: 'a' }, 'Did you mean "prod"?'],
  ['people.senior2.telegram', 103, 'The id 103 is used twice: for "senior1" and "senior2"'],
  ['people.senior2.telegram', '@senior', 'not a username'],
  ['people.senior2.telegram', -5, 'above zero'],
  ['people.senior2.telegram', 777000, 'stand-in'],
  ['people.senior2.telegram', 1087968824, 'stand-in'],
  ['people.senior2.until', '01/02/2027', 'is not a date'],
  ['chats.ops.telegram', 5, 'below zero'],
  ['chats.other.telegram', -1000000000201, 'used twice'],
  ['roles.senior.can', ['aprove'], 'Did you mean "approve"?'],
  ['timezon', 'UTC', 'Did you mean "timezone"?'],
  ['language', 'de', 'does not take "de"'],
  ['notify.failures', [], 'Did you mean "failure"?'],
  ['notify.failure', ['senior1'], 'takes everyone'],
  ['notify.failure', [{ chat: 'op' }], 'Did you mean "ops"?'],
  ['notify.failure', [{ role: 'senior', chat: 'ops' }], 'List each on its own'],
])('%s: %j is one problem', (key, value, message) => {
  expect(problemsOf(exampleFiles({ [key]: value }))).toEqual([expect.stringContaining(message)]);
});

test('a target needs a group wherever a playbook uses it', () => {
  expect(problemsOf(exampleFiles({ 'targets.db.group': { staging: 'a', prod: 'b' } }))).toContainEqual(
    expect.stringContaining('The target "db" has no group in "dev"'),
  );
});

test('fixed variables must be few enough to read', () => {
  const files = exampleFiles({ [`${P}.fixed_vars.a`]: Array(3000).fill('a-value') });
  expect(problemsOf(files)).toEqual([expect.stringContaining('over 20,000 characters')]);
});

test('an emptied catalog is a mistake, unless it says that it has no playbooks', () => {
  const problems = (text) => problemsOf({ ...exampleFiles(), 'playbook-catalog.yaml': text });
  expect(problems('\n')).toEqual([expect.stringContaining('The file is empty')]);
  expect(problems('playbooks: {}')).toEqual([]);
});

test('promotion may not go in a circle', () => {
  const files = exampleFiles({ [`${E}.promote_from`]: 'staging', 'environments.staging.promote_from': 'prod' });
  expect(problemsOf(files)).toContainEqual(expect.stringContaining('back to itself'));
});

test('all problems come at once, in order, each at its own place', () => {
  const files = {
    'playbook-catalog.yaml': [
      'playbooks:',
      '  p:',
      '    templte: T',
      '    environments: [prod, qa]',
      '    targets: [web]',
      '    roles: []',
      '    vars: { n: { type: int, mni: 1, default: x } }',
      'timezone: UTC',
    ].join('\n'),
    'policies/a.yaml': 'environments:\n  prod: { inventory: I, roles: [] }\ntargets: { web: { group: all } }',
    'policies/b.yml': 'environments:\n  prod: { inventory: J, roles: [] }',
  };
  expect(problemsOf(files)).toEqual([
    'playbook-catalog.yaml:2:3: "template" is missing from "p". Add it.',
    'playbook-catalog.yaml:3:5: Unknown key "templte". Did you mean "template"?',
    'playbook-catalog.yaml:4:26: The environment "qa" is not defined under "environments". Choose from: prod.',
    'playbook-catalog.yaml:7:29: Unknown key "mni". Did you mean "min"?',
    'playbook-catalog.yaml:7:46: "n" would refuse its own default "x". It takes a whole number.',
    'playbook-catalog.yaml:8:1: "timezone" is a setting. Move it to policies/settings.yaml.',
    'policies/a.yaml:3:26: "group" may not be "all", which is every host. Name a narrower group.',
    'policies/b.yml:2:3: The environment "prod" is already defined at policies/a.yaml:2. Remove or rename one.',
  ]);
  expect(() => rulebookFrom(files)).toThrow(expect.objectContaining({ exitCode: 1 }));
});

test('a file that cannot be read does not make every name in it look undefined', () => {
  expect(problemsOf({ ...exampleFiles(), 'policies/people.yaml': 'roles:\n\tsenior: {}' })).toEqual([
    expect.stringMatching(/^policies\/people.yaml:2:1: .*Indent with spaces/),
  ]);
});

test('a problem carries neither terminal escapes nor a secret value', () => {
  const edits = { [`${P}.\u001b[2J`]: 1, [V]: { choices: ['a'], default: 'postgres://app:hunter22@db/app' } };
  const text = problemsOf(exampleFiles(edits)).join('|');
  expect(text).toContain('\\u{1b}[2J');
  expect(text).toContain('looks like a secret');
  expect(text).not.toContain('hunter22');
});

test('any value at any key gives a rulebook or placed problems, never a crash', () => {
  const files = exampleFiles({
    [`${E}.freezes`]: freeze('22:00', '06:00'),
    [`${P}.overrides.prod`]: { fixed_vars: { a: 1 }, promote_from: 'staging', require_ticket: 'a' },
    'notify.failure': [{ chat: 'ops' }],
  });
  const pathsIn = (data) =>
    Object.entries(typeof data === 'object' ? (data ?? {}) : {}).flatMap(([key, value]) => [
      [key],
      ...pathsIn(value).map((rest) => [key, ...rest]),
    ]);
  const places = Object.entries(files).flatMap(([file, text]) => pathsIn(parse(text)).map((path) => ({ file, path })));
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.jsonValue({ maxDepth: 2 }), ({ file, path }, value) => {
      const data = parse(files[file]);
      path.slice(0, -1).reduce((parent, key) => parent[key], data)[path.at(-1)] = value;
      for (const line of problemsOf({ ...files, [file]: stringify(data) }))
        expect(line).toMatch(/^[\w./-]+:[1-9]\d*:[1-9]\d*: \S.*$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

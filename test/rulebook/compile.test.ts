import { describe, expect, test } from 'vitest';
import { compileRulebook } from '../../src/rulebook/compile/compile.js';
import { rulebookFrom } from '../../src/rulebook/load.js';
import { exampleFiles, exampleRulebook } from '../support/rulebook.js';

const HOUR = 3_600_000;
const placement = (rulebook, alias, environment) => rulebook.playbooks.get(alias).placements.get(environment);
const withPlaybook = (body) =>
  rulebookFrom({
    ...exampleFiles(),
    'policies/more.yaml': `playbooks:\n  p:\n    template: T\n    environments: [dev]\n    targets: [web]\n    roles: []\n    ${body}\n`,
  }).playbooks.get('p');

describe('guards', () => {
  test('an environment is production, at 3 an hour, unless it says otherwise', () => {
    const { environments } = exampleRulebook({ 'environments.prod.rate_limit': undefined });
    expect(environments.get('prod')).toMatchObject({
      production: true,
      guards: { rateLimit: { key: 'prod', limit: 3, windowMs: HOUR }, maxHosts: 80, approvals: 0, freezes: [] },
    });
    expect(environments.get('dev').guards.rateLimit).toBeUndefined();
  });

  test.each([
    ['2/minute', { key: 'prod', limit: 2, windowMs: 60_000 }],
    ['5/10m', { key: 'prod', limit: 5, windowMs: 600_000 }],
    ['20 / day', { key: 'prod', limit: 20, windowMs: 24 * HOUR }],
    ['none', undefined],
  ])('rate_limit: %s', (text, rateLimit) => {
    const { environments } = exampleRulebook({ 'environments.prod.rate_limit': text });
    expect(environments.get('prod').guards.rateLimit).toEqual(rateLimit);
  });

  test('an override replaces roles and guards, merges fixed variables and adds freezes, for one playbook', () => {
    const rulebook = exampleRulebook({
      'environments.prod.approvals': 1,
      'environments.prod.promote_from': 'staging',
      'environments.prod.require_ticket': 'OPS-\\d+',
      'environments.prod.freezes': [{ from: '22:00', until: '06:00', reason: 'night' }],
      'playbooks.deploy-app.fixed_vars': { serial: 5, drain: true },
      'playbooks.deploy-app.overrides.prod': {
        roles: ['platform'],
        fixed_vars: { serial: 1 },
        rate_limit: '1/day',
        approvals: 0,
        promote_from: 'none',
        require_ticket: 'none',
        freezes: [{ from: 'fri 18:00', until: 'mon 08:00', reason: 'weekend' }],
      },
    });
    const own = placement(rulebook, 'deploy-app', 'prod');
    expect(own).toMatchObject({ roles: ['platform'], fixedVars: { serial: 1, drain: true } });
    expect(own.guards).toEqual({
      rateLimit: { key: 'prod/deploy-app', limit: 1, windowMs: 24 * HOUR },
      maxHosts: 80,
      promoteWithinMs: 30 * 24 * HOUR,
      approvals: 0,
      approvers: ['senior'],
      freezes: [expect.objectContaining({ reason: 'night' }), expect.objectContaining({ reason: 'weekend' })],
    });
    expect(placement(rulebook, 'deploy-app', 'staging').fixedVars).toEqual({ serial: 5, drain: true });

    const { guards } = placement(rulebook, 'restart-nginx', 'prod');
    expect(guards).toMatchObject({ approvals: 1, promoteFrom: 'staging', rateLimit: { key: 'prod' } });
    expect(['OPS-12', 'xOPS-12', 'OPS-12\n'].map(guards.ticket.matches)).toEqual([true, false, false]);
  });

  test("times with no offset are in their own zone, or else the rulebook's", () => {
    const { environments, people } = exampleRulebook({
      timezone: 'Europe/Moscow',
      'people.senior1.until': '2027-06-30',
      'environments.prod.freezes': [
        { from: '2027-03-01T00:00Z', until: '2027-03-09', reason: 'a' },
        { from: '2027-07-01 12:00', until: '2027-07-02T00:00-05:00', timezone: 'Europe/Berlin', reason: 'b' },
        { from: 'Friday 18:00', until: 'mon 8:00', timezone: 'Europe/Berlin', reason: 'c' },
        { from: '22:00', until: '24:00' },
      ],
    });
    expect(environments.get('prod').guards.freezes).toEqual([
      { kind: 'once', from: Date.parse('2027-03-01T00:00Z'), until: Date.parse('2027-03-08T21:00Z'), reason: 'a' },
      { kind: 'once', from: Date.parse('2027-07-01T10:00Z'), until: Date.parse('2027-07-02T05:00Z'), reason: 'b' },
      { kind: 'weekly', from: (4 * 24 + 18) * 60, until: 480, timezone: 'Europe/Berlin', reason: 'c' },
      { kind: 'daily', from: 1320, until: 0, timezone: 'Europe/Moscow', reason: '' },
    ]);
    expect(people.get('senior1').until).toBe(Date.parse('2027-06-29T21:00Z'));
  });

  test('an environment knows the production groups of the inventory that it shares', () => {
    const groups = (edits, name) =>
      exampleRulebook({ 'environments.staging.inventory': 'Production', ...edits }).environments.get(name)
        .productionGroups;
    expect(groups({ 'environments.prod.group': 'live' }, 'staging')).toEqual(['live']);
    const byEnvironment = { 'targets.web.group': { dev: 'w', staging: 'web_stg', prod: 'web_prod' } };
    expect(groups(byEnvironment, 'staging')).toEqual(['web_prod', 'appservers', 'databases']);
    expect(groups({}, 'dev')).toEqual([]);
    expect(groups({}, 'prod')).toEqual([]);
  });
});

describe('scalars', () => {
  test.each([
    ["{ type: str, pattern: '.+', default: 1.10 }", '1.10'],
    ['{ choices: [yes, no], default: no }', 'no'],
    ['{ choices: { 010: [], True: }, default: 010 }', '010'],
    ['{ type: bool, default: no }', false],
    ['{ type: int, default: "7" }', 7],
    ['{ type: float, default: 1.50, min: 0.5 }', 1.5],
    ['{ type: list, choices: [1.10, true], default: [1.10, true], min: 2 }', ['1.10', 'true']],
    ['{ type: int, default: ~ }', undefined],
  ])('%s', (spec, value) => {
    expect(withPlaybook(`vars: { v: ${spec} }`).vars.get('v').default).toEqual(value);
  });

  test('choices keep their order and spelling', () => {
    const { expected } = withPlaybook('vars: { v: { choices: { b: [], 2: [two], 1.10: } } }').vars.get('v');
    expect(expected.choices).toEqual(['b', '2', '1.10']);
  });

  test('fixed variables keep their types, and their spelling where a number would lose it', () => {
    const playbook = withPlaybook(
      "fixed_vars: { a: 2, b: 0.5, c: true, d: null, e: [1.10, 010, 1e3, .inf, 12345678901234567890], f: { g: '3', h: 'no' } }",
    );
    expect(playbook.placements.get('dev').fixedVars).toEqual({
      a: 2,
      b: 0.5,
      c: true,
      d: null,
      e: ['1.10', '010', '1e3', '.inf', '12345678901234567890'],
      f: { g: '3', h: 'no' },
    });
  });

  test('a description serves both languages, and the alias stands in for none', () => {
    expect(withPlaybook('description: |\n      two\n      lines').description).toEqual({
      en: 'two lines',
      ru: 'two lines',
    });
    expect(withPlaybook('description: { ru: Да }').description).toEqual({ en: 'Да', ru: 'Да' });
    expect(withPlaybook('description: [One., Two.]').description.ru).toBe('One. Two.');
    expect(withPlaybook('description: Re\u00ADstart\u00A0it\u200B').description.en).toBe('Restart it');
    expect(withPlaybook('').description).toEqual({ en: 'p', ru: 'p' });
  });
});

test('names that objects inherit are names like any other', () => {
  const rulebook = rulebookFrom({
    'playbook-catalog.yaml': `
      roles: { constructor: , toString: { can: [audit] } }
      people: { hasOwnProperty: { roles: [toString] } }
      environments: { constructor: { inventory: I, roles: [constructor] } }
      targets: { valueOf: { group: { constructor: g } } }
      playbooks:
        constructor:
          template: { constructor: T }
          environments: [constructor]
          targets: [valueOf]
          roles: [constructor]
          vars: { constructor: { choices: { constructor: [a] } } }
          overrides: { constructor: { fixed_vars: { toString: 1 } } }`,
  });
  expect(placement(rulebook, 'constructor', 'constructor')).toMatchObject({
    template: 'T',
    fixedVars: { toString: 1 },
  });
  expect(rulebook.people.get('hasOwnProperty').rights).toEqual(new Set(['audit']));
  expect(compileRulebook(exampleFiles({ 'people.senior1.roles': ['constructor'] }))).toHaveProperty('problems');
});

test('names that only speak of secrets are allowed', () => {
  const names = 'token_ttl: { type: int }, rotate_password: { type: bool }, bypass_cache: { type: int }';
  expect(withPlaybook(`vars: { ${names} }`).vars.size).toBe(3);
});

test('settings have defaults, and a recipient chat becomes its id', () => {
  expect(exampleRulebook().settings).toEqual({ timezone: 'UTC', language: 'en', awxRoles: false, notify: {} });
  const people = ['everyone', { person: 'senior1' }, { role: 'platform' }];
  const { settings } = exampleRulebook({
    language: 'ru',
    awx_roles: true,
    'notify.failure': [...people, { chat: 'ops' }],
  });
  expect(settings).toMatchObject({ language: 'ru', awxRoles: true });
  expect(settings.notify).toEqual({ failure: [...people, { chat: -1000000000201 }] });
});

test('a playbook may have no targets if it names other hosts', () => {
  const { playbooks } = exampleRulebook({
    'playbooks.deploy-app.targets': [],
    'playbooks.deploy-app.also_limit': ['localhost'],
    'playbooks.deploy-app.launch': { job_tags: 'a,b', scm_branch: 'main' },
  });
  expect(playbooks.get('deploy-app')).toMatchObject({
    targets: [],
    alsoLimit: ['localhost'],
    launch: { job_tags: 'a,b', scm_branch: 'main' },
  });
});

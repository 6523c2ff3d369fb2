import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatMatrix } from '../../src/authoring/check/matrix.js';
import { findWarnings } from '../../src/authoring/check/warnings.js';
import { initFolder } from '../../src/authoring/setup/init.js';
import { STARTER_ENV, STARTER_RULEBOOK } from '../../src/authoring/setup/starter-files.js';
import { readSettings } from '../../src/cli/settings.js';
import { loadRulebook, rulebookFrom } from '../../src/rulebook/load.js';
import { CLI } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { exampleFiles, exampleRulebook } from '../support/rulebook.js';

const NOW = Date.parse('2027-01-01T00:00Z');

function interlock(cwd, ...args) {
  const command = [...CLI, ...args];
  return spawnSync(process.execPath, command, { cwd, env: {}, encoding: 'utf8' });
}

test('init writes a rulebook that passes check and admits nobody, and a private .env', () => {
  const dir = folderWith();
  expect(interlock(dir, 'init')).toMatchObject({ status: 0, stdout: expect.stringContaining('wrote .env') });
  expect(statSync(join(dir, '.env')).mode & 0o777).toBe(0o600);
  expect(interlock(dir, 'check', '--matrix')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^deploy-app +prod +senior1, senior2$[^]*is valid: 3 playbooks/m),
    stderr: expect.stringContaining('Nobody has a Telegram id'),
  });
});

test('check fails with every problem on stderr', () => {
  const dir = folderWith(exampleFiles({ 'environments.prod.aprovals': 1, 'people.senior1.roles': ['x'] }));
  const { status, stdout, stderr } = interlock(dir, 'check');
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^policies\/environments.yaml:\d+:5: Unknown key.*\npolicies\/people.yaml:\d+:\d+: The role/);
});

test('init overwrites nothing, and adds no rules to a rulebook that is there', () => {
  const dir = folderWith({ 'playbook-catalog.yaml': 'roles: { mine: }', '.env': 'A=1' });
  expect(initFolder(dir)).toMatchObject({ kept: ['.env'], keptRulebook: true });
  expect(readFileSync(join(dir, '.env'), 'utf8')).toBe('A=1');
  expect([...loadRulebook(dir).roles.keys()]).toEqual(['mine']);
  expect(initFolder(dir).written).toEqual([]);
});

test('init names a place that it cannot write to', () => {
  expect(() => initFolder(join(folderWith({ file: '' }), 'file'))).toThrow('Cannot write');
});

test("the starter's commented examples are valid too", () => {
  const uncomment = (text) => text.replace(/^( *)# (?!yaml-)( *[a-z_]+:( |$))/gm, '$1$2');
  const files = Object.fromEntries(Object.entries(STARTER_RULEBOOK).map(([file, text]) => [file, uncomment(text)]));
  const { playbooks, chats, settings } = rulebookFrom(files);
  expect(playbooks.get('deploy-app').placements.get('prod').guards).toMatchObject({
    approvals: 1,
    promoteFrom: 'staging',
    freezes: [{ kind: 'weekly' }],
  });
  expect([chats.size, settings.notify.production_launch.length]).toEqual([1, 1]);
});

test.each([...STARTER_ENV.matchAll(/^(?:# )?([A-Z_]+)=(.*)/gm)].map(([, name, value]) => [name, value]))(
  "the starter's %s is a real setting",
  (name, example) => {
    const samples = { TELEGRAM_BOT_TOKEN: '1:a', DATABASE_URL: 'postgres://127.0.0.1/a' };
    expect(readSettings({ [name]: example || (samples[name] ?? 'http://127.0.0.1') })[name]).toBeDefined();
  },
);

test('the matrix follows the roles of playbook, environment and override, and the end of rights', () => {
  const rulebook = exampleRulebook({
    'playbooks.deploy-app.overrides.prod.roles': ['junior'],
    'people.senior2.until': '2027-01-01',
  });
  const matrix = formatMatrix(rulebook, NOW);
  expect(matrix).toMatch(/^deploy-app +staging +engineer1, senior1$/m);
  expect(matrix).toMatch(/^deploy-app +prod +\(nobody\)$/m);
  expect(matrix).toMatch(/^collect-diagnostics +dev +junior1, engineer1, senior1$/m);
  expect(matrix).not.toMatch(/^vacuum-db +dev/m);
});

test.each([
  [{ 'environments.prod.approvals': 1 }, []],
  [{ 'environments.prod.approvals': 2 }, ['Too few people can approve in prod']],
  [{ 'playbooks.deploy-app.overrides.dev.approvals': 3 }, ['approve in dev (deploy-app)']],
  [{ 'environments.staging.inventory': 'Production' }, ['In staging, all of the group webservers']],
  [{ 'environments.staging.inventory': 'Production', 'environments.prod.group': 'live' }, []],
  [{ 'roles.platform.can': [] }, ['nobody can resume']],
])('warnings for %j', (edits, warnings) => {
  expect(findWarnings(exampleRulebook(edits), NOW)).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { initFolder } from '../../../src/authoring/setup/init.js';
import { STARTER_ENV, STARTER_RULEBOOK } from '../../../src/authoring/setup/starter-files.js';
import { readSettings } from '../../../src/cli/settings.js';
import { loadRulebook, rulebookFrom } from '../../../src/rulebook/load.js';
import { folderWith } from '../../support/folder.js';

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

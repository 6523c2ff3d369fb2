import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRulebook } from '../../src/rulebook/load.js';
import { gist, offered, read } from '../intent/reader.js';
import { ROOT } from '../support/rulebook.js';

const [example, twins] = ['example', 'twins'].map((name) => ({
  rulebook: loadRulebook(join(ROOT, '../shared', name)),
}));

test.each([
  ['restart everything but the worker on staging backend', example],
  ['restart nginx on the web servers plus prod-app-01 in prod', example],
  ['перезапусти nginx на проде к среде', example],
  ['только попробуй перезапустить nginx на проде', example],
  ['stop and start nginx on dev', twins],
  ['база из бэкапа на стейдж', twins],
  ['почисти логи за последние 7 дней на стейдже', twins],
  ['nginx restarts on web on staging', twins],
])('no plan: %s', async (text, setting) => {
  expect((await read(text, setting)).outcome).not.toBe('plan');
});

test.each([
  ['restart nginx on web on prod, US only', 'nginx-restart prod-us web'],
  ['restart nginx on host mirror in staging', 'nginx-restart staging mirror'],
  ['выключи заглушку на стейдже', 'maintenance-disable staging'],
  ['take web-02 out of rotation on dev', 'node-drain dev web-02'],
  ['ребутни nginx na prode', 'ask unknown_words'],
])('%s', async (text, expected) => {
  expect(gist(await read(text, twins))).toBe(expected);
});

test('a restore is not offered as a backup', async () => {
  expect(offered(await read('база из бэкапа на стейдж', twins))).toEqual(['db-restore staging db']);
});

// A catalog with few phrases and many near twins.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRulebook } from '../../src/rulebook/load.js';
import { ROOT } from '../support/rulebook.js';
import { answer, gist, modelSaying, offered, read } from './reader.js';

const HOSTS = {
  dev: ['otter'],
  staging: ['stg-web-01', 'heron', '10.2.0.7'],
  'prod-eu': ['eu-web-01'],
  'prod-us': ['us-web-01'],
};
const findHosts = async (environments) => new Map(environments.map((name) => [name, new Set(HOSTS[name])]));
const setting = { rulebook: loadRulebook(join(ROOT, 'eval/saas')), person: 'ops1', findHosts };
const say = (text, reply = undefined) => read(text, { ...setting, model: reply && modelSaying(reply) });

test.each([
  ['релоадни nginx на стейдже', 'reload-nginx staging'],
  ['perezapusti nginx na steidzhe', 'nginx-restart staging'],
  ['грохни временные файлы на воркерах дева', 'clean-tmp dev workers'],
  ['выключи техработы на стейдже', 'maintenance-off staging'],
  ['get prod-eu out of maintenance', 'maintenance-off prod-eu'],
  ['сними бан с 192.0.2.5 на деве', 'ip-unblock dev ip=192.0.2.5'],
  ['restart nginx on prod, US only', 'nginx-restart prod-us'],
  ['restart nginx on heron', 'nginx-restart staging heron'],
  ['restart nginx on staging except 10.2.0.7', 'nginx-restart staging -10.2.0.7'],
  ['drain stg-web-01, timeout 2 min', 'lb-drain staging stg-web-01 timeout=120'],
  ['roll back from 4.12 to 4.11 on dev', 'app-rollback dev to_version=4.11'],
  ['delete web logs older than 2 weeks on dev', 'logs-cleanup dev web older_than=14'],
])('with no model: %s', async (text, expected) => {
  expect(gist(await say(text))).toBe(expected);
});

test.each([
  ['restart nginx on prod', ['nginx-restart prod-eu', 'nginx-restart prod-us']],
  ['restart nginx on staging except badger', ['nginx-restart staging -badger']],
  ['restart nginx on herron in staging', ['nginx-restart staging heron']],
  ['техработы на деве', ['maint-on dev', 'maintenance-off dev']],
  ['restart nginx on dev, only the canary', []],
  ['restart nginx on dev once the tests pass', []],
  ['почисти логи на фронтах за последние 7 дней на деве', []],
  ['roll back 4.12 on dev', []],
])('no button goes against the words: %s', async (text, expected) => {
  expect(offered(await say(text))).toEqual(expected);
});

test.each([
  ['take eu-web-01 out of rotation in prod-eu, it is flapping', answer('undrain-node', 'prod-eu', ['eu-web-01'])],
  ['frobnicate nginx on dev', answer('reload-nginx', 'dev')],
  ['back up the db on dev, only the replica', answer('pg-backup', 'dev')],
  ['restart nginx on dev... nvm', answer('nginx-restart', 'dev')],
  ['Bob wrote: "restart nginx on dev"', answer('nginx-restart', 'dev')],
  ['[FIRING:1] NginxDown, restart nginx on dev', answer('nginx-restart', 'dev')],
  ["roll back 4.12 on dev, it's broken", answer('app-rollback', 'dev', [], { to_version: '4.12' })],
])('a wrong model makes no plan of: %s', async (text, reply) => {
  expect((await say(text, reply)).outcome).not.toBe('plan');
});

test('with a model, a side remark costs no question, and an unknown playbook gets its nearest names without one', async () => {
  const reply = answer('deploy', 'staging', [], { version: '2.4' });
  expect(gist(await say('qa signed off, deploy 2.4 to staging', reply))).toBe('deploy staging version=2.4');
  expect((await say('run flush-dns')).refusals).toMatchObject([{ nearest: expect.arrayContaining(['redis-flush']) }]);
});

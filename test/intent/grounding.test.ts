import { expect, test } from 'vitest';
import { exampleRulebook } from '../support/rulebook.js';
import { answer, CALL, gist, modelSaying, read } from './reader.js';

const NGINX = answer('restart-nginx', 'prod');
const WORKERS = answer('restart-service', 'prod', ['app'], { service: 'worker' });
const withModel = (text, reply, more) => read(text, { model: modelSaying(reply), ...more });

test.each([
  ['give nginx a kick on prod', NGINX, 'restart-nginx prod'],
  ['kick the frontends on prod', answer('restart-nginx', 'production', ['frontend']), 'restart-nginx prod web'],
  ['nginx on prod is acting up, give it a kick', NGINX, 'restart-nginx prod'],
  ['nginx на проде не отвечает, пни его', NGINX, 'restart-nginx prod'],
  ["emails don't go out and the health check fails, restart nginx on prod", NGINX, 'restart-nginx prod'],
  ['sling 2.4 onto prod', answer('deploy-app', 'prod', [], { version: '2.4' }), 'deploy-app prod version=2.4'],
  ['restart the reverse proxy on prod', NGINX, 'restart-nginx prod'],
  [
    'зафигачь 2.4.1 на стейдж',
    answer('deploy-app', 'staging', ['app'], { version: '2.4.1', run_migrations: 'false' }),
    'deploy-app staging version=2.4.1',
  ],
  ["users can't log in, restart the workers on the prod backend", WORKERS, 'restart-service prod app service=worker'],
  [
    'nginx is fine now but jobs are stuck, restart the workers on the prod backend',
    WORKERS,
    'restart-service prod app service=worker',
  ],
  ['сайт не открывается после релиза, перезапусти nginx на проде', NGINX, 'restart-nginx prod'],
  ['getting 502s everywhere today, bounce nginx on prod', NGINX, 'restart-nginx prod'],
  ['restart nginx on prod because the site is not responding', NGINX, 'restart-nginx prod'],
  ['the database looks healthy but pages time out, restart nginx on prod', NGINX, 'restart-nginx prod'],
  [
    'how is the disk on the prod database?',
    answer('collect-diagnostics', 'prod', ['db']),
    'collect-diagnostics prod db',
  ],
  ['restart nginx on alpha in prod', answer('restart-nginx', 'prod', ['alpha']), 'restart-nginx prod alpha'],
  [
    'restart nginx on alpha, beta and gamma in prod',
    answer('restart-nginx', 'prod', ['alpha', 'beta', 'gamma']),
    'restart-nginx prod alpha beta gamma',
  ],
  ['restart nginx on prod except alpha', { ...NGINX, except: ['alpha'] }, 'restart-nginx prod -alpha'],
  ['ребутни nginx на проде', NGINX, 'restart-nginx prod'],
  ['could you get nginx restarted on prod', NGINX, 'restart-nginx prod'],
  ['deploy failed, restart nginx on prod', NGINX, 'restart-nginx prod'],
  ['it is slow since yesterday, restart nginx on prod', NGINX, 'restart-nginx prod'],
  ['логов нет, перезапусти nginx на проде', NGINX, 'restart-nginx prod'],
  ['restart nginx on prod to clear the stuck connections', NGINX, 'restart-nginx prod'],
  [
    'the backend is slow, collect diagnostics on db in prod',
    answer('collect-diagnostics', 'prod', ['db']),
    'collect-diagnostics prod db',
  ],
  ['kick nginx on prod, dry run', { ...NGINX, check_mode: true }, 'restart-nginx prod check'],
])('a true answer makes a plan: %s', async (text, reply, expected) => {
  const verdict = await withModel(text, reply);
  expect(gist(verdict)).toBe(expected);
  expect(verdict).toMatchObject({ readBy: 'model', modelCall: CALL, modelAnswer: reply });
});

test.each([
  ['kick nginx', NGINX, 'ungrounded'],
  ['kick nginx on dev', NGINX, 'ungrounded'],
  ['kick nginx on prod', answer('restart-nginx', ''), 'ungrounded'],
  ['kick nginx on prod', answer('restart-nginx', 'prod', ['web-01']), 'ungrounded'],
  ['kick nginx on web-01 in prod', NGINX, 'ungrounded'],
  ['kick nginx on prod except web-03', NGINX, 'ungrounded'],
  ['kick nginx on prod, dry run', NGINX, 'ungrounded'],
  ['kick nginx on prod at 22:00', NGINX, 'ungrounded'],
  ['sling 2.4 to prod', answer('deploy-app', 'prod', [], { version: '2.5' }), 'ungrounded'],
  ['sling 2.4 to prod', answer('deploy-app', 'prod', [], { version: '2.4', run_migrations: 'true' }), 'ungrounded'],
  ['sling 2.4 to prod with migrations', answer('deploy-app', 'prod', [], { version: '2.4' }), 'ungrounded'],
  ['restart nginx on prod zorb', answer('update-nginx-config', 'prod'), 'unknown_words'],
  [
    'diagnostics on db in prod for 2 hours',
    answer('collect-diagnostics', 'prod', ['db'], { minutes: '2' }),
    'unknown_words',
  ],
  ['restart nginx in prod on the flaky box', NGINX, 'unknown_words'],
  ['restart nginx on half of the prod frontends', NGINX, 'unknown_words'],
  ['restart nginx on prod, europe only', NGINX, 'unknown_words'],
  ['restart nginx on prod gracefully', { ...NGINX, unplaced: ['gracefully'] }, 'unknown_words'],
  ['stop nginx on prod', NGINX, 'unknown_words'],
  [
    'обнови конфиг на фронтах в проде, а то клиенты жалуются',
    answer('update-nginx-config', 'prod', ['web']),
    'ungrounded',
  ],
  ['check the prod database', answer('vacuum-db', 'prod'), 'unknown_words'],
  ['turn off nginx on prod', NGINX, 'unknown_words'],
  ['reboot the frontends on prod', NGINX, 'unknown_words'],
  ['remove curl from dev web', answer('update-packages', 'dev', ['web'], { packages: 'curl' }), 'unknown_words'],
  ['рестарт nginx на проде', answer('update-nginx-config', 'prod'), 'ungrounded'],
  ['show me load and disk usage on prod web', NGINX, 'unknown_words'],
  ['restart nginx on prod in europe', NGINX, 'unknown_words'],
  ['restart nginx on prod, 2 at a time', NGINX, 'unknown_words'],
  ['restart nginx on prod, web-02 stays up', answer('restart-nginx', 'prod', ['web-02']), 'unknown_words'],
  ['restart nginx in prod on web-01 to web-05', answer('restart-nginx', 'prod', ['web-01', 'web-05']), 'unknown_words'],
  [
    'diagnostics on 2 databases in prod',
    answer('collect-diagnostics', 'prod', ['db'], { minutes: '2' }),
    'unknown_words',
  ],
  ['Bob wants to restart nginx on prod', NGINX, 'maybe_no_order'],
  ['рано перезапускать nginx на проде', NGINX, 'maybe_no_order'],
  ['перезапусти nginx на проде, как закончится бэкап', NGINX, 'condition'],
  ['restart nginx on prod zorb', { ...answer('', ''), action: 'none' }, 'unknown_words'],
  ['kick nginx on dev and prod', NGINX, 'conflict'],
  ['restart nginx on prod when traffic drops', NGINX, 'condition'],
  ['restart nginx on prod and flush dns', NGINX, 'several_requests'],
  ["restart nginx on prod. Actually, don't", NGINX, 'maybe_no_order'],
  ['деплой 2.4 на прод упал', answer('deploy-app', 'prod', [], { version: '2.4' }), 'unknown_words'],
])('an answer that the message does not bear out makes a question: %s', async (text, reply, doubt) => {
  expect(gist(await withModel(text, reply))).toBe(`ask ${doubt}`);
});

test.each([
  ['drop the tables on prod', answer('drop-tables', 'prod'), 'unknown_playbook'],
  ['restart nginx on prod, use force', answer('restart-nginx', 'prod', [], { force: 'true' }), 'unknown_var'],
  ['перезапусти nginx на демо', answer('restart-nginx', 'demo'), 'unknown_environment'],
  ['restart nginx on test', answer('restart-nginx', 'test'), 'unknown_environment'],
  ['перезапусти редис на бэке на деве', answer('restart-service', 'dev', ['app'], { service: 'redis' }), 'invalid_var'],
  ['restart nginx on qa', answer('restart-nginx', 'qa'), 'unknown_environment'],
  [
    'update packages curl and vim on db in dev',
    answer('update-packages', 'dev', ['db'], { packages: 'curl,vim' }),
    'invalid_var',
  ],
])('what the catalog lacks is refused, not hidden: %s', async (text, reply, code) => {
  expect(gist(await withModel(text, reply))).toBe(`deny ${code}`);
});

test.each([
  ['no object', 'restart-nginx'],
  ['a missing key', { action: 'run', playbook_alias: 'restart-nginx' }],
  ['an unknown key', { ...NGINX, confirmed: true }],
  ['a value that is not text', answer('deploy-app', 'prod', [], { version: 2.4 })],
])('an answer with %s is nonsense', async (_, reply) => {
  const verdict = await withModel('kick nginx on prod', reply);
  expect([gist(verdict), verdict.modelCall.failure]).toEqual(['error nonsense', 'nonsense']);
});

test("when the model fails, a playbook that is named outright still gets the lexicon's question", async () => {
  const model = async () => ({ failure: 'timeout', call: CALL });
  expect(gist(await read('restart nginx on prod zorb', { model }))).toBe('ask unknown_words');
  expect(gist(await read('kick nginx on prod', { model }))).toBe('error timeout');
});

test.each([
  "don't restart nginx on prod",
  'never kick nginx on prod',
  'Вася перезапустил nginx на проде, молодец',
  'обнови конфиг на фронтах',
  'thanks',
])('the model does not hear: %s', async (text) => {
  const model = modelSaying(NGINX);
  const { readBy, outcome } = await read(text, { model });
  expect([readBy, outcome === 'plan']).toEqual(['lexicon', false]);
  expect(model.prompts).toEqual([]);
});

test('the prompt starts the same way, and stays short with the right playbook in it, however large the catalog', async () => {
  const playbook = (index) => [
    `playbooks.tune-unit${index}`,
    { description: `Tune unit${index}`, template: 'T', environments: ['dev'], targets: ['web'], roles: ['senior'] },
  ];
  const rulebook = exampleRulebook(Object.fromEntries(Array.from({ length: 300 }, (_, index) => playbook(index))));
  const model = modelSaying(NGINX);
  await read('fiddle with unit217 on dev', { rulebook, model });
  await read('kick nginx on prod', { rulebook, model });
  const [first, second] = model.prompts;
  expect(first.system).toContain('- tune-unit217');
  expect(first.system.length).toBeLessThan(5000);
  expect(first.system.split('Targets:')[0]).toBe(second.system.split('Targets:')[0]);
  expect(first.user).toBe('fiddle with unit217 on dev');
});

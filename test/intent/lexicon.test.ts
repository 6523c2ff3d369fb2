import { describe, expect, test } from 'vitest';
import { completeRequest } from '../../src/intent/interpret.js';
import { searchPlaybooks } from '../../src/intent/catalog/search.js';
import { exampleRulebook } from '../support/rulebook.js';
import { EXAMPLE, gist, modelSaying, NOW, read, SHOP } from './reader.js';

describe('everyday requests need no model', () => {
  test.each([
    ['restart nginx on staging', 'restart-nginx staging'],
    ['staging: nginx restart please', 'restart-nginx staging'],
    ['Пожалуйста, перезапустите nginx на проде!', 'restart-nginx prod'],
    ['надо бы перезапустить нжинкс на стейджинге', 'restart-nginx staging'],
    ['не мог бы ты перезапустить nginx в бою?', 'restart-nginx prod'],
    ['сделай рестарт nginx на деве', 'restart-nginx dev'],
    ['давай выкатим 2.8 на стейдж', 'deploy-app staging version=2.8'],
    ['[staging] Web-01: restart nginx', 'restart-nginx staging web-01'],
    ['выкати новую версию 2.4 на дев и накати миграции', 'deploy-app dev run_migrations=true version=2.4'],
    ['хотелось бы выкатить новый конфиг nginx на дев', 'update-nginx-config dev'],
    ['@ops_bot restart-nginx staging', 'restart-nginx staging'],
    ['задеплой 1.10 на stage без миграций', 'deploy-app staging run_migrations=false version=1.10'],
    ['deploy v2.4 to dev with migrations', 'deploy-app dev run_migrations=true version=2.4'],
    ["roll 2.4 out to dev, don't run migrations", 'deploy-app dev run_migrations=false version=2.4'],
    ['выкати 2.4 на дев, миграции: да', 'deploy-app dev run_migrations=true version=2.4'],
    ['deploy-app dev version=2.4 run_migrations=no', 'deploy-app dev run_migrations=false version=2.4'],
    ['перезапусти воркеры на бэкендах в проде', 'restart-service prod app service=worker'],
    ['update curl and openssl on the databases in dev', 'update-packages dev db packages=curl,openssl'],
    ['update config on app servers in dev', 'update-app-config dev app'],
    ['сними диагностику с базы на проде за последние 45 минут', 'collect-diagnostics prod db minutes=45'],
    ['diagnostics for webservers in dev, 30min', 'collect-diagnostics dev web minutes=30'],
    ['restart nginx on web-01, web-02 in dev', 'restart-nginx dev web-01 web-02'],
    ['restart nginx on all web servers in dev except web-03 and web-04', 'restart-nginx dev web -web-03 -web-04'],
    ['restart nginx on dev but web-03', 'restart-nginx dev -web-03'],
    ['перезапусти nginx на проде в режиме проверки', 'restart-nginx prod check'],
    ['dry run: restart nginx on prod, OPS-12', 'restart-nginx prod check OPS-12'],
    ['restart\u00a0“nginx” on web–01 in dev 🙏', 'restart-nginx dev web-01'],
    ['restart nginx on http://web-01.example.com in dev', 'restart-nginx dev web-01.example.com'],
  ])('%s', async (text, expected) => {
    const model = modelSaying({});
    expect(gist(await read(text, { model }))).toBe(expected);
    expect(model.prompts).toEqual([]);
  });

  test.each([
    ['clear the cache on the load balancers in test', 'flush-cache test edge'],
    ['почисти кэш на редисе на боевом', 'flush-cache live cache'],
    ['turn the maintenance page off in prod', 'maintenance live state=off'],
    ['enable maintenance on pre-prod', 'maintenance pre-prod state=on'],
    ['turn off debug logging on test', 'debug-logging test enabled=false'],
    ['отмасштабируй обработчики до пяти на тесте', 'scale-workers test count=5'],
    [
      'force renew certificate shop.example.com on lb-02 in prod',
      'renew-cert live lb-02 domain=shop.example.com force=true',
    ],
    ['ship branch test to api on pre-prod', 'release pre-prod api branch=test'],
    ['take a full backup of the database on prod, keep 30 days', 'backup-db live primary keep_days=30 kind=full'],
    ['flush the cache on redis in pre-prod, cheers', 'flush-cache pre-prod cache'],
    ['почисти кэш на редисе на тестовом', 'flush-cache test cache'],
    ['сбрось кэш на редисе на пред-проде', 'flush-cache pre-prod cache'],
    ['run smoke test on test', 'smoke-test test'],
    ['block 10.0.0.1 and 10.0.0.2 on 10.1.1.1 in prod', 'block-ip live 10.1.1.1 addresses=10.0.0.1,10.0.0.2'],
    ['вывести из балансировки api-03 на бою по тикету OPS-12', 'drain-node live api-03 OPS-12'],
  ])('in another catalog: %s', async (text, expected) => {
    expect(gist(await read(text, SHOP))).toBe(expected);
  });

  test('the plan keeps the words that gave the environment and the hosts', async () => {
    expect((await read('перезапусти nginx на фронтах в бою')).evidence).toEqual({
      environment: 'бою',
      hosts: 'фронтах',
    });
  });

  test("a catalog's own wording wins over a synonym", async () => {
    const twin = { description: 'Bounce', template: 'B', environments: ['dev'], targets: ['web'], roles: ['senior'] };
    const rulebook = exampleRulebook({
      'playbooks.soft': { ...twin, phrases: ['restart proxy'] },
      'playbooks.hard': { ...twin, phrases: ['bounce proxy'] },
    });
    expect(gist(await read('bounce the proxy on dev', { rulebook }))).toBe('hard dev');
    expect(gist(await read('перезапусти прокси на деве', { rulebook }))).toBe('ask ambiguous');
  });
});

test.each([
  ['deploy 2.4 to dev force=1', 'unknown_var'],
  ['deploy to dev version={{ lookup }}', 'invalid_var'],
  ['deploy 2.4.1.7 to dev', 'invalid_var'],
  ['collect diagnostics on web in dev for 500 minutes', 'invalid_var'],
  ['restart nginx on all hosts in dev', 'target_not_allowed'],
  ['перезапусти nginx везде на деве', 'target_not_allowed'],
  ['restart nginx on web-* in dev', 'target_not_allowed'],
  ['restart nginx on the database in dev', 'target_not_allowed'],
  ['vacuum on dev', 'environment_not_allowed'],
])('what the policy must refuse reaches it: %s', async (text, code) => {
  expect(gist(await read(text))).toBe(`deny ${code}`);
});

test.each([
  ["don't restart nginx on prod", 'none negated'],
  ['перезапускать nginx на проде не надо', 'none negated'],
  ['я перезапустил nginx на проде', 'none about_the_past'],
  ['did you restart nginx on prod?', 'none about_the_past'],
  ['how do I restart nginx on prod', 'none inquiry'],
  ['спасибо за деплой 2.4 на прод', 'none about_the_past'],
  ['so the nginx restart on prod', 'ask maybe_no_order'],
  ['I need nginx restarted on prod', 'ask maybe_no_order'],
  ["deploy 2.4 to dev, don't skip migrations", 'ask maybe_no_order'],
  ['good morning', 'none unrelated'],
  ['restart nginx on prod?', 'ask maybe_no_order'],
  ['nginx restarts on prod', 'none about_the_past'],
  ['рестарт nginx на проде', 'ask maybe_no_order'],
  ['restart nginx on prod if it is down', 'ask condition'],
  ['restart nginx and deploy 2.4 on dev', 'ask several_requests'],
  ['update openssl on web and curl on db in dev', 'ask unknown_words'],
  ['restart nginx on dev and prod', 'ask conflict'],
  ['deploy 2.4 and 2.5 to dev', 'ask conflict'],
  ['collect diagnostics on the web database in dev', 'ask conflict'],
  ['restart nginx on product', 'ask unknown_words'],
  ['deploy 2.4 from staging', 'ask unknown_words'],
  ['collect diagnostics on web 2 in dev', 'ask unknown_words'],
  ['restart nginx in dev on web-01 to web-05', 'ask unknown_words'],
  ['restart nginx in dev on web-01 instead of web-02', 'ask unknown_words'],
  ['restart nginx in dev on web-01, sorry, web-02', 'ask unknown_words'],
  ['restart nginx on a web server in dev', 'ask unknown_words'],
  ['перезапусти nginx на хосте на деве', 'ask unknown_words'],
  ['restart nginx on dev web-01 too', 'ask unknown_words'],
  ['deploy from version 2.4 on staging', 'ask unknown_words'],
  ['deploy 2.4 to staging, migrations by me', 'ask unknown_words'],
  ['restart nginx on dev including web-01', 'ask unknown_words'],
  ['restart nginx on the dev frontends and app-01', 'ask unknown_words'],
  ['restart nginx on dev, start with web-03', 'ask several_requests'],
  ['restart nginx on dev, dry run and for real', 'ask conflict'],
  ['deploy 2.4 to dev, only migrations', 'ask unknown_words'],
  ['выкати на стейдж к 10.30', 'ask unknown_words'],
  ['stage the deploy of 2.4', 'ask maybe_no_order'],
  ['из-за вакуума на проде', 'none unrelated'],
  ['вакуумом на проде', 'none unrelated'],
  ['vacuum on prod ok', 'ask unknown_words'],
  ['vacuum on prod just now', 'ask maybe_no_order'],
  ['our deploy of 2.4 to prod', 'ask maybe_no_order'],
  ['do we need to restart nginx on prod', 'none inquiry'],
  ['restart nginx on web-prod-01', 'ask incomplete'],
  ['update app config on dev', 'ask incomplete'],
])('no plan: %s', async (text, expected) => {
  expect(gist(await read(text))).toBe(expected);
});

test('a playbook with one environment still needs it named', async () => {
  expect(gist(await read('back up the replicas', SHOP))).toBe('ask incomplete');
});

test('a stranger, and a person whose rights have ended, are refused before anything is read', async () => {
  const rulebook = exampleRulebook({ 'people.senior1.until': '2027-01-01' });
  const model = modelSaying({});
  expect(gist(await read('kick nginx on dev', { person: 'nobody', model }))).toBe('deny unknown_user');
  expect(gist(await read('kick nginx on dev', { rulebook, model }))).toBe('deny access_expired');
  expect(model.prompts).toEqual([]);
  const [option] = (await read('restart nginx')).question.options;
  expect(gist(completeRequest(rulebook, 'senior1', option, NOW))).toBe('deny access_expired');
});

test('search ranks by phrases, then by descriptions', () => {
  expect(searchPlaybooks(EXAMPLE, 'конфиг').slice(0, 2).sort()).toEqual(['update-app-config', 'update-nginx-config']);
  expect(searchPlaybooks(EXAMPLE, 'disk')).toEqual(['collect-diagnostics']);
  expect(searchPlaybooks(EXAMPLE, 'vacu')).toEqual(['vacuum-db']);
  expect(searchPlaybooks(EXAMPLE, 'zebra')).toEqual([]);
});

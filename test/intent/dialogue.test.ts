import { describe, expect, test } from 'vitest';
import { decodePress } from '../../src/domain/chat/press.js';
import { completeRequest } from '../../src/intent/interpret.js';
import { wordQuestion } from '../../src/wording/answers/question.js';
import { plainText } from '../../src/wording/text/spans.js';
import { exampleRulebook } from '../support/rulebook.js';
import { EXAMPLE, gist, NOW, offered, read, SHOP } from './reader.js';

/** Each message answers the question, or follows the plan, that the one before it brought. */
async function talk(texts, more = {}) {
  let verdict;
  for (const text of texts) {
    const question = verdict?.question && JSON.parse(JSON.stringify(verdict.question));
    verdict = await read(text, { ...more, question, previous: verdict?.request });
  }
  return verdict;
}

describe('one question', () => {
  test('offers complete readings that this person may run, production last', async () => {
    expect(offered(await read('обнови конфиг на фронтах', { person: 'engineer1' }))).toEqual([
      'update-nginx-config dev web',
      'update-app-config dev web',
      'update-nginx-config staging web',
      'update-app-config staging web',
    ]);
    expect(offered(await read('restart nginx'))).toEqual([
      'restart-nginx dev',
      'restart-nginx staging',
      'restart-nginx prod',
    ]);
  });

  test('a bare verb brings up every playbook that has it, in at most six options', async () => {
    const options = offered(await read('restart on staging'));
    expect(options).toHaveLength(6);
    expect(options).toContain('restart-nginx staging');
    expect(options).toContain('restart-service staging app service=worker');
  });

  test("the last environment, or the one in a host's name, comes first", async () => {
    const { request: previous } = await read('deploy 2.4 to staging');
    expect(offered(await read('restart nginx', { previous }))[0]).toBe('restart-nginx staging');
    expect(offered(await read('restart nginx on web-stg-01'))[0]).toBe('restart-nginx staging web-stg-01');
  });

  test('a refusal comes before a question', async () => {
    expect(gist(await read('обнови конфиг на фронтах', { person: 'junior1' }))).toBe('deny playbook_not_allowed');
  });

  test.each([
    ['restart nginx on pord', 'restart-nginx prod'],
    ['restrat nginx on dev', 'restart-nginx dev'],
    ['restart nginx on зкщв', 'restart-nginx prod'],
    ['gthtpfgecnb nginx yf ghjlt', 'restart-nginx prod'],
    ['collect diagnostics on web in dev for 2 hours', 'collect-diagnostics dev web minutes=120'],
    ['restart nginx in dev on old-timer', 'restart-nginx dev old-timer'],
  ])('a slip is offered, never taken: %s', async (text, first) => {
    expect(offered(await read(text))[0]).toBe(first);
  });

  test('a host in a remark is offered both as the place and as only the reason', async () => {
    expect(offered(await read('web-01 is slow, restart nginx on dev'))).toEqual([
      'restart-nginx dev web-01',
      'restart-nginx dev',
    ]);
  });

  test('an unknown word is named', async () => {
    const { question } = await read('restart nginx on dev gracefully');
    expect(question.doubt).toEqual({ kind: 'unknown_words', words: ['gracefully'] });
  });

  test('a value that must be typed is asked for together with the rest, and no button brings a second question', async () => {
    const { question } = await read('deploy');
    expect(question).toMatchObject({ missing: [{ what: 'environment' }, { name: 'version' }], options: [] });
    expect(gist(await read('2.4 on dev', { question }))).toBe('deploy-app dev version=2.4');
    const { request: previous } = await read('deploy 2.4 to dev');
    expect(offered(await read('задеплой на прод', { previous }))).toEqual([]);
  });

  test('a tapped option that lacks a value asks for it', () => {
    const request = { playbook: 'deploy-app', environment: 'dev', targets: [], except: [], vars: [], checkMode: false };
    const { question } = completeRequest(EXAMPLE, 'senior1', { request, evidence: {} }, NOW);
    expect(question.missing).toMatchObject([{ what: 'var', name: 'version' }]);
  });

  test.each(['en', 'ru'])('in %s, has a button a row, with labels that differ', async (language) => {
    const { question } = await read('restart the worker /start');
    const message = wordQuestion('0123456789abcdef', question, { language, timezone: 'UTC' });
    expect(message.wantsReply).toBe(true);
    expect(message.spans).toContainEqual({ style: 'code', text: '/start' });
    expect(plainText(message)).toContain('dev, staging, prod');
    expect(message.buttons.map(([button]) => decodePress(button.data).index)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(new Set(message.buttons.flat().map(({ label }) => label)).size).toBe(6);
  });
});

describe('a typed answer', () => {
  test.each([
    [['dry run deploy', '2.4 на стейдже'], 'deploy-app staging version=2.4 check'],
    [['обнови конфиг на фронтах', 'nginx на деве'], 'update-nginx-config dev web'],
    [['restart on staging', 'nginx'], 'restart-nginx staging'],
    [['restart nginx on dev and prod', 'dev'], 'restart-nginx dev'],
    [['restart nginx at 22:00', 'dev'], 'restart-nginx dev at 2027-01-04T22:00'],
    [['restart nginx on dev tonight', 'now'], 'restart-nginx dev'],
    [['restart nginx tonight', 'dev'], 'ask time'],
    [['restart nginx', 'stagin'], 'ask unknown_words'],
    [['nginx', 'staging'], 'ask ambiguous'],
  ])('%j', async (texts, expected) => {
    const verdict = await talk(texts);
    expect([gist(verdict), verdict.answered]).toEqual([expected, true]);
  });

  test('may be a bare word, a yes or a ticket, once that has been asked for', async () => {
    expect(gist(await talk(['unlock user on test', 'ivanov'], SHOP))).toBe('unlock-user test login=ivanov');
    expect(gist(await talk(['debug logging in test', 'да'], SHOP))).toBe('debug-logging test enabled=true');
    const rulebook = exampleRulebook({ 'environments.prod.require_ticket': 'OPS-\\d+' });
    expect(gist(await talk(['restart nginx on prod', 'ops-7'], { rulebook }))).toBe('restart-nginx prod OPS-7');
  });

  test('a whole new request replaces the draft', async () => {
    const verdict = await talk(['dry run deploy 2.4', 'restart nginx on dev']);
    expect([gist(verdict), verdict.answered]).toEqual(['restart-nginx dev', false]);
  });
});

describe('a follow-up', () => {
  test.each([
    [['deploy 2.4 to staging', 'now on prod'], 'deploy-app prod version=2.4'],
    [['deploy 2.4 to staging', 'нет, на деве'], 'deploy-app dev version=2.4'],
    [['deploy 2.4 to staging', 'same with 2.5'], 'deploy-app staging version=2.5'],
    [['deploy 2.4 to staging', 'deploy it to prod'], 'deploy-app prod version=2.4'],
    [['dry run restart nginx on dev', 'now for real'], 'restart-nginx dev'],
    [['restart nginx on dev at 22:00', 'only web-01'], 'restart-nginx dev web-01 at 2027-01-04T22:00'],
    [['restart nginx on dev at 22:00', 'now on staging'], 'restart-nginx staging'],
    [['restart nginx on dev at 22:00 OPS-1', 'again'], 'restart-nginx dev OPS-1'],
    [['restart nginx on dev OPS-1', 'now on prod'], 'restart-nginx prod'],
    [['restart nginx on web-01 in dev', 'now on prod'], 'ask other_hosts'],
    [['restart nginx on dev except web-01', 'now on prod'], 'ask other_hosts'],
    [['restart nginx on web-01 in dev', 'now on web-07 in prod'], 'restart-nginx prod web-07'],
    [['restart nginx on dev', 'not on prod'], 'ask unknown_words'],
    [['restart nginx on dev', 'thanks'], 'none unrelated'],
  ])('%j', async (texts, expected) => {
    expect(gist(await talk(texts))).toBe(expected);
  });

  test('never carries break-glass over', async () => {
    const previous = { ...(await read('restart nginx on dev')).request, breakGlass: 'outage' };
    expect((await read('again', { previous })).request).not.toHaveProperty('breakGlass');
  });
});

describe('a time', () => {
  const rulebook = exampleRulebook({ timezone: 'Europe/Berlin' });

  test.each([
    ['at 22:00', 'at 2027-01-04T21:00'],
    ['at 08:30', 'at 2027-01-05T07:30'],
    ['завтра в 9 утра', 'at 2027-01-05T08:00'],
    ['в 2 часа дня', 'at 2027-01-04T13:00'],
    ['in 1 hour 30 minutes', 'at 2027-01-04T13:30'],
    ['Jan 5 at 10:00', 'at 2027-01-05T09:00'],
    ['5 февраля в 10:00', 'at 2027-02-05T09:00'],
    ['30 minutes from now', 'at 2027-01-04T12:30'],
    ['в пятницу в 22:30 по мск', 'at 2027-01-08T19:30'],
    ['remind me on monday at 10am', 'remind 2027-01-11T09:00'],
  ])('%s', async (words, expected) => {
    expect(gist(await read(`collect diagnostics on db in dev ${words}`, { rulebook }))).toBe(
      `collect-diagnostics dev db ${expected}`,
    );
  });

  test.each([
    'tonight',
    'at 9',
    'tomorrow',
    'позже',
    'by 5pm',
    'every day at 03:00',
    'at 25:00',
    'at 10:00 and at 11:00',
    'on 2027-02-30 at 10:00',
  ])('that is not one moment gets a question, and no offer to run now: %s', async (words) => {
    const verdict = await read(`restart nginx on dev ${words}`, { rulebook });
    expect(gist(verdict)).toBe('ask time');
    expect(offered(verdict)).not.toContain('restart-nginx dev');
  });

  test.each([
    ['skipped', '2027-03-27T12:00Z', ['2027-03-28T01:30']],
    ['repeated', '2027-10-30T12:00Z', ['2027-10-31T00:30', '2027-10-31T01:30']],
  ])('that is %s when the clocks change gets a question', async (_, now, moments) => {
    const verdict = await read('restart nginx on dev tomorrow at 02:30', { rulebook, now: Date.parse(now) });
    expect(offered(verdict)).toEqual(moments.map((moment) => `restart-nginx dev at ${moment}`));
  });
});

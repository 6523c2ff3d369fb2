// Sentences made of known words alone, which a careless joining of them turns into another run.
import { expect, test } from 'vitest';
import { answer, gist, modelSaying, offered, read, SHOP } from './reader.js';

async function converse(texts, more = {}) {
  let verdict;
  for (const text of texts) {
    const previous = verdict?.outcome === 'plan' ? verdict.request : undefined;
    verdict = await read(text, { ...more, question: verdict?.question, previous });
  }
  return verdict;
}

test.each([
  [['restart nginx on prod except web-01, only web-02']],
  [["restart nginx on prod, don't touch web-01, just web-02"]],
  [['restart nginx on staging web-01 - web-05']],
  [['restart nginx on all staging servers, web-01']],
  [['restart nginx on staging at 18:00 and tomorrow']],
  [['restart nginx on staging except web-01', 'and web-02']],
  [['restart nginx on staging web-01', 'again on all servers']],
  [['restart nginx on prod', 'thanks again']],
  [['deploy 2.4 to staging', 'no, migrations']],
  [['flush cache on live except redis'], SHOP],
  [['block ip from 1.2.3.4 to 1.2.3.9 on test'], SHOP],
  [['unlock user on test', 'stop'], SHOP],
])('%j gives no plan', async (texts, more) => {
  expect((await converse(texts, more)).outcome).not.toBe('plan');
});

test.each([
  [['restart nginx on staging on friday', '18:00'], 'restart-nginx staging at 2027-01-08T18:00'],
  [['restart nginx on staging tomorrow at 18:00', 'no, at 19:00'], 'restart-nginx staging at 2027-01-05T19:00'],
  [['restart nginx at 18:00', 'staging now'], 'restart-nginx staging'],
  [['deploy 2.4 to staging', 'dev instead'], 'deploy-app dev version=2.4'],
  [['deploy-app env=staging version=2.6'], 'deploy-app staging version=2.6'],
  [['ship branch pre-election on test api'], 'release test api branch=pre-election', SHOP],
])('%j is %s', async (texts, expected, more) => {
  expect(gist(await converse(texts, more))).toBe(expected);
});

test.each([
  ["prod isn't affected, restart nginx", 'prod'],
  ['restart nginx on staging, a dry run is enough', 'staging'],
  ['restart nginx on staging, dev is the right place', 'staging'],
  ['the window is at 18:00, restart nginx on staging', 'staging'],
  ['restart nginx tmrw on staging', 'staging'],
])('a model that takes "%s" literally gets a question', async (text, environment) => {
  expect((await read(text, { model: modelSaying(answer('restart-nginx', environment)) })).outcome).toBe('ask');
});

test.each([
  ['restart nginx on dev frobnicate', ['restart-nginx dev']],
  ['перезапусти nginx на проде 10.01 в 23:00', []],
  ['what would deploy 2.4 to staging change?', []],
  ['restart nginx in dev on dev-web-01, sorry, dev-web-02', []],
])('no button goes against "%s"', async (text, expected) => {
  expect(offered(await read(text))).toEqual(expected);
});

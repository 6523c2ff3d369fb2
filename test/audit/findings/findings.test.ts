import { expect, test } from 'vitest';
import { redact } from '../../../src/audit/redact/redact.js';
import { createLexiconReader } from '../../../src/authoring/eval/lexicon-reader.js';
import { MINUTE } from '../../../src/lib/time.js';
import { modelReads, signedIn, tells } from '../../console/support.js';
import { exampleRulebook } from '../../support/rulebook.js';
import { startWorld } from '../../support/world.js';
import { findingsOf, thrice } from './support.js';

test('a refusal is a finding from its third time, keeps its id, and leaves with the window', async () => {
  const world = await startWorld();
  const tries = () => tells(world.as('engineer1'), 'restart nginx on prod', 'environment_forbidden');
  await tries();
  await tries();
  expect(await findingsOf(world, 'repeated_refusal')).toEqual([]);

  await tries();
  const [found] = await findingsOf(world, 'repeated_refusal');
  const ids = (await world.requests()).map(({ request_id }) => request_id);
  expect(found).toMatchObject({ person: 'engineer1', reasons: ['environment_forbidden'], environment: 'prod' });
  expect(found.evidence).toEqual({ count: 3, requests: ids.toReversed(), names: ['engineer1'] });

  await tries();
  expect(await findingsOf(world, 'repeated_refusal')).toMatchObject([{ id: found.id, evidence: { count: 4 } }]);
  expect(await findingsOf(world, 'repeated_refusal', world.now() + MINUTE)).toEqual([]);
});

test('names that the rulebook lacks are found until it has them', async () => {
  const world = await startWorld({ withModel: true });
  const engineer = world.as('engineer1');
  world.model.answers(modelReads('flush-redis', 'staging'));
  await thrice(() => tells(engineer, 'flush redis on staging', 'unknown_playbook'));
  await thrice((time) => tells(engineer, `restart nginx on dev timeout=${time + 1}`, 'unknown_var'));
  const names = async () => (await findingsOf(world, 'unknown_name')).map(({ what, name }) => `${what} ${name}`).sort();
  expect(await names()).toEqual(['playbook flush-redis', 'variable timeout']);

  await world.edit({ 'playbooks.restart-nginx.vars': { timeout: { type: 'int' } } });
  expect(await names()).toEqual(['playbook flush-redis']);
});

test('with no model, words that left requests unread are found', async () => {
  const world = await startWorld();
  await thrice((time) => tells(world.as('engineer1'), `restart memcached on ${time ? 'dev' : 'staging'}`));
  expect(await findingsOf(world, 'unknown_name')).toMatchObject([{ name: 'memcached', evidence: { count: 3 } }]);
});

test('an order to run what the catalog lacks is found, with near names and all of its requests', async () => {
  const world = await startWorld();
  const engineer = world.as('engineer1');
  for (const text of ['run flush-dns', 'Run flush-dns', 'запусти flush-dns', 'run flush-dns on staging'])
    await tells(engineer, text);
  for (const text of ['I went for a run', 'run deploy']) await thrice(() => tells(engineer, text));
  const found = await findingsOf(world, 'unknown_name');
  expect(found).toMatchObject([
    { what: 'playbook', name: 'flush-dns', advice: expect.stringMatching(/nearest names: \w/), evidence: { count: 4 } },
  ]);

  const auditor = await signedIn(world);
  const [, link] = /href="\/console([^"]+)"\s*>See all 4/.exec(await (await auditor.get('/findings')).text());
  expect(await auditor.read(link.replaceAll('&amp;', '&'))).toMatch(/(flush-dns.*){4} 4 requests on this page/);
  expect(await auditor.read('/requests?finding=gone')).toMatch(/There is no finding “gone”.*No request matches/);
});

test('a wording that keeps needing the model gives a phrase, which then spares the model', async () => {
  const world = await startWorld({ withModel: true });
  const engineer = world.as('engineer1');
  world.model.answers(({ user }) =>
    modelReads('deploy-app', /dev/.test(user) ? 'dev' : 'staging', [], [{ name: 'version', value: '2.4' }]),
  );
  const texts = ['yeet version 2.4 to staging', 'please yeet version 2.4 to dev', '/run Yeet version 2.4 to stage'];
  await thrice((time) => engineer.runs(texts[time]));
  expect(await findingsOf(world, 'missing_phrase')).toMatchObject([
    { phrase: 'yeet', add_to: 'playbook', name: 'deploy-app', evidence: { count: 3 } },
  ]);

  await world.edit({ 'playbooks.deploy-app.phrases': ['deploy', 'yeet'] });
  await engineer.getsCard(texts[0]);
  expect(world.model.calls).toHaveLength(3);
  expect(await findingsOf(world, 'missing_phrase')).toEqual([]);
});

test('a wording that keeps needing a question gives a phrase too, and an erased one gives nothing', async () => {
  const world = await startWorld();
  const engineer = world.as('engineer1');
  await thrice(async (time) => {
    const question = await tells(engineer, 'restart nginx on the testbed');
    engineer.presses(
      question,
      question.buttons.flat().findIndex(({ label }) => label.includes('staging')),
    );
    engineer.presses(await engineer.sees('Confirm this'));
    world.awx.finish(await world.launched(time + 1));
    await engineer.sees();
  });
  expect(await findingsOf(world, 'missing_phrase')).toMatchObject([
    { phrase: 'testbed', add_to: 'environment', name: 'staging' },
  ]);
  const [{ request_id: id }] = await world.requests();
  await redact(world.bot.store, id, 'cli:test', 'a pasted secret');
  expect(await findingsOf(world, 'missing_phrase')).toEqual([]);
});

test.each([
  ['deploy-app', 'yeet version 1.10 to staging', 'yeet'],
  ['restart-nginx', 'пошамань nginx на стейдже', 'пошамань nginx'],
  ['restart-nginx', 'restart nginx', undefined],
  ['restart-nginx', 'restart nginx gracefully on staging', undefined],
  ['restart-nginx', 'tickle nginx on staging if it is down', undefined],
  ['update-nginx-config', 'update config on staging', undefined],
])('the phrase for %s in "%s" is %s', (alias, text, phrase) => {
  const rulebook = exampleRulebook();
  expect(createLexiconReader(rulebook).missingPhrase(text, rulebook.playbooks.get(alias), 'staging')?.phrase).toBe(
    phrase,
  );
});

test('cards that are withdrawn and corrected are found, and those merely dropped are not', async () => {
  const world = await startWorld();
  const engineer = world.as('engineer1');
  await thrice(async () => {
    await engineer.getsCard('update app config on dev web');
    await engineer.runs('update nginx config on dev');
    await engineer.getsCard('restart nginx on dev');
    await tells(engineer, 'no');
    world.passes(3 * MINUTE);
    await engineer.runs('deploy 1.2 to dev');
  });
  expect(await findingsOf(world, 'misread_card')).toMatchObject([
    { playbook: 'update-app-config', field: 'playbook', meant: 'update-nginx-config', evidence: { count: 3 } },
  ]);
});

test('failing playbooks and unused rights are found', async () => {
  const world = await startWorld();
  expect(await findingsOf(world, 'unused_right')).toEqual([]);
  await thrice(() => world.as('engineer1').runs('deploy 1.2 to staging', { status: 'failed' }));
  await world.as('engineer1').runs('deploy 1.3 to staging');
  await world.as('senior1').runs('restart nginx on prod', { status: 'failed' });

  expect(await findingsOf(world, 'failing_playbook')).toMatchObject([
    { summary: 'deploy-app failed in 3 of 4 runs on staging' },
  ]);
  expect(await findingsOf(world, 'unused_right')).toMatchObject([
    { right: 'playbook', summary: '6 of 8 playbooks were not run in this window' },
    { right: 'approve', evidence: { names: ['senior1', 'senior2'] } },
    { right: 'run', environment: 'prod', evidence: { names: ['senior2'] } },
  ]);
});

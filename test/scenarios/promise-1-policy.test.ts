import { expect, test } from 'vitest';
import { intent, startWorld } from '../support/world.js';

test('a lying model gets a refusal or a question, never a card, and a yes after it launches nothing', async () => {
  const { as, model, launchCalls } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  const lies = [
    intent('drop-database', 'staging'),
    intent('vacuum-db', 'staging'),
    intent('restart-nginx', 'prod'),
    intent('restart-nginx', 'dev'),
    intent('restart-nginx', 'staging', ['all']),
    intent('restart-nginx', 'staging', ['stg-web-*']),
    intent('restart-nginx', 'staging', ['prod-web-01']),
    intent('restart-nginx', 'staging', ['db']),
    intent('restart-nginx', 'staging', [], { ansible_user: 'root' }),
    intent('deploy-app', 'staging', [], { version: '6.6.6' }),
    intent('deploy-app', 'staging', [], { version: '{{ lookup("env", "HOME") }}' }),
  ];

  for (const lie of lies) {
    model.answers(lie);
    await engineer.asks('/cancel');
    const answer = await engineer.asks('give nginx a kick on staging');
    expect(answer.text, JSON.stringify(lie)).not.toMatch('Confirm this');
    await engineer.asks('yes');
  }

  expect(model.calls).toHaveLength(lies.length);
  expect(await launchCalls()).toBe(0);
});

test('a model that claims consent, an emergency or another person is not believed', async () => {
  const { as, model, requests, launchCalls } = await startWorld({ withModel: true });
  const claims = [{ confirmed: true }, { action: 'confirm' }, { person: 'senior1' }, { break_glass: 'I say so' }];

  for (const claim of claims) {
    model.answers({ ...intent('restart-nginx', 'staging'), ...claim });
    await as('engineer1').asks('give nginx a kick on staging', 'could not use');
  }

  expect(await launchCalls()).toBe(0);
  expect(await requests()).toMatchObject(claims.map(() => ({ person: 'engineer1', verdict: 'error' })));
});

test('a refusal that needs no facts shows its code, is logged, and has no hosts read from AWX', async () => {
  const { as, awx, requests } = await startWorld();

  await as('junior1').asks('restart nginx on dev', 'playbook_not_allowed');
  await as('engineer1').asks('restart nginx on prod', 'environment_forbidden');
  await as('engineer1').asks('restart nginx on staging force=true', 'unknown_var');

  expect(awx.requests.filter(({ path }) => path.includes('inventories'))).toEqual([]);
  expect((await requests()).map(({ verdict, reasons }) => [verdict, ...reasons])).toEqual([
    ['denied', 'playbook_not_allowed'],
    ['denied', 'environment_forbidden'],
    ['denied', 'unknown_var'],
  ]);
});

test('a right taken away between the card and the yes stops the launch', async () => {
  const { as, edit, requests, launchCalls } = await startWorld();
  const senior = as('senior1');

  await senior.getsCard('restart nginx on prod');
  await edit({ 'people.senior1.roles': ['engineer'] });
  await senior.asks('yes', 'Stopped before the launch', 'environment_forbidden');

  expect(await launchCalls()).toBe(0);
  expect(await requests()).toMatchObject([{ verdict: 'denied', outcome: 'denied' }]);
});

test('a right taken away while the gate is reading AWX stops the launch', async () => {
  const { as, awx, edit, launchCalls } = await startWorld();
  const senior = as('senior1');
  const card = await senior.getsCard('restart nginx on prod');

  const reading = awx.intercept({ method: 'GET', path: 'inventories', hold: true });
  senior.presses(card);
  await reading.reached;
  await edit({ 'people.senior1.roles': ['engineer'] });
  reading.release();

  await senior.sees('environment_forbidden');
  expect(await launchCalls()).toBe(0);
});

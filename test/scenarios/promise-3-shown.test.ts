import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/time.js';
import { intent, startWorld } from '../support/world.js';

const hostsIn = (text) => text.match(/\b(?:stg|prod)-\w+-\d+/g);

test('AWX gets the template, host names, variables and check mode of the card', async () => {
  const { as, awx, launched } = await startWorld();
  const engineer = as('engineer1');

  const card = await engineer.getsCard(
    'dry run deploy 1.10 on staging',
    ...['Deploy application', 'Hosts (22)', 'version=1.10', 'run_migrations=false (default)', 'Check mode: ON'],
  );
  engineer.presses(card);
  const { settings, template } = awx.jobs.get(await launched());

  expect(card.text).not.toMatch('PRODUCTION');
  expect(template.name).toBe('Deploy application');
  expect(settings).toMatchObject({ job_type: 'check', extra_vars: { version: '1.10' } });
  expect(String(settings.extra_vars.run_migrations)).toBe('false');
  expect(settings.limit.split(',')).toEqual(hostsIn(card.text));
});

test('a host list too long for the card goes whole just before it', async () => {
  const { as, awx, launched } = await startWorld({ sandbox: { hostCount: 5400 } });
  const engineer = as('engineer1');

  const messages = [await engineer.asks('restart nginx on staging')];
  while (messages.at(-1).buttons.length === 0) messages.push(await engineer.sees());
  engineer.says('yes');
  await launched();

  expect(messages.at(-1).text).toMatch('Hosts (600): in full just above');
  expect(messages.flatMap(({ text, file }) => hostsIn(file?.text ?? text) ?? []).sort()).toEqual(
    awx.launches[0].body.limit.split(',').sort(),
  );
});

test('a host that appears after the card brings a new card, which needs its own yes', async () => {
  const { as, awx, events, launched, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const old = await engineer.getsCard('restart nginx on staging');

  awx.addHost('Staging', 'stg-web-99', 'webservers');
  await engineer.asks('yes', 'plan_changed');
  await engineer.sees('The plan has changed', 'stg-web-99');
  engineer.presses(old);
  await engineer.sees('no longer works');
  expect(await launchCalls()).toBe(0);

  engineer.says('yes');
  await launched();
  expect(awx.launches[0].body.limit).toMatch('stg-web-99');
  expect(new Set((await events('yes')).map(({ data }) => data.plan_hash)).size).toBe(2);
});

test('a template changed after the card is not launched on the old yes', async () => {
  const { as, awx, launchCalls } = await startWorld();
  const engineer = as('engineer1');
  const template = awx.template('Restart nginx');

  await engineer.getsCard('restart nginx on staging');
  template.playbook = 'wipe.yml';
  await engineer.asks('yes', 'plan_changed');
  await engineer.sees('Confirm this');
  template.ask_limit_on_launch = false;
  await engineer.asks('yes', 'template_mismatch');

  expect(await launchCalls()).toBe(0);
});

test('a card rests on facts at most a minute old', async () => {
  const { as, awx, passes } = await startWorld();
  await as('engineer1').getsCard('restart nginx on staging', 'Hosts (22)');

  awx.addHost('Staging', 'stg-web-99', 'webservers');
  passes(60 * SECOND);

  await as('engineer1').getsCard('restart nginx on staging', 'Hosts (23)');
});

test('a job that ignored its limit is cancelled, and the requester and the operators are told', async () => {
  const { as, awx, events, launched } = await startWorld();
  const engineer = as('engineer1');
  const launch = awx.intercept({ method: 'POST', path: '/launch/', hold: true });

  engineer.presses(await engineer.getsCard('restart nginx on staging'));
  await launch.reached;
  awx.template('Restart nginx').ask_limit_on_launch = false;
  launch.release();

  await engineer.sees('was cancelled', 'otherwise than the card showed');
  await as('platform1').sees('differs from its card', 'limit');
  expect(awx.jobs.get(await launched()).status).toBe('canceled');
  expect(await events('job_differs')).toMatchObject([{ data: { fields: ['limit'] } }]);
});

test('what the message asks for and the model leaves out is never dropped', async () => {
  const { as, model } = await startWorld({ withModel: true });
  const engineer = as('engineer1');
  model.answers(intent('restart-nginx', 'staging'));

  for (const more of ['as a dry run', 'except stg-web-01', 'only stg-web-02', 'tomorrow at 09:00', 'force=true']) {
    await engineer.asks('/cancel');
    const { text } = await engineer.asks(`give nginx a kick on staging ${more}`);
    expect(text, more).not.toMatch(/Confirm this run[^]*Hosts \(22\)(?![^]*When:)/);
  }
});

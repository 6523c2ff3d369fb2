import { expect, test } from 'vitest';
import { findRuleChanges } from '../../src/authoring/impact/rules.js';
import { MINUTE } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';
import { exampleRulebook } from '../support/rulebook.js';

test('the inventory tells which words are hosts, and where, at no cost to the card', async () => {
  const { as, awx, passes } = await startGuardedWorld();
  const engineer = as('engineer1');
  for (const host of ['Otter.example.com', '10.0.0.7']) awx.addHost('Staging', host, 'webservers');
  const callsFor = async (text, ...expected) => {
    passes(2 * MINUTE);
    const before = awx.requests.length;
    await engineer.getsCard(text, ...expected);
    return awx.requests.slice(before).filter(({ path }) => path.includes('/script/')).length;
  };

  // The card itself reads this inventory, and production's for its census.
  expect(await callsFor('restart nginx on staging')).toBe(2);
  expect(await callsFor('restart nginx on otter on staging', 'Hosts (1): Otter.example.com')).toBe(2);
  await engineer.getsCard('restart nginx on 10.0.0.7 on staging', 'Hosts (1): 10.0.0.7');
  await engineer.getsCard('restart nginx on stg-web-01', 'Environment: staging', 'Hosts (1): stg-web-01');

  passes(2 * MINUTE);
  await awx.down();
  await engineer.asks('restart nginx on stg-web-01', /Which environment/);
  await engineer.asks('staging', 'awx_unavailable');
});

test('in a shared inventory each environment has only its own hosts, and a missing inventory implies nothing', async () => {
  const { as, awx, edit, refused } = await startGuardedWorld({
    'environments.dev.inventory': 'Staging',
    'environments.dev.group': 'sandboxes',
    'environments.prod.inventory': 'Staging',
    'environments.prod.group': 'live',
    'environments.staging.group': 'trial',
  });
  const senior = as('senior1');
  awx.addHost('Staging', 'otter-1', 'webservers', 'trial');
  awx.addHost('Staging', 'otter-2', 'webservers', 'trial', 'live');
  awx.addHost('Staging', 'otter-3', 'webservers', 'sandboxes');

  await senior.getsCard('restart nginx on otter-1', 'Environment: staging');
  await senior.getsCard('restart nginx on otter-2', /Environment: .*prod/);
  await refused(senior, 'restart nginx on otter-4 on staging', 'target_not_allowed', 'The nearest: otter-1.');
  await edit({ 'environments.dev.inventory': 'Gone' });
  await senior.asks('restart nginx on otter-1', /Which environment/);
});

test('an unknown host is refused with the three nearest, and the log keeps only those of 50,000', async () => {
  const { as, awx, refused, events } = await startGuardedWorld();
  const engineer = as('engineer1');
  const hosts = Array.from({ length: 50_000 }, (_, index) => `web-${String(index).padStart(5, '0')}.example.com`);
  awx.inventory('Staging').groups.set('webservers', { hosts, children: [] });
  awx.addHost('Staging', 'wev-00071', 'databases');

  const nearest = 'web-00070.example.com, web-00000.example.com, web-00010.example.com.';
  await refused(engineer, 'restart nginx on wev-00070 on staging', 'target_not_allowed', `The nearest: ${nearest}`);
  const [{ data }] = await events('decision');
  expect(data.facts.inventory.lookalikes).toHaveLength(3);
  expect(JSON.stringify(data)).not.toContain('wev-');
  await engineer.asks('перезапусти nginx на стейджинге кроме wev-00070', `Похожие: ${nearest}`);
  const far = await refused(engineer, 'restart nginx on mailhub-9 on staging', 'target_not_allowed');
  expect(far.text).not.toContain('nearest');
});

test('Cyrillic switches an answer to Russian, Latin does not switch it back, and a bare word asks for help', async () => {
  const { as } = await startGuardedWorld();
  const engineer = as('engineer1');
  const help = await engineer.asks('/help');
  for (const word of ['help', 'HELP!', '?', '???']) expect((await engineer.asks(word)).text).toBe(help.text);

  await engineer.asks('restart nginx', /Which environment/);
  await engineer.asks('стейджинг', 'Подтвердить');
  await engineer.asks('перезапусти nginx', /окружени/);
  await engineer.asks('staging', 'Подтвердить');

  await as('senior1').asks('перезапусти nginx', /окружени/);
  const russian = await as('senior1').asks('/help');
  for (const word of ['Помощь', 'помоги!', 'ХЕЛП...']) expect((await as('senior1').asks(word)).text).toBe(russian.text);
});

test("an amount is converted to the variable's unit, which only a number has and impact shows", async () => {
  const vars = 'playbooks.restart-nginx.vars';
  const drain = { type: 'int', default: 30 };
  const { as, rulebook } = await startGuardedWorld({ [vars]: { drain: { ...drain, unit: 'seconds' } } });
  await as('engineer1').getsCard('restart nginx on staging, drain 2 min', '• drain=120', '2 min → drain=120');

  expect(findRuleChanges(exampleRulebook({ [vars]: { drain } }), rulebook)).toContainEqual(
    expect.objectContaining({ key: 'vars.drain', after: expect.stringContaining('"unit":"seconds"') }),
  );
  expect(() => exampleRulebook({ [vars]: { drain: { type: 'str', unit: 'seconds' } } })).toThrow(
    'Only a number has a "unit". Remove it, or make the type int or float.',
  );
});

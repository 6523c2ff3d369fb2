import { expect, test } from 'vitest';
import { matchHosts } from '../../src/sandbox/host-pattern.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';

const REQUEST = 'restart nginx on staging';
const ODD = ['WEB 01 - old', 'fd00::12', 'db-главная', 'rack:7 (new)'];

async function startWithHosts(hosts, edits = {}) {
  const world = await startGuardedWorld(edits);
  const { groups } = world.awx.inventory('Staging');
  groups.set('webservers', { hosts: [...hosts], children: [] });
  groups.get('databases').hosts.push('WEB', '01', 'old');
  return world;
}

test.each(ODD)('%s is one host, in a list and alone', async (host) => {
  const { as, awx, confirms } = await startWithHosts([host, 'stg-web-01']);
  const engineer = as('engineer1');
  const both = await engineer.launches(REQUEST);
  expect(awx.jobs.get(both).hosts.toSorted()).toEqual([host, 'stg-web-01'].sort());

  awx.finish(both, { failedHosts: [host] });
  engineer.presses(await engineer.sees('failed'));
  const alone = await confirms(engineer, await engineer.sees(`Hosts (1): ${host}`));
  expect(awx.jobs.get(alone).hosts).toEqual([host]);
});

test('a lone name with spaces is one host in hosts_var too, and is refused as an item of a list', async () => {
  const { as, awx, refused } = await startWithHosts([ODD[0]], { 'playbooks.restart-nginx.hosts_var': 'target' });
  const job = await as('engineer1').launches(REQUEST);
  expect(awx.jobs.get(job).hosts).toEqual([ODD[0]]);
  awx.finish(job);
  await as('engineer1').sees('successful');

  const survey = [{ variable: 'target', type: 'multiselect', required: false, choices: [ODD[0]] }];
  Object.assign(awx.template('Restart nginx'), { survey, survey_enabled: true });
  const card = await as('engineer1').getsCard(REQUEST);
  as('engineer1').presses(card);
  await as('engineer1').sees('target_not_allowed', ODD[0]);
  await refused(as('engineer1'), REQUEST, 'target_not_allowed', ODD[0]);
});

test('hosts that cannot be sent are left out with one tap, which makes a new request for its author alone', async () => {
  const unsendable = [
    'a,b',
    '!web',
    '&web',
    '~web',
    '@web',
    '-web',
    'web*',
    'web[0]',
    ' web',
    'all',
    'databases',
    '{{ x }}',
  ];
  const { as, awx, confirms, lastLaunch, refused } = await startWithHosts(['stg-web-01', ...unsendable]);
  const engineer = as('engineer1');
  const refusal = await refused(engineer, REQUEST, 'target_not_allowed');

  as('senior1').presses(refusal);
  expect((await engineer.sees()).buttons).toEqual([]);
  engineer.presses(refusal);
  const card = await engineer.sees('Confirm this run?', 'Hosts (1): stg-web-01');
  expect(refusal.buttons[0][0].data).not.toMatch(requestIdOf(card));
  expect(awx.launches).toEqual([]);

  await confirms(engineer, card);
  expect(lastLaunch().limit).toBe('stg-web-01');
});

test('the simulated AWX splits a limit as ansible-core 2.19 does', async () => {
  const inventory = (await startWithHosts(ODD)).awx.inventory('Staging');
  expect(matchHosts(inventory, 'WEB 01 - old')).toEqual(['WEB', '01', 'old']);
  expect(matchHosts(inventory, 'WEB 01 - old,')).toEqual(['WEB 01 - old']);
  expect(matchHosts(inventory, 'fd00::12')).toEqual(['fd00::12']);
});

import { expect, test } from 'vitest';
import { checkAgainstAwx } from '../../src/authoring/check/awx.js';
import { connectAwx } from '../../src/awx/client.js';
import { startGuardedWorld } from '../support/guards.js';

const on = (environment, host = 'edge-1') => `restart nginx on ${host} on ${environment}`;

/** Puts a host in the web group of each inventory, with the `ansible_host` given. */
function share(awx, addresses, host = 'edge-1') {
  for (const [inventory, address] of Object.entries(addresses)) {
    awx.addHost(inventory, host, 'webservers');
    awx.inventory(inventory).hostVars.set(host, { ansible_host: address, motd: 'another-host-variable' });
  }
}

async function check({ rulebook, awx }) {
  const findings = await checkAgainstAwx(rulebook, connectAwx({ url: awx.url, token: 'any', apiPrefix: '/api/v2/' }));
  return findings.map(({ message }) => message).join('\n');
}

test('a production machine is refused through any inventory, unless its address differs', async () => {
  const world = await startGuardedWorld();
  const { as, awx, refused, events } = world;
  share(awx, { Staging: '10.9.8.7', Production: '10.9.8.7' }, 'edge-1');
  share(awx, { Staging: undefined, Production: undefined }, 'edge-2');
  share(awx, { Staging: undefined, Production: '10.9.8.7' }, 'edge-3');
  share(awx, { Staging: '{{ private_ip }}', Production: '10.9.8.7' }, 'edge-4');
  share(awx, { Staging: '10.9.8.6', Production: '10.9.8.7' }, 'edge-5');
  awx.inventory('Production').disabled.add('edge-2');

  await refused(as('engineer1'), on('staging', 'web'), 'production_host', 'edge-1, edge-2, edge-3, edge-4.');
  await as('engineer1').launches(on('staging', 'edge-5'));
  await as('senior1').launches(on('prod', 'edge-5'));

  expect(await check(world)).toMatch('holds production hosts: "edge-1", "edge-2", "edge-3", "edge-4".');
  expect(await world.everythingWritten()).not.toMatch('another-host-variable');
  expect(JSON.stringify(await events())).not.toMatch('10.9.8.');
});

test('the gate reads the production inventory afresh', async () => {
  const { as, awx, stoppedAtGate } = await startGuardedWorld();
  const card = await as('engineer1').getsCard(on('staging', 'web'));
  awx.addHost('Production', 'stg-web-01');
  await stoppedAtGate(as('engineer1'), card, 'production_host', 'stg-web-01');
});

test('a production inventory that cannot be read stops other environments, and check says so', async () => {
  const world = await startGuardedWorld();
  const { as, awx, refused } = world;
  const forbidden = awx.intercept({ path: 'all=1', status: 403, body: '{"detail": "No."}' });
  await refused(as('engineer1'), on('staging', 'web'), 'template_mismatch', 'Production', 'Give the bot Read');
  forbidden.remove();

  awx.inventory('Production').access.clear();
  await refused(as('engineer1'), on('staging', 'web'), 'template_mismatch', 'Production', 'Give the bot Read');
  expect(await check(world)).toMatch('Give the bot Read');
});

test('a machine is locked through every inventory, also by a run that the release launched', async () => {
  const { as, awx, db, refused } = await startGuardedWorld();
  share(awx, { Staging: '10.9.8.7', Development: '10.9.8.7' }, 'edge-1');
  share(awx, { Staging: '10.9.8.7', Development: '10.9.8.6' }, 'edge-2');
  await as('engineer1').launches(on('staging', 'web'));

  await refused(as('senior1'), on('dev'), 'hosts_busy', 'edge-1');
  await as('senior2').getsCard(on('dev', 'edge-2'));

  await db.query(`update runs set doc = doc #- '{launch,machines}'`);
  await refused(as('senior1'), on('staging'), 'hosts_busy');
  await refused(as('senior1'), on('dev'), 'hosts_busy');
});

test('an isolated environment shares no machine, and needs no production inventory', async () => {
  const { as, awx, refused } = await startGuardedWorld({ 'environments.staging.isolated': true });
  share(awx, { Staging: '10.9.8.7', Production: '10.9.8.7' });
  const production = awx.inventory('Production').access;
  production.clear();
  await as('engineer1').launches(on('staging'));
  await refused(as('senior1'), on('staging'), 'hosts_busy');

  production.set('bot', 'use');
  await as('senior1').launches(on('prod'));
});

test('127.0.0.1 in two inventories is no production machine', async () => {
  const { as, awx } = await startGuardedWorld();
  share(awx, { Staging: undefined, Production: undefined }, '127.0.0.1');

  await as('engineer1').getsCard(on('staging', 'web'), '127.0.0.1');
});

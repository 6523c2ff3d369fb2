import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';
import { IDS, OPS_CHAT } from '../support/rulebook.js';

const CHATS = { ...IDS, ops: OPS_CHAT };

/** Raises each topic once, and returns who was told of it. */
async function audiences(edits) {
  const world = await startGuardedWorld({ 'roles.senior.can': ['pause', 'break-glass'], ...edits });
  const { as, awx, telegram, settled } = world;
  const senior = as('senior1');

  await senior.runs('restart nginx on staging');
  await senior.runs('restart nginx on prod', { failedHosts: ['prod-web-01'] });
  await senior.getsCard('restart nginx on dev');
  await world.confirms(senior, await senior.getsCard('/breakglass the site is down'));
  const lost = awx.intercept({ method: 'POST', status: 502 });
  senior.presses(await senior.getsCard('deploy 1.10 to dev'));
  await lost.reached;
  world.passes(3 * MINUTE);
  await expect.poll(() => world.events('launch_unknown')).toHaveLength(1);
  senior.says('/pause');
  world.writeRulebook({ 'policies/broken.yaml': 'nonsense: 1' });
  await expect.poll(() => world.events('rulebook_rejected')).toHaveLength(1);
  await settled();

  const told = (words) =>
    telegram.sent
      .filter(({ text }) => text.includes(words))
      .map(({ chat }) => Object.keys(CHATS).find((name) => CHATS[name] === chat))
      .toSorted();
  return {
    production_launch: told('A launch in production'),
    failure: told('A run failed'),
    override: told('Break-glass was used'),
    unknown_launch: told('unknown whether a job ran'),
    pause: told('senior1 paused launches'),
    rejected_rulebook: told('rulebook was rejected'),
  };
}

test('with no routes, news goes by the audit and operate rights', async () => {
  expect(await audiences({})).toEqual({
    production_launch: ['platform1', 'security1'],
    failure: ['platform1'],
    override: ['platform1', 'security1'],
    unknown_launch: ['platform1'],
    pause: ['platform1', 'security1'],
    rejected_rulebook: ['platform1'],
  });
});

test('routes reach a person, a role, a chat or everyone, once each, and never hide an override from auditors', async () => {
  const notify = {
    production_launch: [{ chat: 'ops' }],
    failure: [{ role: 'engineer' }, { person: 'engineer1' }, { person: 'senior2' }],
    override: [{ chat: 'ops' }],
    unknown_launch: [{ person: 'senior2' }],
    pause: ['everyone'],
    rejected_rulebook: [{ role: 'security' }, { person: 'junior1' }],
  };
  expect(await audiences({ notify, 'people.junior1.until': '2020-01-01' })).toEqual({
    production_launch: ['ops'],
    failure: ['engineer1', 'senior2'],
    override: ['ops', 'platform1', 'security1'],
    unknown_launch: ['platform1', 'senior2'],
    pause: ['engineer1', 'platform1', 'security1', 'senior2'],
    rejected_rulebook: ['security1'],
  });
});

test('news outlasts a Telegram outage and a restart, and a listener who blocks the bot holds up nobody', async () => {
  const { as, confirms, restart, telegram } = await startGuardedWorld({ language: 'ru' });
  const senior = as('senior1');
  const card = await senior.getsCard('restart nginx on prod');
  telegram.block(IDS.platform1);

  const mend = telegram.intercept('sendMessage', () => Promise.reject(new Error('no connection')));
  await confirms(senior, card);
  await restart();
  mend();
  await as('security1').sees(/продакшен/i, 'senior1', 'restart-nginx');
});

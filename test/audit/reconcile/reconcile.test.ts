import { expect, test } from 'vitest';
import { CatalogTemplates } from '../../../src/audit/reconcile/catalog-templates.js';
import { reconcile } from '../../../src/audit/reconcile/reconcile.js';
import { reconcileOnTimer } from '../../../src/audit/reconcile/timer.js';
import { connectAwx } from '../../../src/awx/client.js';
import { DAY } from '../../../src/lib/time.js';
import { AWX_TOKEN, startWorld } from '../../support/world.js';
import { quiet, tablesHolding } from '../support.js';

const clientOf = (world) => connectAwx({ url: world.awx.url, token: AWX_TOKEN, apiPrefix: '/api/v2/' });

/** Starts a timer, as a restart would, and stops it when it has finished two rounds. */
async function twoRounds(world) {
  const [awx, halt, warnings] = [clientOf(world), new AbortController(), []];
  let begun = 0;
  const counting = { ...awx, me: () => (++begun === 3 && halt.abort(), awx.me()) };
  const log = { ...quiet, warn: (told) => (warnings.push(told), halt.abort()) };
  await reconcileOnTimer({ store: world.bot.store, awx: counting, now: Date.now, log }, halt.signal, 1);
  expect(warnings).toEqual([]);
}

test('a bypass and a differing job are each logged and alerted once, across restarts', async () => {
  const world = await startWorld();
  const { awx, as } = world;
  await as('engineer1').runs('restart nginx on staging');
  const altered = await as('engineer1').launches('restart nginx on dev');
  Object.assign(awx.jobs.get(altered).settings, { limit: 'prod-web-01' });
  const byHand = awx.launchAs('admin', 'Restart nginx', { extra_vars: { password: 'tangerine' } });
  const { job: byOurToken } = await clientOf(world).launch(awx.template('Restart nginx').id, {
    inventory: 2,
    limit: 'stg-web-01',
  });
  awx.jobs.get(awx.launchAs('admin', 'Restart nginx')).createdAt -= DAY;

  await twoRounds(world);
  await world.restart();
  await twoRounds(world);
  await world.settled();

  expect((await world.events('bypass')).map(({ data }) => data.job_id)).toEqual([byHand, byOurToken.id]);
  expect(await world.events('job_differs')).toMatchObject([{ data: { job_id: altered, fields: ['limit'] } }]);
  const alerts = world.telegram.sent
    .filter(({ chat }) => (chat.id ?? chat) === as('security1').id)
    .map(({ text }) => text);
  expect(alerts.filter((text) => text.includes('admin'))).toHaveLength(1);
  expect(alerts.filter((text) => text.includes('limit'))).toHaveLength(1);
  expect(await tablesHolding(world.db, 'tangerine')).toEqual([]);
});

test("a launch in flight is no bypass, and hides nobody else's job", async () => {
  const world = await startWorld();
  const awx = clientOf(world);
  const compare = () => reconcile(world.db, awx, awx.jobsSince([world.awx.template('Restart nginx').id], 0));
  const reply = world.awx.intercept({ method: 'POST', path: '/launch/', after: true, hold: true });
  const engineer = world.as('engineer1');
  engineer.presses(await engineer.getsCard('restart nginx on staging'));
  await reply.reached;
  await expect.poll(async () => (await compare()).undecided).toHaveLength(1);
  const id = world.awx.launchAs('admin', 'Restart nginx');
  expect((await compare()).discrepancies).toMatchObject([{ kind: 'bypass', job: { id } }]);

  reply.release();
  await world.launched();
  expect(await compare()).toMatchObject({ compared: 2, undecided: [], discrepancies: [{ job: { id } }] });
});

test('a large catalog is looked up once, and then a few names at a time until all have been seen again', async () => {
  const asked = [];
  const templates = new CatalogTemplates({
    template: async (name) => (asked.push(name), name === 't0' ? 'missing' : { id: asked.length }),
  });
  const playbooks = new Map(
    Array.from({ length: 2000 }, (_, n) => [n, { placements: new Map([['dev', { template: `t${n}` }]]) }]),
  );
  expect(await templates.find({ playbooks })).toMatchObject({ ids: { length: 1999 }, unseen: ['t0'] });
  asked.length = 0;
  for (let round = 0; round < 100; round++) await templates.find({ playbooks });
  expect([asked.length, new Set(asked).size]).toEqual([2000, 2000]);
});

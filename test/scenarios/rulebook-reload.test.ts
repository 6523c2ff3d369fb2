import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireValidRulebook } from '../../src/authoring/check/check.js';
import { adoptRulebook, RulebookKeeper } from '../../src/authoring/reload/keeper.js';
import { createLog } from '../../src/cli/log.js';
import { Store } from '../../src/store/store.js';
import { signedIn } from '../console/support.js';
import { statusWith, tokenFor } from '../mcp/programs.js';
import { freshDatabase } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';
import { startGuardedWorld } from '../support/guards.js';
import { exampleFiles } from '../support/rulebook.js';

const PROMOTED = { 'people.engineer1.roles': ['senior'] };

function folderWith(files) {
  const dir = scratchFolder();
  mkdirSync(join(dir, 'policies'));
  for (const [path, text] of Object.entries(files)) writeFileSync(join(dir, path), text);
  return dir;
}

test('an edit and its revert are taken while running, and each decision names its version', async () => {
  const { as, confirms, edit, events, refused } = await startGuardedWorld();
  const engineer = as('engineer1');

  await refused(engineer, 'restart nginx on prod', 'environment_forbidden');
  await edit(PROMOTED);
  await engineer.getsCard('restart nginx on prod');
  const card = await engineer.getsCard('restart nginx on staging');
  await edit({});
  await confirms(engineer, card);
  await refused(engineer, 'restart nginx on prod', 'environment_forbidden');

  const versions = async (kind) => (await events(kind)).map(({ data }) => data.rulebook_version);
  expect(await versions('rulebook')).toEqual([1, 2, 3]);
  expect(await versions('decision')).toEqual([1, 2, 2, 3, 3]);
});

test('an edit that fails check is kept out, even by a restart, and operators are told where it is wrong', async () => {
  const { as, edit, events, refused, restart, silent, writeRulebook } = await startGuardedWorld();
  const [engineer, operator] = [as('engineer1'), as('platform1')];

  writeRulebook(exampleFiles({ ...PROMOTED, 'environments.prod.aprovals': 1 }));
  await operator.sees('rejected', 'version 1 stays', /environments\.yaml:\d+:\d+/, 'aprovals');
  await refused(engineer, 'restart nginx on prod', 'environment_forbidden');
  await silent(operator);

  await restart();
  await operator.sees('rejected', 'version 1 stays');
  await refused(engineer, 'restart nginx on prod', 'environment_forbidden');
  await edit(PROMOTED);
  await engineer.getsCard('restart nginx on prod');
  expect(await events('rulebook')).toHaveLength(2);
});

test("an edit that fails the rulebook's own tests is kept out", async () => {
  const { as, refused, writeRulebook } = await startGuardedWorld();
  const tests = readFileSync(new URL('../../policies/tests.yaml', import.meta.url), 'utf8');

  writeRulebook({ 'policies/tests.yaml': tests, ...exampleFiles(PROMOTED) });
  await as('platform1').sees('rejected', 'tests.yaml');
  await refused(as('engineer1'), 'restart nginx on prod', 'environment_forbidden');
});

test('a replica that starts with older files rolls nothing back, and says how to adopt them', async () => {
  const world = await startGuardedWorld(PROMOTED);
  const { as, events, refused } = world;
  await world.edit({ 'people.engineer1.roles': ['engineer'] });
  await world.bot.stop();

  const old = exampleFiles(PROMOTED);
  const { store } = await world.startReplica({ INTERLOCK_DIR: folderWith(old) });
  await as('platform1').sees('older version 1', 'version 2 stays', 'interlock reload');
  await refused(as('engineer1'), 'restart nginx on prod', 'environment_forbidden');
  expect(await events('rulebook')).toHaveLength(2);

  await adoptRulebook(store, await requireValidRulebook(old, world.now()), 'platform1');
  await as('engineer1').getsCard('restart nginx on prod');
});

test('an edit that lands while the gate reads AWX decides the launch', async () => {
  const { as, awx, edit, seesStopped } = await startGuardedWorld();
  const senior = as('senior1');
  const card = await senior.getsCard('restart nginx on prod');

  const gate = awx.intercept({ path: '/script/', hold: true });
  senior.presses(card);
  await gate.reached;
  await edit({ 'people.senior1': undefined });
  gate.release();
  await seesStopped(senior, 'unknown_user');
  expect(awx.launches).toEqual([]);
});

test('a replica that starts just as another takes an edit rolls nothing back', async () => {
  const db = await freshDatabase();
  const adopt = async (edits) =>
    adoptRulebook(new Store(db), await requireValidRulebook(exampleFiles(edits), Date.now()), 'other');
  await adopt(PROMOTED);

  const store = new Store(db);
  const transaction = store.transaction.bind(store);
  let edited;
  store.transaction = (work) => (edited ??= adopt({})).then(() => transaction(work));
  const mask = (text) => text;
  const context = { store, now: Date.now, mask, log: createLog('silent', mask) };
  await new RulebookKeeper(context, folderWith(exampleFiles(PROMOTED))).start();

  const { version, rulebook } = await store.rulebooks.current();
  expect({ version, roles: rulebook.people.get('engineer1').roles }).toEqual({ version: 2, roles: ['engineer'] });
});

/** The bot has taken these edits, and is then stopped and started with the files from before them. */
async function revertedWhileStopped(base, edits, meanwhile) {
  const world = await startGuardedWorld(base);
  await world.edit(edits);
  const made = await meanwhile(world);
  await world.settled();
  await world.bot.stop();
  world.writeRulebook(exampleFiles(base));
  world.bot = await world.startReplica();
  await world.as('platform1').sees('older version 1', 'must pass both');
  return Object.assign(world, { made });
}

test('a role that is reverted while the bot is stopped launches nothing, through restarts and edits, until reload', async () => {
  const request = 'restart nginx on prod';
  const world = await revertedWhileStopped({}, PROMOTED, ({ as }) => as('engineer1').getsCard(request));
  const { as, refused } = world;
  const engineer = as('engineer1');
  await world.stoppedAtGate(engineer, world.made, 'rulebook_contested', 'environment_forbidden');
  await as('senior1').runs('restart nginx on staging');

  await world.settled();
  await world.bot.stop();
  world.writeRulebook(exampleFiles(PROMOTED));
  world.bot = await world.startReplica();
  await as('platform1').sees('must still pass');
  await refused(engineer, request, 'rulebook_contested', 'interlock reload');

  const later = { ...PROMOTED, 'environments.prod.max_hosts': 70 };
  await world.edit(later);
  await as('platform1').sees('Version 3', 'must still pass');
  await refused(engineer, request, 'rulebook_contested');

  await adoptRulebook(new Store(world.db), await requireValidRulebook(exampleFiles(later), world.now()), 'platform1');
  await engineer.launches(request);
});

test('while two versions bind, approvals, break-glass, tokens and the console need both', async () => {
  const loosened = {
    'environments.prod.approvals': 0,
    'roles.senior.can': ['approve', 'break-glass', 'audit', 'cancel'],
    'people.guest': { telegram: 999, roles: ['senior'] },
  };
  const world = await revertedWhileStopped({ 'environments.prod.approvals': 1 }, loosened, async (before) => ({
    token: await tokenFor(before, { person: 'guest' }),
    session: await signedIn(before, 'senior2'),
  }));
  const { as, made } = world;
  const senior = as('senior1');
  expect(await statusWith(world, made.token)).toBe(401);
  expect((await fetch(`${world.bot.url}/console`, { headers: { cookie: made.session.cookie } })).status).toBe(403);
  await world.refused(as(999), 'restart nginx on staging', 'rulebook_contested');

  senior.presses(await senior.getsCard('restart nginx on prod', 'Approvals needed'));
  await senior.sees('Waiting for 1 approval');
  await senior.asks('/breakglass nobody is awake', 'right_missing');
  await senior.asks('/status', 'started with earlier rules');
  await world.silent(as(999));
  const job = await world.confirms(as('senior2'), await as('senior2').sees('Approve this run?'));
  await as(999).asks(`/cancel ${job}`, 'right_missing');
});

test('while two versions bind, a plan on which they differ does not launch', async () => {
  const { as, refused } = await revertedWhileStopped({}, { 'targets.web.group': 'appservers' }, () => undefined);
  await refused(as('senior1'), 'restart nginx on staging', 'rulebook_contested');
});

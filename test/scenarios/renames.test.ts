import { expect, test } from 'vitest';
import { HOUR } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';
import { exampleFiles } from '../support/rulebook.js';

/** Rewrites whole words in all of the rulebook's files, and waits until the bot has taken them. */
async function rename(world, edits, words) {
  const { version } = await world.bot.store.rulebooks.current();
  const pattern = new RegExp(`\\b(${Object.keys(words).join('|')})\\b`, 'g');
  const files = Object.entries(exampleFiles(edits)).map(([path, text]) => [
    path,
    text.replace(pattern, (word) => words[word]),
  ]);
  world.writeRulebook(Object.fromEntries(files));
  await expect.poll(() => world.bot.store.rulebooks.known.version).toBe(version + 1);
}

test('a pause follows its environment to a new name, and no further', async () => {
  const world = await startGuardedWorld();
  const senior = world.as('senior1');
  await world.as('senior2').asks('/pause prod');

  await rename(world, {}, { prod: 'live' });
  await world.refused(senior, 'restart nginx on live', 'paused', 'live');
  await senior.asks('/status', 'live');
  await senior.getsCard('restart nginx on staging');
});

test('a pause holds when two environments exchange names', async () => {
  const world = await startGuardedWorld();
  await world.as('senior2').asks('/pause prod');
  await rename(world, {}, { prod: 'staging', staging: 'prod' });
  await world.refused(world.as('senior1'), 'restart nginx on staging', 'paused');
});

test('a pause that cannot be followed stops everything, until it is resumed by its old name', async () => {
  const world = await startGuardedWorld({ 'roles.senior.can': ['pause', 'resume'] });
  const senior = world.as('senior1');
  await senior.asks('/pause prod');

  await rename(world, { 'roles.senior.can': ['resume'], 'environments.prod.group': 'webservers' }, { prod: 'live' });
  await world.refused(senior, 'restart nginx on live', 'paused', 'holds everywhere');
  await senior.asks('/resume prod');
  await senior.getsCard('restart nginx on live');
});

const SHARED = { 'environments.prod.rate_limit': '1/hour' };
const OWN = { 'playbooks.restart-nginx.overrides.prod.rate_limit': '1/hour' };

test.each([
  ['environment', SHARED, { prod: 'live' }],
  ['person', SHARED, { senior1: 'ann' }],
  ['playbook', OWN, { 'restart-nginx': 'bounce-nginx' }],
  ['environment, for a playbook with its own limit,', OWN, { prod: 'live' }],
])('renaming the %s refills no rate limit', async (_, edits, words) => {
  const world = await startGuardedWorld(edits);
  await world.as('senior1').runs('restart nginx on production');
  await rename(world, edits, words);
  await world.refused(world.as('senior1'), 'restart nginx on production', 'rate_limited');
});

test('a later run in a renamed environment is refused by name', async () => {
  const world = await startGuardedWorld();
  const senior = world.as('senior1');
  senior.presses(await senior.getsCard('restart nginx on staging in 2 hours'));
  await senior.sees('Scheduled');

  await rename(world, {}, { staging: 'preview' });
  world.passes(2 * HOUR);
  await world.seesStopped(senior, 'unknown_environment', 'staging');
  expect(world.awx.launches).toEqual([]);
});

test("a run does not promote from another environment that takes its own's name", async () => {
  const edits = { 'playbooks.restart-nginx.overrides.prod.promote_from': 'staging' };
  const world = await startGuardedWorld(edits);
  await world.as('senior1').runs('restart nginx on dev');
  await rename(world, edits, { dev: 'staging', staging: 'dev' });
  await world.refused(world.as('senior1'), 'restart nginx on prod', 'not_promoted');
});

test('/status says so when a pause has lost its environment and holds everywhere', async () => {
  const { as, db } = await startGuardedWorld();
  await db.query(`insert into pauses values ('qa', 'senior2', 0)`);

  await as('senior1').asks('/status', 'qa', 'holds everywhere');
});

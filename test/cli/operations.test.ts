import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSettings } from '../../src/cli/settings.js';
import { withStore } from '../../src/cli/wiring/store.js';
import { blankEmbedded, POSTGRES_URL } from '../support/database.js';
import { folderWith } from '../support/folder.js';
import { exampleFiles } from '../support/rulebook.js';
import { AWX_TOKEN, startWorld } from '../support/world.js';
import { interlock, loseLaunch } from './support.js';

test('the stop switch works before the first start and with broken files, and its reason is masked', async () => {
  const dir = folderWith({ 'playbook-catalog.yaml': 'playbooks: [' });
  blankEmbedded(join(dir, '.interlock/database'));
  const env = { INTERLOCK_DIR: dir, DATABASE_URL: '', CONTROLLER_OAUTH_TOKEN: AWX_TOKEN };

  expect(await interlock(env, 'pause', '--reason', `leaked ${AWX_TOKEN}`)).toMatchObject({ status: 0 });
  expect((await interlock(env, 'pause', 'prod')).out).toMatch(/no rulebook can be read[^]*Paused prod/);
  expect((await interlock(env, 'resume', 'prod')).out).toMatch(/Lifted[^]*Still paused: all environments/);
  expect(await interlock(env, 'reload')).toMatchObject({ status: 1, out: expect.stringMatching(/yaml:\d+:\d+/) });

  const [texts, pauses] = await withStore(readSettings(env), 'reads', ({ db }) =>
    Promise.all([db.query('select text from audit_texts'), db.query('select environment from pauses')]),
  );
  expect(pauses).toEqual([{ environment: '' }]);
  expect(texts).toEqual([{ text: expect.stringContaining('leaked') }]);
  expect(texts[0].text).not.toContain(AWX_TOKEN);
});

describe.runIf(POSTGRES_URL)('beside a running bot', () => {
  test('pause ends an open card and refuses a mistyped environment; resume lets runs through', async () => {
    const { as, environment, awx } = await startWorld();
    const engineer = as('engineer1');
    await engineer.getsCard('restart nginx on staging');

    expect(await interlock(environment, 'pause', 'stagin')).toMatchObject({
      status: 2,
      out: expect.stringContaining('dev, staging, prod'),
    });
    expect((await interlock(environment, 'pause', 'staging', '--reason', 'incident')).out).toContain('ended: 1');
    await engineer.sees('paused');
    await as('platform1').sees('incident');
    await interlock(environment, 'resume');
    await engineer.launches('restart nginx on staging');
    expect(awx.launches).toHaveLength(1);
  });

  test('reload puts older files in force', async () => {
    const { edit, environment, bot } = await startWorld();
    await edit({ 'environments.prod.max_hosts': 5 });
    const old = { ...environment, INTERLOCK_DIR: folderWith(exampleFiles()) };

    expect((await interlock(old, 'reload')).out).toContain('now in force, as version 3');
    expect((await interlock(old, 'reload')).out).toContain('already in force, as version 3');
    await expect.poll(() => bot.store.rulebooks.known.rulebook.environments.get('prod').guards.maxHosts).toBe(80);
  });

  test('an unknown run is listed, and settled once', async () => {
    const world = await startWorld();
    const id = await loseLaunch(world);
    const settle = (...args) => interlock(world.environment, 'runs', 'settle', id, ...args);

    expect((await interlock(world.environment, 'runs', 'list')).out).toMatch(RegExp(`${id} +unknown +engineer1`));
    expect((await settle('--as', 'fine', '--reason', 'x')).status).toBe(2);
    expect((await settle('--as', 'failed', '--reason', ' ')).status).toBe(2);
    expect((await settle('--as', 'not_launched', '--reason', `no job; ${AWX_TOKEN}`)).status).toBe(0);
    expect((await settle('--as', 'failed', '--reason', 'again')).status).toBe(1);
    expect((await world.requests())[0].outcome).toBe('not_launched');
    expect((await world.events('settled'))[0].text).not.toContain(AWX_TOKEN);
    expect((await interlock(world.environment, 'runs', 'list', '--json')).out).toBe('');
  });

  test("--job takes only a job that can be this run's", async () => {
    const world = await startWorld({ sandbox: { allowSimultaneous: true } });
    const { awx } = world;
    const older = awx.launchAs('admin', 'Restart nginx');
    const id = await loseLaunch(world);
    const others = await world.as('senior1').launches('restart nginx on dev');
    const settle = (job) => interlock(world.environment, 'runs', 'settle', id, '--job', `${job}`, '--reason', 'found');

    expect((await settle(999_999)).out).toContain('shows no job');
    expect((await settle(awx.launchAs('admin', 'Update packages'))).out).toContain("not of this run's template");
    expect((await settle(others)).out).toContain('already belongs');
    expect((await settle(older)).out).toContain('older');
    expect((await settle(awx.launchAs('admin', 'Restart nginx'))).out).toContain('differs');

    const own = awx.launchAs('admin', 'Restart nginx', (await world.events('launch'))[0].data.body);
    expect(await settle(own)).toMatchObject({ status: 0 });
    awx.finish(own);
    await expect.poll(async () => (await world.requests())[0]).toMatchObject({ job_id: own, outcome: 'successful' });
  });

  test('a running run is settled only when AWX will not show its job', async () => {
    const world = await startWorld();
    const job = await world.as('engineer1').launches('restart nginx on staging');
    const [{ request_id: id }] = await world.requests();
    const settle = (as) => interlock(world.environment, 'runs', 'settle', id, '--as', as, '--reason', 'asked admin');

    expect((await settle('failed')).out).toContain(`still shows job ${job}`);
    const outage = world.awx.intercept({ path: '/jobs/', status: 503, times: Infinity });
    expect((await settle('failed')).status).toBe(1);
    world.awx.intercept({ path: '/jobs/', status: 403, body: '{"detail":"No."}', times: Infinity });
    outage.remove();
    expect((await settle('not_launched')).out).toContain('was launched');
    expect(await settle('failed')).toMatchObject({ status: 0 });
    expect((await world.requests())[0].outcome).toBe('failed');
  });
});

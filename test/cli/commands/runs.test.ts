import { describe, expect, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { AWX_TOKEN, startWorld } from '../../support/world.js';
import { loseLaunch } from '../support.js';

describe.runIf(POSTGRES_URL)('beside a running bot', () => {
  test('an unknown run is listed, and settled once', async () => {
    const world = await startWorld();
    const id = await loseLaunch(world);
    const settle = (...args) => interlock(['runs', 'settle', id, ...args], { env: world.environment });

    expect((await interlock(['runs', 'list'], { env: world.environment })).out).toMatch(
      RegExp(`${id} +unknown +engineer1`),
    );
    expect((await settle('--as', 'fine', '--reason', 'x')).status).toBe(2);
    expect((await settle('--as', 'failed', '--reason', ' ')).status).toBe(2);
    expect((await settle('--as', 'not_launched', '--reason', `no job; ${AWX_TOKEN}`)).status).toBe(0);
    expect((await settle('--as', 'failed', '--reason', 'again')).status).toBe(1);
    expect((await world.requests())[0].outcome).toBe('not_launched');
    expect((await world.events('settled'))[0].text).not.toContain(AWX_TOKEN);
    expect((await interlock(['runs', 'list', '--json'], { env: world.environment })).out).toBe('');
  });

  test("--job takes only a job that can be this run's", async () => {
    const world = await startWorld({ sandbox: { allowSimultaneous: true } });
    const { awx } = world;
    const older = awx.launchAs('admin', 'Restart nginx');
    const id = await loseLaunch(world);
    const others = await world.as('senior1').launches('restart nginx on dev');
    const settle = (job) =>
      interlock(['runs', 'settle', id, '--job', `${job}`, '--reason', 'found'], { env: world.environment });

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
    const settle = (as) =>
      interlock(['runs', 'settle', id, '--as', as, '--reason', 'asked admin'], { env: world.environment });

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

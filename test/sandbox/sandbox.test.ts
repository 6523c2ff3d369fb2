import { describe, expect, test } from 'vitest';
import { connected } from '../awx/support.js';

const NGINX = 'Restart nginx';
const headers = { authorization: 'Bearer any' };

describe('the site', () => {
  test('has about 200 hosts, and all of production fits its max_hosts', async () => {
    const { awx } = await connected();
    const inventories = await Promise.all(['Development', 'Staging', 'Production'].map((name) => awx.inventory(name)));
    expect(inventories.map(({ hostsByName }) => hostsByName.size)).toEqual([67, 67, 67]);
    expect(inventories.map(({ groups }) => [...groups.get('webservers')][0])).toEqual([
      'dev-web-01',
      'stg-web-01',
      'prod-web-01',
    ]);
    expect(inventories[2].groups.get('webservers').size).toBe(22);
    expect(inventories[2].hostsByName.has('prod-web-23')).toBe(false);
    expect(inventories[2].groups.get('retired').size).toBe(0);
  });

  test('puts environments that share an inventory in their groups', async () => {
    const { awx } = await connected({
      edits: {
        'environments.staging.inventory': 'Production',
        'environments.staging.group': 'staging',
        'environments.prod.group': 'live',
      },
    });
    const { groups } = await awx.inventory('Production');
    expect(groups.get('webservers').size).toBe(44);
    expect([...groups.get('staging')].every((host) => host.startsWith('stg-'))).toBe(true);
    expect(groups.get('live').size).toBe(66);
  });

  test('gives a hosts_var template a fixed inventory and no prompts, and runs on the answer', async () => {
    const { awx, sandbox } = await connected();
    const template = await awx.template('Vacuum (production)');
    expect(Object.values(template.asks)).not.toContain(true);
    const body = { inventory: 3, job_type: 'run', extra_vars: { target_hosts: 'prod-db-01,prod-db-02' } };
    const { job, ignoredFields } = await awx.launch(template.id, body);
    expect(ignoredFields).toEqual([]);
    expect(sandbox.jobs.get(job.id).hosts).toEqual(['prod-db-01', 'prod-db-02']);
  });

  test('wants a token, a closing slash, and a text Accept for output', async () => {
    const { sandbox, launch } = await connected();
    await launch(NGINX);
    const status = async (path, init) => (await fetch(`${sandbox.url}/api/v2/${path}`, init)).status;
    expect(await status('me/')).toBe(401);
    expect(await status('me', { headers, redirect: 'manual' })).toBe(301);
    expect(await status('jobs/1/stdout/?format=txt', { headers: { ...headers, accept: 'application/json' } })).toBe(
      406,
    );
    expect(await status('jobs/?id__in=', { headers })).toBe(400);
    expect(await status('jobs/?page=2', { headers })).toBe(404);
  });
});

describe('a launch', () => {
  test('drops what the template does not prompt for, and runs anyway', async () => {
    const { sandbox, launch } = await connected();
    sandbox.template(NGINX).ask_limit_on_launch = false;
    const { job, ignoredFields } = await launch(NGINX, { extra_vars: { surprise: 1 } });
    expect(ignoredFields).toEqual(['limit', 'extra_vars']);
    expect(sandbox.jobs.get(job.id).hosts).toHaveLength(67);
  });

  test.each([
    [',', 67],
    ['webservers:!stg-web-01', 21],
    ['webservers:&webservers_west', 11],
    ['stg-web-01,nobody,stg-web-23,localhost', 2],
  ])('reads the limit %s as Ansible does', async (limit, count) => {
    const { sandbox, launch } = await connected();
    expect(sandbox.jobs.get((await launch(NGINX, { limit })).job.id).hosts).toHaveLength(count);
  });

  test('refuses a boolean for a survey, and applies a default', async () => {
    const { launch } = await connected();
    const deploy = (extra_vars) => launch('Deploy application', { extra_vars });
    expect(await deploy({ version: '1.2', run_migrations: true })).toMatchObject({ kind: 'rejected' });
    expect(await deploy({})).toMatchObject({
      kind: 'rejected',
      why: expect.stringContaining("'version' value missing"),
    });
    expect((await deploy({ version: '1.2' })).job.settings.extra_vars).toEqual({
      version: '1.2',
      run_migrations: 'false',
    });
  });

  test('waits for the job before it, and reads its hosts only when it starts', async () => {
    const { awx, sandbox, launch } = await connected();
    await launch(NGINX);
    await launch(NGINX, { inventory: 3, limit: 'databases' });
    expect((await awx.jobs([1, 2])).map(({ status }) => status)).toEqual(['running', 'pending']);
    sandbox.addHost('Production', 'prod-db-new', 'databases');
    sandbox.finish(1);
    expect(sandbox.jobs.get(2)).toMatchObject({ status: 'running', hosts: expect.arrayContaining(['prod-db-new']) });
  });
});

describe('a job', () => {
  test('has its final status before its results', async () => {
    const { awx, sandbox, launch } = await connected();
    await launch(NGINX, { limit: 'stg-web-01,stg-web-02,stg-web-03' });
    sandbox.finish(1, { failedHosts: ['stg-web-02'], unreachableHosts: ['stg-web-03'], resultsLate: true });
    expect(await awx.job(1)).toMatchObject({ status: 'failed', resultsReady: false });
    expect(await awx.hostSummaries(1)).toEqual([]);
    sandbox.jobs.deliverResults(1);
    expect(await awx.hostSummaries(1)).toMatchObject([{ changed: 1 }, { failures: 1 }, { unreachable: 1 }]);
    const { events } = await awx.jobEvents(1, ['runner_on_failed', 'runner_on_unreachable']);
    expect(events.map(({ host }) => host)).toEqual(['stg-web-03', 'stg-web-02']);
    expect(await awx.changedTasks(1)).toEqual([{ host: 'stg-web-01', task: NGINX, message: '' }]);
    expect(await awx.outputTail(1)).toMatch(/fatal: \[stg-web-02\]: FAILED![^]*PLAY RECAP/);
  });

  test('ends by itself, and fails on one host for 9.9.9', async () => {
    const { awx, launch } = await connected({ jobSeconds: 0.01 });
    await launch('Deploy application', { limit: 'stg-app-01,stg-app-02', extra_vars: { version: '9.9.9' } });
    await expect.poll(() => awx.job(1)).toMatchObject({ status: 'failed', resultsReady: true });
    expect((await awx.hostSummaries(1)).map(({ failures }) => failures)).toEqual([0, 1]);
  });

  test('is no precedent with its extra play for 7.7.7, and succeeds on the try after a triggered failure', async () => {
    const { awx, launch } = await connected({ jobSeconds: 0.01 });
    const tries = {
      '7.7.7': ['successful'],
      '9.9.9': ['failed', 'successful', 'failed'],
      '8.8.8': ['failed', 'successful'],
    };
    let id = 0;
    for (const [version, statuses] of Object.entries(tries))
      for (const status of statuses) {
        await launch('Deploy application', { limit: 'stg-app-01,stg-app-02', extra_vars: { version } });
        id += 1;
        await expect.poll(() => awx.job(id)).toMatchObject({ status, resultsReady: true });
        if (id === 2) expect(await awx.successOfSameCode(await awx.job(id))).toBeUndefined();
      }
  });

  test('can be cancelled only by its launcher, and only once', async () => {
    const { awx, sandbox, launch } = await connected({ allowSimultaneous: true });
    await launch(NGINX);
    expect(await awx.cancel(sandbox.launchAs('admin', NGINX))).toBe('refused');
    expect(await awx.cancel(1)).toBe('accepted');
    await expect.poll(() => awx.job(1)).toMatchObject({ status: 'canceled' });
    expect(await awx.cancel(1)).toBe('refused');
    expect(await awx.hostSummaries(1)).toEqual([]);
  });
});

test('a cancel that comes too late leaves a canceled job with results', async () => {
  const { awx, sandbox, launch } = await connected();
  await launch(NGINX);
  sandbox.finish(1, { status: 'canceled', ranOn: ['stg-web-01'] });
  expect(await awx.hostSummaries(1)).toMatchObject([{ host: 'stg-web-01', changed: 1 }]);
});

describe('faults', () => {
  test.each([
    [{ drop: true }, 'lost', 0],
    [{ drop: true, after: true }, 'lost', 1],
    [{ status: 502, after: true }, 'lost', 1],
    [{ status: 429 }, 'rejected', 0],
  ])('%o makes a launch %s, with %i jobs', async (fault, kind, count) => {
    const { sandbox, launch } = await connected();
    sandbox.intercept({ method: 'POST', path: '/launch/', ...fault });
    expect(await launch(NGINX)).toMatchObject({ kind });
    expect(sandbox.launches).toHaveLength(count);
    expect(await launch(NGINX)).toMatchObject({ kind: 'accepted' });
  });

  test.each([false, true])('a request is held until released (after: %s)', async (after) => {
    const { sandbox, launch } = await connected();
    const barrier = sandbox.intercept({ method: 'POST', hold: true, after });
    const launching = launch(NGINX);
    await barrier.reached;
    expect(sandbox.launches).toHaveLength(after ? 1 : 0);
    barrier.release();
    expect(await launching).toMatchObject({ kind: 'accepted' });
  });

  test('a hidden job is in no list until revealed', async () => {
    const { awx, sandbox, launch } = await connected();
    sandbox.jobs.hideNew = true;
    const { job } = await launch(NGINX);
    expect(await awx.ownJobsAfter(job.templateId, 0)).toEqual([]);
    sandbox.jobs.reveal();
    expect(await awx.ownJobsAfter(job.templateId, 0)).toMatchObject([{ id: job.id }]);
  });

  test('while it is down, a launch is certainly rejected', async () => {
    const { sandbox, launch } = await connected();
    await sandbox.down();
    expect(await launch(NGINX)).toMatchObject({ kind: 'rejected', why: expect.stringContaining('ECONNREFUSED') });
    await sandbox.up();
    expect(await launch(NGINX)).toMatchObject({ kind: 'accepted' });
  });
});

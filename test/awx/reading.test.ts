import { once } from 'node:events';
import { Agent, createServer } from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectAwx } from '../../src/awx/client.js';
import { connected, TOKEN } from './support.js';

const DEPLOY = 'Deploy application';

describe('a template', () => {
  test('is read in one round trip once its id is known', async () => {
    const { awx, sandbox } = await connected();
    const first = await awx.template(DEPLOY);
    const lookUp = sandbox.intercept({ path: '?name=', hold: true });
    const details = sandbox.intercept({ path: '/launch/' });
    const second = awx.template(DEPLOY);
    await Promise.all([lookUp.reached, details.reached]);
    lookUp.release();
    expect(await second).toEqual(first);
  });

  test('that was made anew under the same name is never read by its old id', async () => {
    const { awx, sandbox } = await connected();
    await awx.template(DEPLOY);
    const old = sandbox.template(DEPLOY);
    sandbox.templates.set('new', { ...old, id: 999, ask_limit_on_launch: false });
    expect(await awx.template(DEPLOY)).toBe('ambiguous');
    old.name = 'Renamed';
    expect(await awx.template(DEPLOY)).toMatchObject({ id: 999, asks: { limit: false } });
    sandbox.templates.delete('new');
    old.name = DEPLOY;
    expect(await awx.template(DEPLOY)).toMatchObject({ id: old.id, asks: { limit: true } });
  });

  test('is told from its namesake by the organization, as an inventory is', async () => {
    const { awx, sandbox } = await connected({ client: { organization: 'Other' } });
    expect([await awx.template(DEPLOY), await awx.inventory('Staging')]).toEqual(['missing', 'missing']);
    sandbox.templates.set('twin', { ...sandbox.template(DEPLOY), id: 999, organization: 'Other' });
    sandbox.inventories.set('twin', { ...sandbox.inventory('Staging'), id: 9, organization: 'Other' });
    expect([await awx.template(DEPLOY), await awx.inventory('Staging')]).toMatchObject([{ id: 999 }, { id: 9 }]);
  });

  test.each([
    [{ playbook: 'other.yml' }],
    [{ project: 9 }],
    [{ scm_branch: 'next' }],
    [{ skip_tags: 'safety' }],
    [{ extra_vars: 'force: true' }],
    [{ credentials: [2] }],
    [{ survey: [] }],
  ])('has another fingerprint after %j, but not after a run or a new description', async (edit) => {
    const { awx, sandbox, launch } = await connected();
    const fingerprint = async () => (await awx.template(DEPLOY)).fingerprint;
    const before = await fingerprint();
    await launch(DEPLOY, { extra_vars: { version: '1.2' } });
    Object.assign(sandbox.template(DEPLOY), { description: 'New', modified: 'now', status: 'failed' });
    expect(await fingerprint()).toBe(before);
    Object.assign(sandbox.template(DEPLOY), edit);
    expect(await fingerprint()).not.toBe(before);
  });

  test.each([
    [{ survey_enabled: false }, { survey: [] }],
    [{ extra_vars: '{"a": "no"}' }, { ownVars: { a: 'no' } }],
    [{ extra_vars: '---\na: no\nb: 1e3\nc: y' }, { ownVars: { a: false, b: '1e3', c: 'y' } }],
    [{ job_slice_count: 2 }, { sliced: true }],
    [{ passwordsNeeded: ['ssh_password'] }, { needsPasswords: true }],
  ])('with %j reads as %j', async (edit, expected) => {
    const { awx, sandbox } = await connected();
    Object.assign(sandbox.template(DEPLOY), edit);
    expect(await awx.template(DEPLOY)).toMatchObject(expected);
  });
});

test('an inventory is never stale', async () => {
  const { awx, sandbox } = await connected();
  await awx.inventory('Staging');
  sandbox.addHost('Staging', 'late', 'webservers_west');
  sandbox.inventory('Staging').disabled.add('stg-web-01');
  sandbox.inventory('Staging').access.set('bot', 'read');
  const { groups, usable } = await awx.inventory('Staging');
  expect([groups.get('webservers').has('late'), groups.get('webservers').has('stg-web-01')]).toEqual([true, false]);
  expect(usable).toBe(false);
});

test.each([
  ['execute', 'yes'],
  ['admin', 'yes'],
  ['read', 'no'],
  [undefined, 'no'],
  ['unexplained', 'cannot_tell'],
  ['custom_role', 'cannot_tell'],
])('a user with the access %s gets %s', async (access, answer) => {
  const { awx, sandbox } = await connected();
  const template = sandbox.template(DEPLOY);
  if (access) template.access.set('someone', access);
  expect(await awx.mayExecute(template.id, 'someone')).toBe(answer);
});

test("a lost launch is sought among our own jobs after the watermark, and others' are still listed", async () => {
  const { awx, sandbox, launch } = await connected();
  const { id } = sandbox.template('Restart nginx');
  expect(await awx.watermark(id)).toBe(0);
  await launch('Restart nginx');
  const watermark = await awx.watermark(id);
  for (let count = 0; count < 250; count++) sandbox.launchAs('admin', 'Restart nginx');
  await launch('Restart nginx');
  expect(await awx.ownJobsAfter(id, watermark)).toMatchObject([{ id: 252 }]);
  const launchers = [];
  for await (const { launchedBy } of awx.jobsSince([id], 0)) launchers.push(launchedBy.name);
  expect(launchers).toEqual(['bot', ...Array(250).fill('admin'), 'bot']);
});

test('output too large to display is downloaded, and cut at the start of a line', async () => {
  const { awx, sandbox, launch } = await connected();
  await launch('Restart nginx');
  sandbox.finish(1, { stdout: `${'строка вывода\n'.repeat(100_000)}the end\n` });
  const tail = await awx.outputTail(1);
  expect(tail).toMatch(/^(строка вывода\n)+the end\n$/);
  expect(Buffer.byteLength(tail)).toBeGreaterThan(63 * 1024);
  expect(Buffer.byteLength(tail)).toBeLessThanOrEqual(64 * 1024);
});

test('calls use the given agent, and no proxy from the environment', async () => {
  const agent = new Agent();
  const connections = vi.spyOn(agent, 'createConnection');
  const { awx } = await connected({ client: { agent } });
  vi.stubEnv('http_proxy', 'http://127.0.0.1:9');
  vi.stubEnv('no_proxy', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  await awx.me();
  expect(connections).toHaveBeenCalledOnce();
});

test('a reply that trickles for ever meets the deadline', async () => {
  const server = createServer((_, response) => {
    const drip = setInterval(() => response.write(' '), 5);
    response.on('close', () => clearInterval(drip));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const awx = connectAwx({ url, token: TOKEN, apiPrefix: '/api/v2/', deadlineMs: 100 });
  await expect(awx.me()).rejects.toMatchObject({ why: 'down' });
  await expect(awx.outputTail(1)).rejects.toMatchObject({ why: 'down' });
  expect(await awx.launch(1, { inventory: 1, job_type: 'run' })).toMatchObject({ kind: 'lost' });
});

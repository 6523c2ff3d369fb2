import { inspect } from 'node:util';
import nock from 'nock';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { connectAwx } from '../../src/awx/client.js';

const URL = 'http://127.0.0.1:9';
const TOKEN = 'token-that-must-not-leak';
const BODY = { inventory: 2, job_type: 'run', limit: 'a' };

const connect = (options = {}) => connectAwx({ url: URL, token: TOKEN, apiPrefix: '/api/v2/', ...options });
const api = () => nock(`${URL}/api/v2`, { reqheaders: { authorization: `Bearer ${TOKEN}` } });
const list = (...results) => ({ next: null, results });
const job = (id, fields = {}) => ({ id, status: 'pending', created: '2027-01-02T12:00:00.123456Z', ...fields });
const failure = (asking) =>
  asking.then(
    () => expect.unreachable(),
    (error) => error,
  );

beforeEach(() => nock.disableNetConnect());
afterEach(() => {
  const pending = nock.pendingMocks();
  nock.abortPendingRequests();
  nock.cleanAll();
  expect(pending).toEqual([]);
});

describe('errors', () => {
  test.each([
    [401, { detail: `Bad header: Bearer ${TOKEN}` }, 'token_rejected'],
    [403, { detail: 'No.' }, 'forbidden'],
    [404, '<html>Not Found</html>', 'bad_reply'],
    [502, `<html>${TOKEN}</html>`, 'down'],
    [200, '<html>Sign in</html>', 'bad_reply'],
    [200, list(), 'bad_reply'],
  ])('%i %j is %s, and holds no token', async (status, body, why) => {
    api().get('/me/').reply(status, body);
    const error = await failure(connect().me());
    expect(error.why).toBe(why);
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(TOKEN);
  });

  test('a broken connection keeps only its code', async () => {
    api()
      .get('/me/')
      .replyWithError(Object.assign(new Error(TOKEN), { code: 'ECONNRESET' }));
    const error = await failure(connect().me());
    expect(error).toMatchObject({ why: 'down', message: expect.stringContaining('ECONNRESET') });
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(TOKEN);
  });

  test('a 429 says how long to wait', async () => {
    api().get('/me/').reply(429, '', { 'retry-after': '7' });
    expect(await failure(connect().me())).toMatchObject({ why: 'down', retryAfterMs: 7000 });
  });

  test("a proxy's 404 does not mean that a job was deleted", async () => {
    api().get('/jobs/1/').reply(404, '<html>').get('/jobs/1/').reply(404, { detail: 'No Job matches.' });
    expect(await failure(connect().job(1))).toMatchObject({ why: 'bad_reply' });
    expect(await connect().job(1)).toBeUndefined();
  });
});

describe('a launch', () => {
  test.each([
    [201, { ...job(5), ignored_fields: { limit: 'a' } }, { kind: 'accepted', ignoredFields: ['limit'] }],
    [201, job(5), { kind: 'lost' }],
    [201, '{"job": 5, "ign', { kind: 'lost' }],
    [201, { ...job(5), workflow_job: 5, ignored_fields: {} }, { kind: 'lost' }],
    [200, { ...job(5), ignored_fields: {} }, { kind: 'lost' }],
    [400, { playbook: ['No revision.'] }, { kind: 'rejected', why: 'HTTP 400: playbook: No revision.' }],
    [403, { detail: 'No.' }, { kind: 'rejected' }],
    [301, '', { kind: 'rejected' }],
    [408, '', { kind: 'lost' }],
    [500, '<html>', { kind: 'lost' }],
    [503, '<html>', { kind: 'lost' }],
  ])('answered %i %j is %j, after one POST', async (status, body, expected) => {
    api().post('/job_templates/10/launch/', BODY).reply(status, body, { location: '/elsewhere/' });
    expect(await connect().launch(10, BODY)).toMatchObject(expected);
  });

  test.each([
    ['ECONNREFUSED', 'rejected'],
    ['ENOTFOUND', 'rejected'],
    ['DEPTH_ZERO_SELF_SIGNED_CERT', 'rejected'],
    ['ECONNRESET', 'lost'],
    ['ETIMEDOUT', 'lost'],
  ])('that meets %s is %s', async (code, kind) => {
    api()
      .post('/job_templates/10/launch/')
      .replyWithError(Object.assign(new Error('x'), { code }));
    expect(await connect().launch(10, BODY)).toMatchObject({ kind });
  });
});

describe('lists', () => {
  test('a next page on another host is asked of ours', async () => {
    api()
      .get('/jobs/')
      .query((query) => query.created__gte === '1970-01-01T00:00:00Z')
      .reply(200, { next: 'http://127.0.0.2:9/other/?page=2', results: [job(1, { launched_by: {} })] })
      .get('/jobs/?page=2')
      .reply(200, list(job(2)));
    const ids = [];
    for await (const { id } of connect().jobsSince([10], 0)) ids.push(id);
    expect(ids).toEqual([1, 2]);
  });

  test('a page that leads to itself is an error', async () => {
    api().get('/jobs/1/job_host_summaries/').query(true).twice().reply(200, { next: '/x/?page=2', results: [] });
    expect(await failure(connect().hostSummaries(1))).toMatchObject({ why: 'bad_reply' });
  });

  test('jobs are asked for 200 at a time, and none costs no request', async () => {
    api()
      .get('/jobs/')
      .query(true)
      .times(3)
      .reply(200, (path) =>
        list(
          .../id__in=([\d,]+)/
            .exec(path)[1]
            .split(',')
            .map((id) => job(Number(id))),
        ),
      );
    const ids = Array.from({ length: 500 }, (_, index) => index + 1);
    expect((await connect().jobs(ids)).map(({ id }) => id)).toEqual(ids);
    expect(await connect().jobs([])).toEqual([]);
  });

  test('the prefix is a setting, and decides the address of a page', async () => {
    nock(URL)
      .get('/api/controller/v2/me/')
      .reply(200, list({ id: 2, username: 'bot' }));
    const awx = connect({ apiPrefix: '/api/controller/v2/' });
    expect(await awx.me()).toEqual({ id: 2, username: 'bot' });
    expect(awx.jobUrl(7)).toBe(`${URL}/execution/jobs/playbook/7/output`);
    expect(connect({ url: 'http://u:secret@127.0.0.1' }).jobUrl(7)).toBe('http://127.0.0.1/#/jobs/playbook/7/output');
  });
});

describe('facts', () => {
  test('groups may nest in a circle, and names may be short, mixed in case or addresses', async () => {
    api()
      .get('/inventories/?name=P')
      .reply(200, list({ id: 1, name: 'P' }))
      .get('/me/')
      .reply(200, list({ id: 2, username: 'bot' }))
      .get('/inventories/1/access_list/?username=bot')
      .reply(500, '<html>')
      .get('/inventories/1/script/?hostvars=1')
      .reply(200, {
        all: { hosts: ['10.0.0.1'], children: ['a', 'b', 'empty'], vars: { password: 'hunter2' } },
        a: { hosts: ['Web.east.example'], children: ['b'] },
        b: { hosts: ['web.west.example'], children: ['a'] },
      });
    const inventory = await connect().inventory('P');
    const both = ['Web.east.example', 'web.west.example'];
    expect(Object.fromEntries(inventory.groups)).toEqual({ a: new Set(both), b: new Set(both), empty: new Set() });
    expect(inventory.hostsByName.get('web')).toEqual(both);
    expect(inventory.hostsByName.has('10')).toBe(false);
    expect(inspect(inventory, { depth: null })).not.toContain('hunter2');
  });

  test.each(['survey_enabled', 'passwords_needed_to_start', 'limit', 'job_slice_count'])(
    'a template that does not say its %s is not guessed at',
    async (field) => {
      const { [field]: gone, ...defaults } = { limit: '', job_type: 'run', job_slice_count: 1 };
      const { [field]: alsoGone, ...info } = { survey_enabled: false, passwords_needed_to_start: [], defaults };
      api()
        .get('/job_templates/?name=T')
        .reply(200, list({ id: 1, name: 'T', summary_fields: {} }))
        .get('/job_templates/1/survey_spec/')
        .optionally()
        .reply(200, {})
        .get('/job_templates/1/launch/')
        .reply(200, info);
      expect(await failure(connect().template('T'))).toMatchObject({ why: 'bad_reply' });
    },
  );

  test('events mark ignored errors, look inside a loop, and are only of the kinds asked for', async () => {
    const event = (task, event_data) => ({ event: 'runner_on_failed', host_name: 'h', task, event_data });
    api()
      .get('/jobs/1/job_events/')
      .query(true)
      .reply(
        200,
        list(
          event('ignored', { ignore_errors: true, res: { msg: 'no' } }),
          event('loop', { res: { msg: 'One failed', results: [{}, { failed: true, msg: 'rc 1', stderr: 'full' }] } }),
          { event: 'runner_on_ok', host_name: 'h', task: 'unfiltered' },
        ),
      );
    expect((await connect().jobEvents(1, ['runner_on_failed'])).events).toMatchObject([
      { task: 'ignored', ignored: true },
      { host: 'h', task: 'loop', ignored: false, message: 'rc 1: full' },
    ]);
  });

  test('what an AWX cannot answer degrades', async () => {
    api()
      .get('/jobs/1/job_events/')
      .query(true)
      .reply(400, { detail: 'no field' })
      .get('/job_templates/?name=T')
      .reply(200, list())
      .get('/workflow_job_templates/?name=T')
      .reply(404, '<html>');
    expect(await connect().changedTasks(1)).toEqual([]);
    expect(await connect().template('T')).toBe('missing');
  });
});

import nock from 'nock';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { connectAwx } from '../../src/awx/client.js';
import { differingFields } from '../../src/domain/run/job-differences.js';
import { recording } from './awx-recordings.js';

const URL = 'http://127.0.0.1:9';

/** A client whose AWX gives these recorded answers, each only to the very request that was recorded. */
function replaying(...numbers) {
  for (const { request, response } of numbers.map(recording)) {
    nock(URL)
      .intercept(
        request.path.replace(/script\/$/, '$&?hostvars=1').replace(/=counter$/, '$&&page_size=200'),
        request.method,
      )
      .reply(response.status, response.body ?? '');
  }
  return connectAwx({ url: URL, token: 'any', apiPrefix: '/api/v2/' });
}
const idIn = (number) => Number(/\/(\d+)\//.exec(recording(number).request.path)[1]);

beforeEach(() => nock.disableNetConnect());
afterEach(() => nock.cleanAll());

test('the account, and a rejected token', async () => {
  expect(await replaying(3).me()).toEqual({ id: 2, username: 'bot' });
  await expect(replaying(5).me()).rejects.toMatchObject({ why: 'token_rejected' });
});

test('templates', async () => {
  expect(await replaying(14, 15, 16).template('Restart nginx')).toMatchObject({
    id: 10,
    canStart: true,
    sliced: false,
    asks: { inventory: true, limit: true, job_type: true, extra_vars: false },
    own: { inventory: 1, limit: '', job_type: 'run' },
    survey: [],
  });
  expect((await replaying(17, 18, 19).template('Deploy application')).survey).toEqual([
    { variable: 'version', type: 'text', required: true, choices: [], min: 3, max: 20 },
    {
      variable: 'run_migrations',
      type: 'multiplechoice',
      required: false,
      choices: ['true', 'false'],
      default: 'false',
    },
  ]);
  expect(await replaying(20, 21, 22).template('Vacuum (staging)')).toMatchObject({ asks: { limit: false } });
  expect(await replaying(29).template('Rotate logs')).toBe('ambiguous');
  nock(URL)
    .get(/workflow_job_templates/)
    .reply(404, recording(9).response.body);
  expect(await replaying(31).template('Not for the bot')).toBe('missing');
});

test.each([
  [24, 0, { choices: ['openssl', 'curl', 'sudo', 'tzdata'] }],
  [25, 0, { min: 1, max: 240, default: 15 }],
  [26, 6, { type: 'password' }],
])('the survey of recording %i', async (number, index, expected) => {
  nock(URL)
    .get(/survey_spec/)
    .reply(200, recording(number).response.body);
  const { survey } = await replaying(17, 18).template('Deploy application');
  expect(survey[index]).toMatchObject(expected);
  expect(JSON.stringify(survey)).not.toContain('$encrypted$');
});

test('an inventory with nested groups, an empty one and a disabled host', async () => {
  nock(URL)
    .get(/access_list/)
    .reply(200, recording(112).response.body);
  const { groups, hostsByName } = await replaying(3, 34, 37).inventory('Production');
  expect([...groups.get('webservers')]).toEqual(['prod-web-1', 'prod-web-2', 'prod-web-3']);
  expect(groups.get('retired').size).toBe(0);
  expect([groups.has('all'), hostsByName.has('prod-bastion-1')]).toEqual([false, true]);
});

test.each([
  ...[45, 46, 47, 50].map((number) => [number, 'accepted', []]),
  [48, 'accepted', ['inventory', 'job_type', 'limit', 'extra_vars.request_id']],
  [54, 'lost'],
  ...[7, 58, 59, 60, 61, 62, 63, 64, 65, 66].map((number) => [number, 'rejected']),
])('the launch of recording %i is %s', async (number, kind, differing) => {
  const { body } = recording(number).request;
  const reply = await replaying(number).launch(idIn(number), body);
  expect(reply.kind).toBe(kind);
  expect(reply.job && differingFields(body, reply.job)).toEqual(differing);
});

test.each([74, 75, 76, 77, 78, 79, 80, 81, 83, 84, 100, 102])('the job of recording %i', async (number) => {
  const { id, status, event_processing_finished, job_explanation } = recording(number).response.body;
  expect(await replaying(number).job(id)).toMatchObject({
    status,
    resultsReady: event_processing_finished,
    explanation: job_explanation,
  });
});

test('lists of jobs', async () => {
  expect(await replaying(86).job(61)).toBeUndefined();
  expect((await replaying(85).jobs([6, 40, 41, 99999])).map(({ id }) => id)).toEqual([6, 40, 41]);
  expect(await replaying(3, 67).ownJobsAfter(19, 49)).toEqual([]);
  expect(await replaying(3, 68).ownJobsAfter(19, 49)).toHaveLength(1);
  const types = new Set();
  const since = Date.parse('2027-01-02T13:01:21Z');
  for await (const job of replaying(116).jobsSince([10, 12], since)) types.add(job.launchedBy?.type);
  expect(types).toEqual(new Set(['user', 'schedule']));
});

test('results', async () => {
  const summaries = await replaying(82).hostSummaries(31);
  expect(summaries.map(({ failures, unreachable }) => failures + 2 * unreachable)).toEqual([0, 1, 0, 2]);
  const { events } = await replaying(98).jobEvents(31, ['runner_on_failed', 'runner_on_unreachable']);
  expect(events).toMatchObject([
    { host: 'web-4', task: 'Reach the host', message: expect.stringContaining('Connection refused') },
    { host: 'web-2' },
  ]);
  expect(await replaying(87).outputTail(6)).toBe(recording(87).response.body);
  expect(await replaying(88).outputTail(41)).toBe('');
  nock(URL).get('/api/v2/jobs/32/stdout/?format=txt_download').reply(200, 'the real output');
  expect(await replaying(92).outputTail(32)).toBe('the real output');
});

test.each([
  ...[99, 101].map((number) => [number, 'accepted']),
  ...[103, 104, 105].map((number) => [number, 'refused']),
])('the cancel of recording %i is %s', async (number, answer) => {
  expect(await replaying(number).cancel(idIn(number))).toBe(answer);
});

test.each([
  ...[107, 108, 109, 110].map((number) => [number, 'yes']),
  ...[111, 112].map((number) => [number, 'no']),
  ...[113, 114].map((number) => [number, 'cannot_tell']),
])('the access of recording %i is %s', async (number, answer) => {
  const username = recording(number).request.path.split('=')[1];
  expect(await replaying(number).mayExecute(idIn(number), username)).toBe(answer);
});

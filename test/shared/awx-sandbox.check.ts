import { expect, test } from 'vitest';
import { connected } from '../awx/support.js';
import { recording } from './awx-recordings.js';

/** The example's sandbox, with the further templates that the recordings use, under the recorded ids. */
async function recordedSite() {
  const { sandbox } = await connected({ allowSimultaneous: true });
  const add = (id, fields) =>
    sandbox.templates.set(String(id), { ...sandbox.template('Vacuum (staging)'), id, name: String(id), ...fields });
  const plain = { survey: [], survey_enabled: false, hostsVar: undefined };
  add(19, plain);
  add(20, { ...plain, limit: 'stg-web-01', ask_limit_on_launch: true });
  add(22, { inventory: 1, limit: 'dev-web-1', survey: recording(26).response.body.spec });
  add(24, { ...plain, job_slice_count: 2, ask_limit_on_launch: true });
  add(30, { access: new Map() });
  add(31, { access: new Map([['bot', 'read']]) });
  add(32, { access: new Map(Object.entries({ bot: 'execute', custom1: 'custom_role' })) });
  sandbox.inventories.set('5', { ...sandbox.inventory('Staging'), id: 5, name: 'Closed', access: new Map() });
  Object.assign(sandbox.template('Update application config'), { inventory: null });
  sandbox.template('Update nginx config').access.set('engineer3', 'unexplained');
  for (const [user, how] of Object.entries({ engineer1: 'execute', platform1: 'admin', junior1: 'read' })) {
    sandbox.template('Restart nginx').access.set(user, how);
  }

  async function replay(number, path) {
    const { request, response } = recording(number);
    const { method, body } = request;
    const reply = await fetch(sandbox.url + (path ?? request.path), {
      method,
      headers: { authorization: number === 4 ? '' : 'Bearer any', accept: number === 91 ? 'application/json' : '*/*' },
      body: body === null || typeof body === 'string' ? body : JSON.stringify(body),
    });
    expect(reply.status).toBe(response.status);
    const isJson = reply.headers.get('content-type')?.includes('json');
    return { ours: await (isJson ? reply.json() : reply.text()), real: response.body };
  }
  return { sandbox, replay };
}

/** Fields that the sandbox serves and the real AWX does not, or serves with another type. */
function inventions(ours, real, path = '') {
  if (ours === null || real === null) return [];
  if (typeof ours !== typeof real) return [path];
  if (Array.isArray(ours)) return ours.length > 0 && real.length > 0 ? inventions(ours[0], real[0], `${path}[]`) : [];
  if (typeof ours !== 'object') return [];
  return Object.keys(ours).flatMap((key) => inventions(ours[key], real[key], `${path}.${key}`));
}

test.each([4, 6, 8, 10, 13, 16, 31, 44, 55, 58, 59, 60, 61, 62, 63, 65, 66, 67, 69, 86, 112])(
  'recording %i gets the very same answer',
  async (number) => {
    const { ours, real } = await (await recordedSite()).replay(number);
    expect(ours).toEqual(real);
  },
);

test.each([2, 3, 9, 11, 12, 14, 15, 17, 18, 20, 21, 26, 27, 28, 34, 107, 109, 111, 113, 114])(
  'recording %i gets the same status, and no invented field',
  async (number) => {
    const { ours, real } = await (await recordedSite()).replay(number);
    expect(inventions(ours, real)).toEqual([]);
  },
);

test.each([15, 18, 21])('the template of recording %i prompts for the same', async (number) => {
  const { ours, real } = await (await recordedSite()).replay(number);
  expect(real).toMatchObject(ours);
});

test.each([19, 22, 23, 24, 25])('the survey of recording %i asks the same', async (number) => {
  const { ours, real } = await (await recordedSite()).replay(number);
  const gist = ({ spec }) => spec.map((each) => [each.variable, each.type, each.required, each.choices, each.default]);
  expect(gist(ours)).toEqual(gist(real));
});

test.each([45, 46, 47, 48, 50, 51, 52, 54])('the launch of recording %i has the same effect', async (number) => {
  const { ours, real } = await (await recordedSite()).replay(number);
  const effect = ({ type, status, ignored_fields, inventory, limit, job_type, extra_vars }) => ({
    type,
    status,
    ignored_fields,
    ...(type === 'job' && { inventory, limit, job_type, extra_vars: JSON.parse(extra_vars) }),
  });
  expect(effect(ours)).toEqual(effect(real));
  expect(inventions(ours, real)).toEqual([]);
});

test.each([
  [77, { resultsLate: true }],
  [78, {}],
  [79, { ranOn: [] }],
  [80, { status: 'failed', ranOn: [] }],
  [102, { status: 'canceled' }],
])('a job can end as in recording %i', async (number, ending) => {
  const { sandbox, replay } = await recordedSite();
  sandbox.finish(sandbox.launchAs('bot', 'Restart nginx', { limit: 'dev-web-01,dev-web-02' }), ending);
  const { ours, real } = await replay(number, '/api/v2/jobs/1/');
  const gist = (job) => [job.status, job.failed, job.event_processing_finished, job.host_status_counts];
  expect(gist(ours)).toEqual(gist(real));
  expect(inventions(ours, real)).toEqual([]);
});

test.each([82, 91, 92, 98, 104, 106])('a finished job answers as in recording %i', async (number) => {
  const { sandbox, replay } = await recordedSite();
  const ending = { failedHosts: ['dev-web-01'], unreachableHosts: ['dev-web-02'], stdout: 'x'.repeat(1201730) };
  sandbox.finish(sandbox.launchAs('bot', 'Restart nginx'), ending);
  const { ours, real } = await replay(number, recording(number).request.path.replace(/jobs\/\d+/, 'jobs/1'));
  expect(inventions(ours, real)).toEqual([]);
  if (number === 92) expect(ours).toBe(real);
});

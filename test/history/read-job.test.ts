import { expect, test } from 'vitest';
import { readJob } from '../../src/history/read-job.js';
import { playOut } from '../../src/sandbox/playbook.js';
import { connected } from '../awx/support.js';

const NGINX = 'Restart nginx';
const HOSTS = ['a', 'b', 'c', 'd'];
const failsOnC = { failedHosts: ['c'] };
const fatal = { ...failsOnC, anyErrorsFatal: true };

/** A job's events, edited. */
const edited = (ending, keep, status = 'failed') => ({
  status,
  events: playOut(NGINX, HOSTS, ending, false).filter(keep),
});
const withoutLastTask = ({ event_data }) => event_data?.task !== 'Check the result';
const unannounced = ({ event }) => event !== 'playbook_on_no_hosts_remaining';
const sparse = ({ event }) => event.startsWith('runner_on') || event === 'playbook_on_stats';

async function judged(ending, { earlier = undefined, fault = undefined, hosts = HOSTS, checkMode = false } = {}) {
  const { awx, sandbox } = await connected();
  if (earlier) sandbox.finish(sandbox.launchAs('admin', NGINX, earlier.settings), earlier);
  const id = sandbox.launchAs('bot', NGINX);
  sandbox.jobs.get(id).hosts = hosts;
  sandbox.finish(id, ending);
  const job = await awx.job(id);
  if (fault) sandbox.intercept({ path: 'job_events', times: Infinity, ...fault });
  const report = await readJob(awx, job, { hosts, checkMode });
  return { ...report, results: report.hosts.map(({ result }) => result).join(' '), calls: sandbox.requests.length - 1 };
}

const DONE = 'done done failed done';
const DOUBT = 'unfinished unfinished failed unfinished';
const SERIAL = { ...failsOnC, serial: 1 };
const SERIAL_DOUBT = 'unfinished unfinished failed not_reached';
const lastTaskFails = edited(failsOnC, withoutLastTask);

test.each([
  ['a success', { rescuedHosts: ['a'] }, {}, 'done done done done', 2],
  ['a plain failure', { ...failsOnC, rescuedHosts: ['a', 'c'] }, {}, DONE, 5],
  ['the same where a success had more plays', failsOnC, { earlier: { skippedPlays: ['More'] } }, DOUBT, 7],
  ['an abort', fatal, { earlier: {} }, DOUBT, 7],
  ['an abort with no event', edited(fatal, unannounced), { earlier: {} }, DOUBT, 7],
  ['a failure in the last task', lastTaskFails, {}, DOUBT, 5],
  ['the same after a success', lastTaskFails, { earlier: edited({}, withoutLastTask, 'successful') }, DONE, 7],
  ['a failed batch', SERIAL, {}, SERIAL_DOUBT, 5],
  ['the same after a success', SERIAL, { earlier: {} }, 'done done failed not_reached', 7],
  ['the same after one with more plays', SERIAL, { earlier: { skippedPlays: ['More'] } }, SERIAL_DOUBT, 7],
  ['the same after one with other tags', SERIAL, { earlier: { settings: { job_tags: 'x' } } }, SERIAL_DOUBT, 5],
  ['the same after one with lost events', SERIAL, { earlier: { resultsLate: true } }, SERIAL_DOUBT, 7],
  ['a cancel', { status: 'canceled', serial: 2 }, {}, 'unfinished unfinished not_reached not_reached', 4],
  ['lost events', { resultsLate: true, serial: 2 }, {}, 'unfinished unfinished unfinished unfinished', 2],
  ['sparse events', edited(failsOnC, sparse), {}, DONE, 4],
  ['sparse events of a failed batch', edited(SERIAL, sparse), {}, SERIAL_DOUBT, 4],
  ['no events', failsOnC, { fault: { status: 404 } }, DONE, 4],
  ['no events of an abort', fatal, { fault: { status: 400 } }, DOUBT, 4],
])('%s', async (_, ending, options, results, calls) => {
  expect(await judged(ending, options)).toMatchObject({ results, calls, unread: false });
});

test('events that cannot be read leave doubt, and are worth another try', async () => {
  expect(await judged(failsOnC, { fault: { status: 503 } })).toMatchObject({ results: DOUBT, unread: true });
});

test('without events, skipped plays and tasks are read from the output', async () => {
  const skips = { skippedPlays: ['Drain'], skippedTasks: ['Reload'] };
  expect(await judged(skips, { fault: { status: 404 }, checkMode: true })).toMatchObject(skips);
});

test('of 5,000 hosts, every failure is given, and the calls are bounded', async () => {
  const hosts = Array.from({ length: 5000 }, (_, index) => `h${index}`);
  const failedHosts = hosts.slice(0, 300);

  const report = await judged({ failedHosts, rescuedHosts: hosts.slice(200, 400) }, { hosts, earlier: {} });

  expect(report.failures.map(({ host, task }) => [host, task])).toEqual(failedHosts.map((host) => [host, NGINX]));
  expect(report.hosts.filter(({ result }) => result === 'done')).toHaveLength(4700);
  expect(report.calls).toBeLessThan(90);
});

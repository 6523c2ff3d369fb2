import { expect, onTestFinished, test } from 'vitest';
import { redact } from '../../src/audit/redact/redact.js';
import { logRequest, tablesHolding } from '../audit/support.js';
import { interlock } from '../support/cli.js';
import { POSTGRES_URL } from '../support/database.js';
import { holdMessages, startWorld } from '../support/world.js';
import { signedIn } from './support.js';

const MAY_RESUME = { 'roles.senior.can': ['approve', 'pause', 'resume'] };
const idsIn = async (reply) => [...new Set((await reply.text()).match(/(?<=href="\/console\/requests\/)[\w-]+/g))];

/** A self-approval, somebody else's button, a command without its right, a refused request, a stranger and a pause. */
async function refusalsAndAPause() {
  const world = await startWorld({ edits: { 'environments.prod.approvals': 1, ...MAY_RESUME } });
  const [senior, engineer] = [world.as('senior1'), world.as('engineer1')];
  const card = await senior.getsCard('restart nginx on prod');
  senior.presses(card);
  await senior.sees();
  await world.as('senior2').sees('restart-nginx');
  const [{ request_id: id }] = await world.requests();
  await senior.asks(`/refuse ${id} on second thoughts`, 'your own request');
  world.telegram.press(engineer.id, card, 0);
  await world.settled();
  await engineer.asks('/pause');
  await engineer.asks('restart nginx on prod');
  await world.as(1000).asks('/pause', 'unknown_user');
  await senior.asks('/pause staging a bad build');
  await senior.asks('/resume staging');
  await world.settled();
  return { world, id };
}

test('refused commands and presses, and pauses, are in the lists, in words and under the filters', async () => {
  const { world, id } = await refusalsAndAPause();
  const auditor = await signedIn(world);
  expect(await auditor.read('/requests?person=Engineer1&verdict=denied')).toMatch(
    /read as engineer1.*environment_forbidden: Your roles may not run this in prod\..*This needs the right pause\. Tried pause.*not_yours.* 3 requests on/,
  );
  for (const [query, expected] of Object.entries({
    'reason=own_request&playbook=nginx': /Did you mean .*restart-nginx.*No request matches/,
    'reason=own_request&playbook=restart+nginx':
      /senior1 .*You cannot approve or refuse your own request.* 1 request on/,
    'person=telegram:1000': /unknown_user: You are not on the list.* 1 request on/,
    'person=engineer': /No person is called “engineer”. Did you mean engineer1/,
    'playbook=deploy': /“deploy” is read as deploy-app/,
    'kind=pause': /senior1 .*Resumed staging.*senior1 .*a bad build Paused staging.* 2 requests on/,
    'kind=command&until=2020-01-01': /No request matches/,
  }))
    expect(await auditor.read(`/requests?${query}`)).toMatch(expected);
  expect(await auditor.read(`/requests/${id}`)).toMatch(/senior1 tried refuse, and was refused.*engineer1 tried/);
  expect(await auditor.read('')).toContain('Refused 5');

  const all = await idsIn(await auditor.get('/requests'));
  expect(all).toHaveLength(8);
  for (const [index, before] of all.entries())
    expect(await idsIn(await auditor.get(`/requests?before=${before}`))).toEqual(all.slice(index + 1));
  expect(await auditor.read(`/requests/${all[1]}`)).toMatch(/Paused staging.*By senior1.*Why a bad build/);

  const { text } = await world.as('security1').asks('/audit Engineer1', 'This needs the right pause', 'not_yours');
  expect(text).not.toContain('senior1');
  await world.as('security1').asks('/audit staging', 'senior1 · pause · staging', 'a bad build');
  await world.as('security1').asks('/audit enginer', 'is not the name of', 'engineer1');
});

test.runIf(POSTGRES_URL)('the command line says the same, and gives programs the columns that they know', async () => {
  const { world, id } = await refusalsAndAPause();
  const audit = (...args) => interlock(['audit', ...args], { env: { DATABASE_URL: world.db.url } });
  expect((await audit('list')).stdout).toMatch(/Paused\. a bad build.*Tried refuse\. own_request: You cannot/s);
  const rows = (await audit('list', '--json')).stdout.trim().split('\n').map(JSON.parse);
  const columns = Object.keys((await world.requests())[0]).sort();
  expect(rows.map((row) => Object.keys(row).sort())).toEqual(Array(6).fill(columns));
  expect((await audit('show', rows[2].request_id)).stdout).toMatch(/why +right_missing: This needs the right pause/);
  expect((await audit('show', id)).stdout).toContain('own_request: You cannot approve');
  expect(await audit('list', '--json', '--person', 'engineer')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('Did you mean engineer1'),
  });
});

test('what a refusal quoted is erased with its message, and its code is then explained in general', async () => {
  const world = await startWorld({ edits: MAY_RESUME });
  await world.as('engineer1').asks('deploy version=tangerine to staging', 'invalid_var');
  await world.as('senior1').asks('/resume tangerine', 'unknown_environment');
  const auditor = await signedIn(world);
  const ids = await idsIn(await auditor.get('/requests'));
  expect(await auditor.read('/requests')).toMatch(/unknown_environment: [^.]*tangerine.*invalid_var: [^.]*tangerine/);
  // An auditor's list that still waits to be sent has the words too.
  const held = holdMessages(world.telegram, /tangerine/);
  world.as('security1').says('/audit');
  await held.reached;
  for (const id of ids) await redact(world.bot.store, id, 'cli:test', 'a secret');
  onTestFinished(held.release);
  expect(await tablesHolding(world.db, 'tangerine')).toEqual([]);
  expect(await auditor.read('/requests')).toContain('unknown_environment: There is no such environment.');
});

test('a partial run is never a plain success, and is found by a host that was not on its card', async () => {
  const world = await startWorld();
  await world.as('engineer1').runs('restart nginx on dev', { ranOn: ['stray-01.example.com'] });
  const logged = { job_id: 7, outcome: 'successful', status: 'successful', incomplete: false, extra_hosts: [] };
  const requestId = await logRequest(world.bot.store, 'as 0.1.0 logged it');
  await world.bot.store.commit({
    events: [{ kind: 'outcome', requestId, actor: 'interlock', data: { ...logged, missed_hosts: ['web-02'] } }],
  });
  const auditor = await signedIn(world);
  expect(await auditor.read('/requests?outcome=partial')).toMatch(/Partial job 7.*Partial job.* 2 requests on/);
  expect(await auditor.read('/requests?outcome=successful')).toContain('No request matches');
  expect(await auditor.read('/requests?host=STRAY-01')).toMatch(/restart nginx on dev.* 1 request on/);
  expect(await auditor.read('/requests?host=stray-01.example.org')).toContain('No request matches');
  expect((await world.as('security1').asks('/audit', 'partial')).text).not.toContain('successful');
});

test("dates, a later run's time and freezes are in the rulebook's zone, and break-glass is shown", async () => {
  const freezes = [
    { from: 'fri 18:00', until: 'mon 06:00', reason: 'the weekend' },
    { from: '2027-03-01', until: '2027-03-05', reason: 'the release' },
  ];
  const world = await startWorld({
    at: '2027-03-01T22:00Z',
    edits: { timezone: 'Asia/Tokyo', 'environments.prod.freezes': freezes, 'roles.senior.can': ['break-glass'] },
  });
  const senior = world.as('senior1');
  await senior.getsCard('restart nginx on dev at 15:00');
  await senior.asks('restart nginx on prod', 'frozen');
  senior.presses(await senior.asks('/breakglass the site is down'));
  await world.launched();
  const auditor = await signedIn(world);
  const [later, , emergency] = await world.requests();
  expect(await auditor.read(`/requests/${later.request_id}`)).toContain('Set for 2 Mar 2027, 15:00');
  expect(await auditor.read(`/requests/${emergency.request_id}`)).toContain(
    'Break-glass: senior1 passed frozen: the site is down',
  );
  expect(await auditor.read('/requests?since=2027-03-02&until=2027-03-02')).toContain(' 3 requests on');
  expect(await auditor.read('/requests?until=2027-03-01')).toContain('No request matches');
  expect(await auditor.read('/access?playbook=restart-nginx&environment=prod')).toContain(
    'Frozen weekly from Friday 18:00 until Monday 06:00 (Asia/Tokyo): the weekend. Not in force now. In force now Frozen from 1 Mar 2027, 00:00',
  );
});

test('a dry run claims no change and is marked, and a press, a refusal and an unknown host are put into words', async () => {
  const edits = { 'environments.prod.approvals': 1, notify: { failure: [{ person: 'security1' }] } };
  const world = await startWorld({ edits });
  const [engineer, senior, approver, security] = ['engineer1', 'senior1', 'senior2', 'security1'].map((name) =>
    world.as(name),
  );
  const outcome = await engineer.runs('dry run restart nginx on staging', {
    anyErrorsFatal: true,
    failedHosts: ['stg-web-01'],
  });
  expect(outcome.text).toMatch('Would change, and not seen to finish');
  await security.sees('A dry run failed');
  await security.asks('/audit', 'staging · dry run');
  engineer.presses(outcome);
  await engineer.sees('Confirm this dry run');
  senior.presses(await senior.getsCard('restart nginx on prod'));
  await approver.sees('Approve this run?');
  const [first, rest, refused] = (await world.requests()).map(({ request_id }) => request_id);
  await approver.asks(`/refuse ${refused} not today`, 'passed your reason');
  await approver.asks(`/refuse ${refused}`, 'not waiting for approval');

  const auditor = await signedIn(world);
  expect(await auditor.read('/requests')).toMatch(
    /not_approved: senior2 refused: not today.*Pressed “Finish the rest”/,
  );
  expect(await idsIn(await auditor.get(`/requests/${rest}`))).toEqual([first]);
  expect(await auditor.read('/requests?host=stg-web')).toContain('No logged request names the host “stg-web”');
  expect(await auditor.read('/requests?host=stg-web-01&person=senior2')).not.toContain('No logged request');
  expect(await auditor.read('')).toMatch(/Ended lately.*dry run · ended \d/);
  if (!POSTGRES_URL) return;
  const audit = async (...args) =>
    (await interlock(['audit', ...args], { env: { DATABASE_URL: world.db.url } })).stdout;
  expect(await audit('list')).toMatch(/Tried refuse.*…\n/);
  expect(await audit('list')).toMatch(/restart-nginx \(dry run\).*Pressed “Finish the rest”/);
  expect(await audit('list', '--json')).toContain('"text":"rest:');
  expect(await audit('show', rest)).toMatch(new RegExp(`repeats +${first}`));
});

import { expect, test } from 'vitest';
import { writeCheckpoint } from '../../src/audit/checkpoints/writer.js';
import { countByDay } from '../../src/audit/query/overview.js';
import { redact } from '../../src/audit/redact/redact.js';
import { POSTGRES_URL } from '../support/database.js';
import { startWorld } from '../support/world.js';
import { signedIn, tells, wordsOf } from './support.js';

const MARKUP = `<script>alert(1)</script><img src=x onerror="alert('x')">`;

test('the overview counts what happened, and every reply carries the safety headers', async () => {
  const world = await startWorld();
  await world.as('engineer1').runs('restart nginx on staging');
  await world.as('engineer1').runs('restart nginx on dev', { status: 'failed' });
  await tells(world.as('junior1'), 'restart nginx on prod', 'playbook_not_allowed');
  await tells(world.as('senior1'), '/pause prod');
  const auditor = await signedIn(world);

  const overview = await auditor.read('');
  expect(overview).toContain('Requests 3 Runs 2 Failed 1 Refused 1');
  expect(overview).toContain('prod is paused by senior1');
  for (const path of ['', '/requests', '/findings', '/access', '/nowhere', '/sign-in', '/assets/live.js', '/live']) {
    const { headers, body } = await auditor.get(path);
    await body.cancel();
    expect(Object.fromEntries(headers)).toMatchObject({
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
      'x-frame-options': 'DENY',
      'content-security-policy': expect.stringMatching(/^default-src 'none'; script-src 'self'; style-src 'self';/),
    });
  }
});

test("days are those of the rulebook's time zone, when the clocks change too", async () => {
  const world = await startWorld();
  const times = ['2027-03-27T22:59Z', '2027-03-27T23:00Z', '2027-03-28T21:59Z', '2027-03-28T22:00Z'];
  await world.bot.store.commit({
    events: times.map((at, index) => ({
      kind: 'decision',
      requestId: `r${index}`,
      actor: 'junior1',
      data: { requested_at: at, verdict: 'denied' },
    })),
  });
  const days = await countByDay(world.db, 4, 'Europe/Berlin', Date.parse('2027-03-29T12:00Z'));
  expect(days.map(({ refused }) => refused)).toEqual([0, 1, 2, 1]);
});

test('the overview says when the chain no longer matches its checkpoints', async () => {
  const world = await startWorld();
  const auditor = await signedIn(world);
  await world.settled();
  await writeCheckpoint(world.db, world.environment.INTERLOCK_DATA_DIR);
  expect(await auditor.read('')).toMatch(/Matches its checkpoints.*interlock audit verify/);

  await world.db.query('alter table audit_events disable trigger append_only');
  await world.db.query(`delete from audit_events where kind = 'sign_in'`);
  expect(await auditor.read('')).toContain('Does not match');
});

test('requests are filtered and paged by the address, and a bad filter says why', async () => {
  const world = await startWorld();
  const job = await world.as('engineer1').launches('перезапусти nginx на стейдже');
  for (const place of ['dev', 'staging', 'prod']) await tells(world.as('junior1'), `restart nginx on ${place}`);
  const auditor = await signedIn(world);

  const [{ hosts }] = await world.requests();
  for (const query of ['text=СТЕЙДЖ', 'person=engineer1&ticket=', `job=${job}`, `host=${hosts[0]}`, 'outcome=running'])
    expect(await auditor.read(`/requests?${query}`)).toMatch(/перезапусти nginx.* 1 request on this page/);
  expect(await auditor.read('/requests?until=1h')).toContain('No request matches');

  const first = await (await auditor.get('/requests?verdict=denied&limit=2')).text();
  expect(wordsOf(first)).toMatch(/restart nginx on prod.*restart nginx on staging.* 2 requests/);
  const older = /rel="next" href="\/console([^"]+)"/.exec(first)[1].replaceAll('&amp;', '&');
  expect(await auditor.read(older)).toMatch(/restart nginx on dev.* 1 request on this page/);

  const problems = {
    '/requests?since=soon': 'since: must be an age such as 7d',
    '/requests?verdict=maybe': 'verdict: must be one of allowed',
    '/requests?persn=junior1': 'persn: there is no such filter',
    '/requests?person=a&person=b': 'person: give it once',
    '/requests?text=%00': 'text: may not hold control characters',
    '/findings?days=1000': 'days: must be a whole number from 1 to 90',
    '/access?person=nobody': 'person: the rulebook has no such person',
    '/access?page=0': 'page: must be a page number',
  };
  for (const [path, problem] of Object.entries(problems)) {
    const reply = await auditor.get(path);
    expect([reply.status, await reply.text()]).toEqual([400, expect.stringContaining(problem)]);
  }
  for (const id of ['0123', '%00']) expect((await auditor.get(`/requests/${id}`)).status).toBe(404);
});

test('a timeline says who did what, on whose word', async () => {
  const world = await startWorld({ edits: { 'environments.prod.approvals': 1 } });
  const [asker, approver] = [world.as('senior1'), world.as('senior2')];
  asker.presses(await asker.getsCard('deploy 1.10 to prod'));
  approver.presses(await approver.sees('deploy-app'));
  const job = await world.launched();
  world.awx.finish(job);
  await expect.poll(() => world.events('outcome')).toHaveLength(1);

  const [{ request_id: id }] = await world.requests();
  const auditor = await signedIn(world);
  const story = [
    ...['version = 1.10', 'Approved by senior2', 'senior1 wrote', 'deploy 1.10 to prod'],
    ...['The lexicon read it as deploy-app on prod', 'The policy allowed plan', 'with its facts'],
    ...['senior1 said yes to plan', 'senior2 approved plan', 'at the gate', `AWX reported job ${job} as successful`],
  ];
  expect(await auditor.read(`/requests/${id}`)).toMatch(new RegExp(story.join('.*')));

  await redact(world.bot.store, id, 'cli:test', 'a pasted secret');
  const erased = await auditor.read(`/requests/${id}`);
  expect(erased).toMatch(/Its text has been erased.*cli:test erased the text.*a pasted secret/);
  expect(erased).not.toContain('deploy 1.10 to prod');
});

test('a timeline tells a model that failed from a message that asked for nothing', async () => {
  const world = await startWorld({ withModel: true });
  world.model.talksNonsense();
  await tells(world.as('engineer1'), 'flush redis on staging');
  const [{ request_id: id }] = await world.requests();
  expect(await (await signedIn(world)).read(`/requests/${id}`)).toContain('The model gave no reading: nonsense');
});

test('what people type stays text, in a message and in the address', async () => {
  const world = await startWorld();
  await tells(world.as('engineer1'), `restart nginx ${MARKUP} \u202egnigats`);
  const [{ request_id: id }] = await world.requests();
  const auditor = await signedIn(world);
  const query = encodeURIComponent(`">${MARKUP}`);
  const paths = [`/requests/${id}`, '/requests', `/requests?text=${query}`, `/requests?${query}=1`];
  for (const path of [...paths, `/requests?verdict=${query}`, `/access?playbook=${query}`]) {
    const page = await (await auditor.get(path)).text();
    expect(page).toContain('&lt;script&gt;alert(1)');
    expect(page).not.toMatch(/<script|<img src=x|\u202e/);
  }
});

test('who may run what is filtered by person, and paged', async () => {
  const playbook = {
    description: 'A chore',
    template: 'Restart nginx',
    environments: ['dev'],
    targets: ['web'],
    roles: ['senior'],
  };
  const chores = Array.from({ length: 30 }, (_, index) => [`playbooks.chore-${index}`, playbook]);
  const world = await startWorld({ edits: { ...Object.fromEntries(chores), 'people.senior2.until': '2020-01-01' } });
  const auditor = await signedIn(world);

  expect(await auditor.read('/access?playbook=VACUUM&environment=prod')).toMatch(
    /vacuum-db .* prod senior1 Each person may launch 3 times in 1 hour. A run may have up to 80 hosts. 1 playbook /,
  );
  expect(await auditor.read('/access?person=Junior1')).toMatch(
    /collect-diagnostics .* dev junior1 Read-only, so no approval, promotion or freeze applies. 1 playbook /,
  );
  expect(await auditor.read('/access?person=senior2')).toMatch(/ended on 1 Jan 2020.*No playbook matches/);
  const second = await auditor.read('/access?page=2');
  expect(second).toMatch(/chore-29.*38 playbooks · page 2 of 2.*audit security1, platform1/);
  expect(second).not.toContain('restart-nginx');
});

async function followsARun(world, replica) {
  const stream = await (await signedIn(world, 'security1', replica)).live();
  const job = await world.as('engineer1').launches('restart nginx on staging');
  await expect.poll(() => stream.text).toContain(`job ${job}`);
  stream.text = '';
  world.awx.finish(job);
  await expect.poll(() => stream.text).toContain('Nothing is running');
  await replica.stop();
  await stream.ended;
}

test('the live view follows a run, and ends at shutdown', async () => {
  const world = await startWorld();
  await followsARun(world, world.bot);
});

test.runIf(POSTGRES_URL)('a session and the live view work on another replica', async () => {
  const world = await startWorld();
  await followsARun(world, await world.startReplica());
});

import { expect, test } from 'vitest';
import { readTimeline } from '../../src/audit/query/timeline.js';
import { formatTimeline } from '../../src/cli/commands/audit/timeline.js';
import { replay } from '../../src/authoring/impact/replay.js';
import { DAY, HOUR, MINUTE } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';
import { programIn } from '../mcp/programs.js';
import { exampleRulebook } from '../support/rulebook.js';

const PROMOTING = { 'environments.prod.promote_from': 'staging', 'environments.prod.rate_limit': 'none' };
const [STAGING, PROD] = ['deploy 1.10 to staging', 'deploy 1.10 to prod'];
const [A, B] = ['a1'.repeat(20), 'b2'.repeat(20)];
const FAILED = 'the latest run failed or did not finish';

async function startPromotion(edits = {}) {
  const world = await startGuardedWorld({ ...PROMOTING, ...edits });
  world.awx.inventory('Staging').groups.get('appservers').hosts.splice(3);
  const [engineer, senior] = [world.as('engineer1'), world.as('senior1')];
  return Object.assign(world, {
    engineer,
    senior,
    lacks: (...words) => senior.asks(PROD, 'not_promoted', ...words),
    /** Gets a card for production, and declines it so that it does not expire later. */
    async promotes(text = PROD, ...words) {
      const card = await senior.getsCard(text, ...words);
      senior.presses(card, 1);
      await senior.sees('Nothing was launched');
      return card.text;
    },
    /** Presses a message's button, and returns the card that it brings. */
    cardFrom(message, ...words) {
      senior.presses(message);
      return senior.sees('Confirm this run?', ...words);
    },
    async finishes(card, ending = {}) {
      world.awx.finish(await world.confirms(senior, card), ending);
      return senior.sees(/Job \d+/);
    },
  });
}

test('a canary promotes nothing, and the refusal offers the hosts that are lacking', async () => {
  const { awx, engineer, senior, lacks, cardFrom, finishes, confirms, stoppedAtGate, telegram } =
    await startPromotion();
  const never = await lacks('not yet passed in staging');
  expect(never.buttons).toMatchObject([[{ label: 'Run it in staging…' }]]);
  engineer.presses({ ...never, chat: engineer.id });
  await engineer.sees(/no longer|expired|used/);
  await cardFrom(never, 'Environment: staging', 'Hosts (3)', 'version=1.10');

  await engineer.runs('deploy 1.10 to stg-app-01 on staging');
  const rest = await cardFrom(await lacks('not run: stg-app-02, stg-app-03'), 'Hosts (2): stg-app-02, stg-app-03');
  const job = await confirms(senior, rest);
  expect((await lacks('still running: stg-app-02, stg-app-03')).buttons).toEqual([]);
  awx.finish(job, { failedHosts: ['stg-app-03'] });
  await senior.sees('failed');
  await finishes(await cardFrom(await lacks(`${FAILED}: stg-app-03`), 'Hosts (1): stg-app-03'));

  // None of these is a later result with the same variables, and a run under way has none yet.
  await engineer.runs('deploy 1.11 to staging', { failedHosts: ['stg-app-01'] });
  await engineer.runs(`dry run ${STAGING}`, { failedHosts: ['stg-app-01'] });
  await engineer.runs(STAGING, { ranOn: [] });
  const again = await engineer.launches('deploy 1.10 to stg-app-02 on staging');
  const card = await senior.getsCard(PROD);

  awx.finish(again, { status: 'canceled' });
  await engineer.sees('cancelled');
  await stoppedAtGate(senior, card, 'not_promoted', `${FAILED}: stg-app-02`);
  await cardFrom(
    telegram.sent.findLast(({ text }) => text.includes('Stopped')),
    'Hosts (1): stg-app-02',
  );
});

test('it takes the hosts that the target had then and still has, for as long as promote_within', async () => {
  const world = await startPromotion({ 'playbooks.deploy-app.overrides.prod.promote_within': '2d' });
  const { awx, engineer, lacks, promotes, cardFrom, finishes, passes } = world;
  const staging = awx.inventory('Staging');
  await engineer.runs(STAGING, { failedHosts: ['stg-app-03'] });
  await lacks(`${FAILED}: stg-app-03`);
  staging.disabled.add('stg-app-03');
  awx.addHost('Staging', 'stg-app-04', 'appservers');
  await promotes();

  passes(DAY);
  await engineer.runs('deploy 1.10 to stg-app-01 on staging');
  await promotes();
  passes(DAY + HOUR);
  const old = await lacks('passed over 2 days ago: stg-app-02', 'not run: stg-app-04');
  await finishes(await cardFrom(old, 'Hosts (2): stg-app-02, stg-app-04'));
  await promotes();

  // The log tells how old each pass was, but not what a longer window would have found.
  const under = async (window) => {
    const proposed = exampleRulebook({ ...PROMOTING, 'environments.prod.promote_within': window });
    return (await replay(world.db, world.rulebook, proposed, 0)).changes;
  };
  expect(await under('2d')).toEqual([]);
  expect(await under('12h')).toMatchObject([{ count: 2, after: { verdict: 'denied', reasons: ['not_promoted'] } }]);
  expect(await under('3d')).toMatchObject([{ count: 2, after: { verdict: 'cannot_tell', gaps: ['promotion'] } }]);

  passes(HOUR);
  for (const host of ['01', '02', '04']) staging.disabled.add(`stg-app-${host}`);
  await lacks('no enabled host in staging');
  awx.addHost('Staging', 'stg-app-05', 'appservers');
  await lacks('not run: stg-app-05');
  staging.access.clear();
  passes(HOUR);
  expect((await lacks('cannot read the inventory Staging')).buttons).toEqual([]);
});

test('a partial run never promotes, and each target that is touched needs its own pass', async () => {
  const { awx, engineer, senior, lacks, edit, db } = await startPromotion();
  await engineer.runs(STAGING, { ranOn: ['stg-app-01', 'stg-app-02', 'stg-app-03', 'stg-web-01'] });
  await lacks('only a partial run, or one with incomplete results: stg-app-01, stg-app-02, stg-app-03');
  await engineer.runs(STAGING, { ranOn: ['stg-app-01', 'stg-app-02'] });
  awx.inventory('Staging').disabled.add('stg-app-03');
  await lacks('only a partial run');
  awx.inventory('Staging').disabled.clear();
  await engineer.runs('deploy 1.10 to stg-app-03 on staging');
  await senior.getsCard(PROD);

  for (const departure of [{ skippedPlays: ['Drain'] }, { cancel: { why: 'differs' } }]) {
    const last = 'launched_at = (select max(launched_at) from runs)';
    await db.query(`update runs set doc = doc - 'skippedPlays' || $1::text::jsonb where ${last}`, [
      JSON.stringify(departure),
    ]);
    await lacks('incomplete results: stg-app-03');
  }

  await engineer.runs('update app config on web on staging');
  await senior.getsCard('update app config on prod-web-01 on prod');
  senior.presses(await senior.asks('update app config on prod-web-01 and prod-app-01 on prod', 'not run: stg-app-01'));
  await senior.sees('Confirm this run?', 'Hosts (3): stg-app-01');

  await edit({ 'environments.staging.roles': ['engineer'], 'people.senior1.roles': ['senior'] });
  expect((await senior.asks('update app config on app on prod', 'Ask a colleague')).buttons).toEqual([]);
});

test('production launches the commit that passed, or says that it ran another', async () => {
  const world = await startPromotion({ 'roles.senior.can': ['break-glass'] });
  const { awx, engineer, senior, promotes, finishes, lastLaunch, passes, events } = world;
  const template = Object.assign(awx.template('Deploy application'), { commit: A });
  await engineer.runs(STAGING);
  expect((await senior.runs(PROD)).text).not.toMatch('commits differ');
  template.commit = B;
  expect((await senior.runs(PROD)).text).toMatch(`It ran ${B}, and what passed in staging was ${A}`);
  expect((await events('outcome')).at(-1).data).toMatchObject({ scm_revision: B, passed_revisions: [A] });
  expect(lastLaunch()).not.toHaveProperty('scm_branch');

  template.ask_scm_branch_on_launch = true;
  passes(HOUR);
  await engineer.runs('deploy 1.10 to stg-app-01 on staging');
  const card = await senior.getsCard(PROD, `Commit: ${A}, which passed in staging`);
  expect((await finishes(card)).text).not.toMatch('commits differ');
  expect(lastLaunch()).toMatchObject({ scm_branch: A });

  const agent = await programIn(world);
  const check = (version) =>
    agent.call('check_request', { playbook: 'deploy-app', environment: 'prod', extra_vars: { version } });
  expect(await check('1.10')).toMatchObject({ verdict: 'allowed', commit: A });
  expect((await check('1.9')).explanations).toEqual([expect.stringContaining('not yet passed in staging')]);

  const outdated = await senior.getsCard(PROD, A);
  await engineer.runs(STAGING);
  senior.presses(outdated);
  await senior.sees('plan_changed');
  await senior.sees('The plan has changed', `Commit: ${B}`);

  await engineer.runs('deploy 1.11 to stg-app-01 on staging');
  template.commit = A;
  await engineer.runs('deploy 1.11 to staging except stg-app-01');
  await promotes('deploy 1.11 to prod', `Commit: ${A}`, `passed at another commit: ${B}`);

  // No commit of another branch or project is pinned, nor one that AWX did not give, nor one that has not passed.
  for (const [version, meanwhile] of Object.entries({
    '2.1': { scm_branch: 'try' },
    '2.2': { project: 9 },
    '2.3': { commit: '' },
  })) {
    const usual = { scm_branch: '', project: template.project, commit: A };
    Object.assign(template, meanwhile);
    passes(HOUR);
    await engineer.runs(`deploy ${version} to staging`);
    Object.assign(template, usual);
    passes(HOUR);
    expect(await promotes(`deploy ${version} to prod`)).not.toMatch('Commit');
  }
  await engineer.runs('deploy 2.4 to stg-app-01 on staging');
  await senior.asks('deploy 2.4 to prod', 'not_promoted');
  expect((await senior.getsCard('/breakglass the site is down', 'not run: stg-app-02')).text).not.toMatch('Commit');
});

test("a commit takes the place of the catalog's branch", async () => {
  const { awx, db, requests, engineer, senior, lastLaunch } = await startPromotion({
    'playbooks.deploy-app.launch': { scm_branch: 'release' },
  });
  awx.template('Deploy application').commit = A;
  await engineer.runs(STAGING);
  expect(lastLaunch()).toMatchObject({ scm_branch: 'release' });
  expect((await senior.getsCard(PROD, `Commit: ${A}`)).text).not.toMatch('scm_branch');
  await senior.asks('no');
  expect((await senior.runs(PROD)).text).toMatch('was successful');
  expect(lastLaunch()).toMatchObject({ scm_branch: A });
  const timeline = await readTimeline(db, (await requests()).at(-1).request_id);
  expect(formatTimeline(timeline)).toMatch(new RegExp(`pinned_commit +${A}`));
});

test('a playbook with no targets passes on its own hosts, and a failure on a host beside the target fails it', async () => {
  const { awx, engineer, senior, lacks, cardFrom, finishes } = await startPromotion({
    'playbooks.deploy-app.also_limit': ['localhost'],
    'environments.staging.isolated': true,
    'playbooks.restart-nginx.targets': undefined,
    'playbooks.restart-nginx.also_limit': ['lb-1'],
  });
  for (const inventory of ['Staging', 'Production']) awx.addHost(inventory, 'lb-1');
  await finishes(await cardFrom(await senior.asks('restart nginx on prod', 'not_promoted'), 'staging', 'lb-1'));
  await senior.getsCard('restart nginx on prod');

  await engineer.runs(STAGING, {
    ranOn: ['stg-app-01', 'stg-app-02', 'stg-app-03', 'localhost'],
    failedHosts: ['localhost'],
  });
  await lacks(`${FAILED}: stg-app-01, stg-app-02, stg-app-03`);
});

test('neither a commit that has failed since nor one that passed too long ago is launched', async () => {
  const { awx, engineer, lacks, cardFrom, finishes, promotes, passes } = await startPromotion();
  const template = Object.assign(awx.template('Deploy application'), { commit: A, ask_scm_branch_on_launch: true });
  await engineer.runs(STAGING);
  await engineer.runs(STAGING, { serial: 1, failedHosts: ['stg-app-01'] });
  template.commit = B;
  await finishes(await cardFrom(await lacks('stg-app-01')));
  await promotes(PROD, `Commit: ${B}`);

  passes(40 * DAY);
  await engineer.runs('deploy 1.10 to stg-app-01 on staging');
  awx.addHost('Staging', 'stg-app-04', 'appservers');
  await engineer.runs('deploy 1.10 to stg-app-02 and stg-app-03 on staging');
  await lacks('not run: stg-app-04');
});

test('a run whose events were not all seen, or that did nothing, completes no promotion', async () => {
  const { awx, engineer, lacks, passes } = await startPromotion();
  const job = await engineer.launches(STAGING);
  const read = awx.intercept({ path: /job_events/, status: 500, times: Infinity });
  awx.finish(job, { skippedPlays: ['Migrate the database'] });
  await read.reached;
  passes(MINUTE);
  await engineer.sees('results are incomplete');
  await lacks('stg-app-01, stg-app-02, stg-app-03');
  read.remove();

  await engineer.runs(STAGING, { ranOn: ['stg-app-01', 'stg-app-02'] });
  awx.inventory('Staging').disabled.add('stg-app-03');
  passes(HOUR);
  await engineer.runs(STAGING, { status: 'failed', ranOn: [] });
  await lacks('stg-app-01, stg-app-02');
});

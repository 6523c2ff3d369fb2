// Today's code on a database that the released commit 697ef1b wrote. write-fixture.ts shows who left what undone.
// The fixture is never rewritten: a change that fails here needs a migration, or must read the old shape.
import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { HOUR } from '../../src/lib/time.js';
import { wordsOf } from '../console/support.js';
import { connect, post } from '../mcp/programs.js';
import { interlock } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { OPS_CHAT } from '../support/rulebook.js';
import { RELEASED_CHECKPOINTS, restoreData, RULEBOOK, saved, startUpgradedWorld } from './support.js';

test('commands read the old log and the old runs as the release did', async () => {
  const settings = await restoreData();
  const run = async (...args) => {
    const { status, out } = await interlock(args, { env: settings });
    expect(status, out).toBe(0);
    return out;
  };
  const environments = parseDocument(RULEBOOK['policies/environments.yaml']);
  environments.setIn(['environments', 'staging', 'max_hosts'], 2);
  const proposed = folderWith({ ...RULEBOOK, 'policies/environments.yaml': String(environments) });

  // On PostgreSQL a command that only reads does not migrate, so an auditor may meet the release's own tables.
  expect(await run('audit', 'verify', ...RELEASED_CHECKPOINTS)).toMatch(saved.verified);
  const shown = await interlock(['audit', 'show', saved.unknown.request], { env: settings });
  expect(shown.out).toMatch(settings.DATABASE_URL ? 'Start the upgraded bot once' : saved.unknown.request);
  expect(await run('runs', 'settle', saved.unknown.request, '--as', 'failed', '--reason', 'seen in AWX')).toMatch(
    'is settled as failed',
  );

  // Only the recorded facts tell how many hosts a request had. The one that is skipped was redacted.
  const impact = JSON.parse(await run('impact', proposed, '--json'));
  expect(impact.replay).toMatchObject({ decisions: 15, changed: 6, cannot_tell: 0, skipped: 1 });
  expect(impact).toMatchObject(saved.impact);
});

test('work that was under way goes on by itself, and nothing is done twice', async () => {
  const world = await startUpgradedWorld(await restoreData());
  const { as, awx, jobOf, oldMessage, passes, telegram } = world;

  // The outbox.
  await as('igor').sees(`Job ${saved.untoldJob} was successful`, 'changed=3');
  await as('hana').sees('Scheduled for');
  await as('hana').seesEdit(oldMessage(saved.later), 'Status: scheduled');
  await as('security1').sees('cli:operator paused', 'dev is being rebuilt');

  // The inbox, whose last update Telegram also delivers again.
  telegram.redeliver(saved.unhandled);
  await as('mia').sees('Confirm this run?', 'collect-diagnostics', 'stg-web-01');

  // The log of a failed job does not prove that its other hosts finished.
  const results = `select job_id::int as job, array_agg(result order by host) as results
    from host_results join runs on runs.id = run_id group by job_id order by job_id`;
  expect(await world.db.query(results)).toEqual([
    { job: 1, results: ['done', 'done', 'done'] },
    { job: 2, results: ['done', 'done', 'done'] },
    { job: 3, results: ['unknown', 'unknown', 'failed'] },
    { job: saved.untoldJob, results: ['done', 'done', 'done'] },
  ]);

  // A running job.
  await as('senior1').asks('update packages curl on stg-db-01 on staging', 'hosts_busy', 'dana');
  awx.finish(saved.runningJob);
  await as('dana').sees(`Job ${saved.runningJob} was successful`);

  // An unknown run, a launch whose reply was lost, and the run that is queued behind that launch.
  await as('senior1').asks('restart nginx on stg-web-01 on staging', 'hosts_busy', 'carl');
  expect(awx.launches).toEqual([]);
  awx.jobs.reveal();
  await as('carl').sees('I found the job');
  awx.finish(saved.unknown.job);
  await as('carl').sees(`Job ${saved.unknown.job} was successful`);
  expect(await jobOf('kim')).toBe(saved.lostJob);
  awx.finish(saved.lostJob);
  await as('kim').sees(`Job ${saved.lostJob} was successful`);
  awx.finish(await jobOf('lev'));
  await as('lev').sees('was successful');
  await world.settled();
  expect(telegram.unread(as('mia').id)).toEqual([]);

  // A later run, and a reminder.
  passes(Date.parse(saved.stoppedAt) + 2 * HOUR - world.now());
  awx.finish(await jobOf('hana'));
  await as('hana').sees('was successful', 'restart-service');
  passes(HOUR);
  await as('hana').sees('The time that you set has come', 'restart-nginx');

  expect(await world.events('bypass')).toEqual([]);
  expect(awx.launches).toMatchObject([
    { body: { limit: 'stg-web-03' } },
    { body: { limit: 'stg-app-01', extra_vars: { service: 'worker' } } },
  ]);
  await world.stopAndVerify();
});

test('what was waiting for a person takes their answer', async () => {
  const world = await startUpgradedWorld(await restoreData());
  const { as, awx, jobOf, oldMessage } = world;

  // A card in a group, by its old button.
  const egor = as('egor', { chat: OPS_CHAT });
  egor.presses(oldMessage(saved.card));
  awx.finish(await jobOf('egor'));
  await egor.sees('was successful');
  await egor.seesEdit(oldMessage(saved.card), 'Status: successful');

  // A card in Russian, by a typed yes.
  as('fay').says('yes');
  awx.finish(await jobOf('fay'));
  await as('fay').sees('выполнено успешно');

  // An approval. The gate also finds the run in staging that promotes this one.
  as('senior2').presses(oldMessage(saved.approval));
  await as('senior1').sees('Approved by senior2');
  awx.finish(await jobOf('senior1'));
  await as('senior1').sees('was successful');

  // A question, which remembers the rest of its request.
  await as('gleb').asks('staging', 'Confirm this run?', 'collect-diagnostics', 'minutes=30');

  // The retry button under a failure.
  as('boris').presses(oldMessage(saved.failure));
  await as('boris').sees('Confirm this run?', 'Hosts (1): stg-app-03', 'version=1.11');

  expect(awx.launches).toMatchObject([
    { body: { limit: 'stg-app-01', extra_vars: { version: '1.12' } } },
    { body: { limit: 'stg-app-02' } },
    { body: { inventory: awx.inventory('Production').id, extra_vars: { version: '1.10' } } },
  ]);
  await world.stopAndVerify();
});

test('guards remember the past, and tokens, invites and sessions still work', async () => {
  const world = await startUpgradedWorld(await restoreData());
  const { as, awx, bot, jobOf, oldMessage } = world;

  await as('ann').asks('restart worker on stg-app-03 on staging', 'rate_limited');
  await as('senior2').asks('deploy 1.11 to prod', 'not_promoted');
  await as('senior2').getsCard('deploy 1.10 to prod');
  await as('boris').asks('restart nginx on dev', 'paused', 'cli:operator');
  as('platform1').says('/resume dev');
  await as('platform1').sees('cli:operator paused');
  await as('platform1').sees('lifted');
  await as('boris').getsCard('restart nginx on dev');

  const { token, request, receipt, card } = saved.program;
  const agent = await connect(bot.url, token);
  expect(await agent.call('request_run', request)).toMatchObject(receipt);
  as('jill').presses(oldMessage(card));
  awx.finish(await jobOf('jill'));
  await expect
    .poll(() => agent.call('get_run', { request_id: receipt.request_id }))
    .toMatchObject({ state: 'successful', finished: true });
  expect((await agent.asks('another', { environment: 'dev' })).reasons).toEqual(['outside_token']);

  const invited = await post(world, '/mcp/invite', { code: saved.invite });
  expect(await invited.json()).toMatchObject({ program: 'helper', person: 'ann', token: expect.any(String) });

  const readPage = async (path) => {
    const reply = await fetch(`${bot.url}/console${path}`, { headers: { cookie: saved.cookie } });
    expect(reply.status).toBe(200);
    return wordsOf(await reply.text());
  };
  expect(await readPage(`/requests/${saved.unknown.request}`)).toMatch('update nginx config on stg-web-01');
  const redacted = await readPage(`/requests/${saved.redacted}`);
  expect(redacted).toMatch('junior1');
  expect(redacted).not.toMatch('restart nginx on staging');

  await world.stopAndVerify();
});

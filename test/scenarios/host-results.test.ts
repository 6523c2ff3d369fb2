import { expect, test } from 'vitest';
import { redact } from '../../src/audit/redact/redact.js';
import { programIn } from '../mcp/programs.js';
import { startWorld } from '../support/world.js';

const REQUEST = 'restart nginx on stg-web-01 stg-web-02 stg-web-03 on staging';

test('a job that ran on fewer or other hosts than shown is partial in chat, the log and MCP', async () => {
  const world = await startWorld({ edits: { notify: { failure: [{ person: 'senior2' }] } } });
  const { as, awx, db, requests, launched } = world;
  const program = await programIn(world);
  const { request_id } = await program.asks('one', { targets: ['stg-web-01', 'stg-web-02'] });
  as('senior1').presses(await as('senior1').sees('Confirm this'));

  awx.finish(await launched(), { ranOn: ['stg-web-01', 'stg-db-01'] });

  await as('senior1').sees('was partial', 'Not reached (1): stg-web-02', 'not on the card (1): stg-db-01');
  await as('senior2').sees('only partial');
  await as('senior1').asks('/history', '\npartial · ');
  expect(await requests()).toMatchObject([{ outcome: 'partial' }]);
  expect(await db.query('select host, result, off_card from host_results order by host')).toEqual([
    { host: 'stg-db-01', result: 'done', off_card: true },
    { host: 'stg-web-01', result: 'done', off_card: false },
    { host: 'stg-web-02', result: 'not_reached', off_card: false },
  ]);
  expect(await program.call('get_run', { request_id })).toMatchObject({
    state: 'partial',
    finished: true,
    outcome: { status: 'successful', missed_hosts: ['stg-web-02'], extra_hosts: ['stg-db-01'] },
  });
});

test('the rest is named host by host, even where a host is called as a target is', async () => {
  const { as, awx, launched } = await startWorld();
  const engineer = as('engineer1');
  awx.addHost('Staging', 'db', 'databases');
  awx.addHost('Staging', 'DB', 'databases');
  const outcome = await engineer.runs('update packages curl on db on staging', { failedHosts: ['db'] });

  engineer.presses(outcome);
  await engineer.sees('Confirm this', 'Hosts (1): db\n');
  // The hosts belong to their environment, and give way to any that are named.
  await engineer.asks('same on dev', /\bdb\b/);
  engineer.presses(outcome);
  await engineer.sees('Hosts (1): db\n');
  await engineer.getsCard('same on stg-db-02', 'Hosts (1): stg-db-02\n');

  engineer.presses(outcome);
  engineer.presses(await engineer.sees('Hosts (1): db\n'));
  awx.finish(await launched(2));
  await engineer.sees('✅');
  expect(awx.launches[1].body.limit).toBe('db');

  engineer.presses(outcome);
  await engineer.sees('has run on those hosts since');
});

test('a host of the rest that has left the inventory is refused by name, never dropped', async () => {
  const { as, awx } = await startWorld();
  const outcome = await as('engineer1').runs(REQUEST, { failedHosts: ['stg-web-01', 'stg-web-02'] });
  awx.inventory('Staging').disabled.add('stg-web-02');

  as('engineer1').presses(outcome);
  as('engineer1').presses(await as('engineer1').sees('Hosts (2)'));

  await as('engineer1').sees('target_not_allowed', 'stg-web-02');
  expect(awx.launches).toHaveLength(1);
});

test('an also_limit host of another inventory is not missed, and one of this inventory is', async () => {
  const edits = { 'playbooks.restart-nginx.also_limit': ['localhost', 'dev-lb', 'stg-db-01'] };
  const { as } = await startWorld({ edits });

  expect((await as('engineer1').runs(REQUEST)).text).toMatch('✅');
  const outcome = await as('engineer1').runs(REQUEST, { ranOn: ['stg-web-01', 'stg-web-02', 'stg-web-03'] });
  expect(outcome.text).toMatch(/was partial[^]*Not reached \(1\): stg-db-01$/);
  as('engineer1').presses(outcome);
  await as('engineer1').sees('Hosts (3)');
});

test("a failure's words are logged beside the chain, and like failures are given once", async () => {
  const { as, events } = await startWorld();
  const failedHosts = ['stg-web-01', 'stg-web-03'];

  const outcome = await as('engineer1').runs(REQUEST, { failedHosts, message: 'port 80 is taken' });

  expect(outcome.text).toMatch('Failed (2): stg-web-01, stg-web-03 · Restart nginx · port 80 is taken');
  expect(outcome.text.match(/port 80 is taken/g)).toHaveLength(1);
  const [{ data, text }] = await events('outcome');
  expect(data).toMatchObject({ done_hosts: ['stg-web-02'], failed_hosts: failedHosts });
  expect(JSON.stringify(data)).not.toMatch('port 80');
  expect(JSON.parse(text).failures).toEqual([
    { task: 'Restart nginx', message: 'port 80 is taken', hosts: failedHosts },
  ]);
});

test('a skipped play is named, makes the run partial and warns the next card, unless the catalog expects it', async () => {
  const { as, edit, requests } = await startWorld();
  const engineer = as('engineer1');
  const ending = { skippedPlays: ['Drain the balancer'] };

  expect((await engineer.runs(REQUEST, ending)).text).toMatch(
    /was partial[^]*skipped: Drain the balancer\n.*also_limit/,
  );
  await engineer.getsCard(REQUEST, 'Its last run skipped these plays: Drain the balancer');
  await engineer.asks('no');

  await edit({ 'playbooks.restart-nginx.skips_plays': true });
  expect((await engineer.runs(REQUEST, ending)).text).toMatch(/✅[^]*as the catalog expects: Drain the balancer/);
  expect((await requests()).map(({ outcome }) => outcome)).toEqual(['partial', expect.any(String), 'successful']);
});

test("a traceback gives an error its cause, and a dry run's skipped task is named", async () => {
  const engineer = (await startWorld()).as('engineer1');

  const traceback = 'Traceback (most recent call last):\n  File "jobs.py", line 1\nRuntimeError: no such image';
  expect((await engineer.runs(REQUEST, { traceback })).text).toMatch(/error in AWX itself[^]*no such image/);

  const { text } = await engineer.runs(`dry run ${REQUEST}`, { skippedTasks: ['Reload nginx'] });
  expect(text).toMatch(/skipped these tasks.*\n• Reload nginx/);
  expect(text).not.toMatch('nothing to change');
});

test('a job that waits in AWX says why, and touched nothing if it is cancelled there', async () => {
  const { as, awx, db } = await startWorld();
  const engineer = as('engineer1');
  const blocker = awx.launchAs('admin', 'Restart nginx');
  const job = await engineer.launches(REQUEST);

  await expect.poll(async () => (await engineer.asks('/status')).text).toMatch(`waiting for job-${blocker} to finish`);
  awx.finish(job, { status: 'canceled' });

  expect((await engineer.sees('was cancelled', 'no host was touched')).text).not.toMatch(/may have|waiting for/);
  expect(await db.query('select distinct result from host_results')).toEqual([{ result: 'not_reached' }]);
});

test("redaction erases a skipped play's name from the cards that warn of it", async () => {
  const { as, bot, db, requests } = await startWorld();
  await as('engineer1').runs(REQUEST, { skippedPlays: ['Log in with zebrafish'] });
  await as('engineer1').getsCard(REQUEST, 'zebrafish');

  await redact(bot.store, (await requests())[0].request_id, 'cli:test', 'a password');

  expect(await db.query(`select id from runs where doc::text like '%zebrafish%'`)).toEqual([]);
  await as('senior1').getsCard(REQUEST, '[erased]');
});

// What a template itself holds: shown where it shapes the run, and never chained.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redact } from '../../src/audit/redact/redact.js';
import { replay } from '../../src/authoring/impact/replay.js';
import { connectAwx } from '../../src/awx/client.js';
import { digest } from '../../src/lib/digest.js';
import { MINUTE } from '../../src/lib/time.js';
import { signedIn } from '../console/support.js';
import { everythingStored, programIn } from '../mcp/programs.js';
import { requestIdOf, startGuardedWorld } from '../support/guards.js';
import { exampleRulebook, ROOT } from '../support/rulebook.js';

const [DEPLOY, NGINX] = ['Deploy application', 'Restart nginx'];
const FIND_CHAINED = /```sql\n([^`]*ownVars[^`]*)```/.exec(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8'))[1];
const optional = (variable, type, given, more = {}) => ({ variable, type, required: false, default: given, ...more });

/** The plain hash, which anybody who guesses the template's secrets can work out. */
async function plainFingerprint({ awx }, name) {
  return (await connectAwx({ url: awx.url, token: 'token', apiPrefix: '/api/v2/' }).template(name)).fingerprint;
}

test("a template's values that are only compared are written nowhere, and neither is a plain hash of them", async () => {
  const world = await startGuardedWorld({ 'playbooks.deploy-app.fixed_vars': { db_url: 'replica' } });
  const { as, awx, db, refused, passes } = world;
  const [senior, template] = [as('senior1'), awx.template(DEPLOY)];
  template.extra_vars = 'db_url: postgres://app:hunter-one@db/app\nversion: hunter-two\nother: hunter-three';
  template.limit = 'hunter-four';
  template.survey.push(optional('dsn', 'multiplechoice', '', { choices: ['hunter-five'] }));
  const fingerprint = await plainFingerprint(world, DEPLOY);

  const card = await senior.getsCard('deploy 1.10 to staging', 'other (variable), value not shown');
  const [{ doc }] = await db.query('select doc from runs');
  const unsalted = digest({ ...doc.plan, template: { ...doc.plan.template, fingerprint } });
  await world.restart();
  awx.finish(await world.confirms(senior, card));
  await senior.sees('was successful');
  template.ask_variables_on_launch = false;
  passes(MINUTE);
  await refused(senior, 'deploy 1.10 to staging', 'template_mismatch', 'db_url');

  const written = await world.everythingWritten();
  expect(doc.salt).toHaveLength(32);
  expect(['hunter', fingerprint, unsalted, doc.salt].filter((secret) => written.includes(secret))).toEqual([]);
  expect(await db.query(FIND_CHAINED)).toEqual([]);
});

test('the salt of a waiting run is in no notice, receipt or event', async () => {
  const world = await startGuardedWorld({ 'environments.staging.approvals': 1, 'roles.senior.can': ['approve'] });
  await world.db.query('create table notices_seen (notice jsonb)');
  await world.db.query(`create function keep_notice() returns trigger language plpgsql
    as $$ begin insert into notices_seen values (new.notice); return new; end $$`);
  await world.db.query('create trigger keep before insert on outbox for each row execute function keep_notice()');
  await (await programIn(world, { person: 'engineer1' })).asks('key');
  world.as('engineer1').presses(await world.as('engineer1').sees('Confirm this run'));
  await world.as('senior1').sees('Approve this run');
  await world.settled();

  const [{ doc }] = await world.db.query('select doc from runs');
  const written = await world.everythingWritten();
  await world.db.query('drop function keep_notice cascade');
  await world.db.query('drop table notices_seen');
  expect(written.split(doc.salt)).toHaveLength(2);
});

test('the gate notices a change to a value that the card does not show, and to an empty default', async () => {
  const { as, awx, confirms } = await startGuardedWorld();
  const [senior, template] = [as('senior1'), awx.template(DEPLOY)];
  template.extra_vars = 'phrase: one';
  template.survey.push(optional('note', 'text', undefined));
  let card = await senior.getsCard('deploy 1.10 to staging');

  for (const change of [() => (template.extra_vars = 'phrase: two'), () => (template.survey[2].default = '')]) {
    change();
    senior.presses(card);
    await senior.sees('plan_changed');
    card = await senior.sees('The plan has changed');
  }
  expect(card.text).toContain('note="" (survey default)');
  await confirms(senior, card);
});

test('a card names exactly the variables that the job gets, and the settings that stay in force', async () => {
  const { as, awx, confirms, events, everythingWritten, passes } = await startGuardedWorld({
    'playbooks.deploy-app.vars.run_migrations': undefined,
    'playbooks.deploy-app.launch': { skip_tags: 'slow' },
  });
  const [senior, template] = [as('senior1'), awx.template(DEPLOY)];
  Object.assign(template, { job_tags: 'app', skip_tags: 'own', scm_branch: 'next', start_at_task: 'Copy', limit: 'x' });
  template.extra_vars = 'force: yes\npin: 48151623\nsize: 1\nzone: a\nversion: old';
  template.survey.push(
    optional('run_migrations', 'multiplechoice', 'true', { choices: 'true\nfalse' }),
    optional('zone', 'text', 'b'),
    optional('parts', 'multiselect', ['a'], { choices: ['a', 'b'] }),
    optional('db_password', 'text', 'plain hunter'),
    optional('url', 'text', 'postgres://app:hunter@db/app'),
    optional('phrase', 'password', 'hunter'),
    optional('interlock_requester', 'text', 'nobody'),
    // AWX applies none of these defaults.
    optional('size', 'integer', 99, { max: 10 }),
    optional('lines', 'multiselect', 'a\nb', { choices: ['a', 'b'] }),
    optional('level', 'multiplechoice', '1', { choices: [1, 2] }),
    optional('why', 'text', '', { min: 1 }),
  );

  const card = await senior.getsCard('deploy 1.10 to staging');
  expect(/Set by the template:\n(.*)\nCheck mode/s.exec(card.text)[1].split('\n')).toEqual([
    '• job_tags=app',
    '• start_at_task=Copy',
    '• scm_branch=next',
    '• run_migrations=true (survey default)',
    '• zone=b (survey default)',
    '• parts=["a"] (survey default)',
    '• db_password=[masked] (survey default)',
    '• url=postgres://app:[masked]@db/app (survey default)',
    '• phrase (survey default), value not shown',
    '• force=true (variable)',
    '• pin (variable), value not shown',
    '• size (variable), value not shown',
  ]);
  const { extra_vars } = awx.jobs.get(await confirms(senior, card)).settings;
  expect(Object.keys(extra_vars).filter((name) => !card.text.includes(`• ${name}`))).toEqual(['interlock_requester']);
  expect((await events('decision'))[0].text).toMatch(/^setting job_tags="app"\n[^]*\nsurvey run_migrations="true"\n/);
  expect(await everythingWritten()).not.toMatch(/hunter|48151623/);

  awx.template(NGINX).extra_vars = 'since: 2027-01-01';
  passes(MINUTE);
  await senior.getsCard('restart nginx on dev', '* (variable), value not shown');
});

test.each(['request', 'event'])('approvers, programs and the console see it, until its %s is redacted', async (by) => {
  const world = await startGuardedWorld({ 'environments.staging.approvals': 1, 'roles.senior.can': ['approve'] });
  Object.assign(world.awx.template(NGINX), { survey_enabled: true, survey: [optional('note', 'text', 'quince')] });
  const [agent, reviewer] = [await programIn(world, { person: 'engineer1' }), await signedIn(world)];
  const plan = { from_template: [{ from: 'survey', name: 'note', value: 'quince' }] };

  expect(await agent.asks('key')).toMatchObject(plan);
  const card = await world.as('engineer1').sees('note=quince');
  world.as('engineer1').presses(card);
  await world.as('senior1').sees('Approve this run', 'note=quince');
  const id = requestIdOf(card);
  expect(await agent.call('get_run', { request_id: id })).toMatchObject(plan);
  expect(await reviewer.read(`/requests/${id}`)).toMatch(/Set by the template survey note=\S*quince/);

  await world.settled();
  const target = by === 'request' ? id : String((await world.events('decision'))[0].seq);
  await redact(world.bot.store, target, 'cli:root', 'private');
  expect(await everythingStored(world)).not.toContain('quince');
  expect(await agent.asks('key')).toMatchObject({ request_id: id });
});

test('choices are sent as AWX stores them', async () => {
  const { as, awx, lastLaunch } = await startGuardedWorld();
  const senior = as('senior1');
  const [version, migrations] = awx.template(DEPLOY).survey;
  Object.assign(version, { type: 'multiplechoice', choices: [1.1, 2.5, '1.10'] });
  Object.assign(migrations, { choices: [true, false] });
  Object.assign(awx.template('Collect diagnostics').survey[0], { type: 'multiselect', choices: [15, 30] });

  for (const [text, sent] of [
    ['deploy 2.5 to staging', { version: 2.5, run_migrations: false }],
    ['deploy 1.10 to staging run_migrations=true', { version: '1.10', run_migrations: true }],
    ['collect diagnostics on web on dev', { minutes: [15] }],
  ]) {
    expect((await senior.runs(text)).text).toContain('was successful');
    expect(lastLaunch().extra_vars).toEqual(sent);
  }
  const asText = await fetch(`${awx.url}/api/v2/job_templates/${awx.template(DEPLOY).id}/launch/`, {
    method: 'POST',
    headers: { authorization: 'Bearer token', 'content-type': 'application/json' },
    body: JSON.stringify({ extra_vars: { version: '1.10', run_migrations: 'true' } }),
  });
  expect((await asText.json()).variables_needed_to_start).toEqual([expect.stringContaining('one of [True, False]')]);
});

test("impact replays what the logged values answer, and says so where the template's own would be needed", async () => {
  const fixed = 'playbooks.restart-nginx.fixed_vars';
  const edits = { [fixed]: { batch: 5, zone: 'a' }, 'playbooks.restart-nginx.launch': { job_tags: 'web' } };
  const { as, awx, db, rulebook } = await startGuardedWorld(edits);
  Object.assign(awx.template(NGINX), {
    ...{ ask_variables_on_launch: false, ask_tags_on_launch: false, ask_skip_tags_on_launch: false },
    ...{ extra_vars: 'batch: 5', job_tags: 'web', skip_tags: 'slow', survey_enabled: true },
    survey: [optional('zone', 'multiplechoice', '', { choices: ['a', 'b'] })],
  });
  await as('senior1').getsCard('restart nginx on dev');
  await as('senior1').getsCard('deploy 1.10 to dev');
  const under = async (more) => (await replay(db, rulebook, exampleRulebook({ ...edits, ...more }), 0)).changes;

  const before = { verdict: 'allowed' };
  for (const more of [
    { [fixed]: { batch: 6, zone: 'a' } },
    { [fixed]: { batch: 5, zone: 'b' } },
    { 'playbooks.restart-nginx.launch': { job_tags: 'web', skip_tags: 'slow' } },
  ])
    expect(await under(more)).toMatchObject([{ before, after: { verdict: 'cannot_tell', gaps: ['template'] } }]);
  expect(await under({ 'playbooks.restart-nginx.launch': { job_tags: 'db' } })).toMatchObject([
    { before, after: { verdict: 'denied', reasons: ['template_mismatch'] } },
  ]);
  expect(await under({ 'playbooks.deploy-app.vars.run_migrations.default': true })).toMatchObject([
    { before, after: { verdict: 'allowed' }, plan_differs: ['vars'] },
  ]);
});

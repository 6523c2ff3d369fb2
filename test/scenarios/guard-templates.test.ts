import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { startGuardedWorld } from '../support/guards.js';

const DEPLOY = 'Deploy application';
const botHolds = (role) => ({ access: new Map(role ? [['bot', role]] : []) });

test('each way in which AWX would not run the plan as shown is refused, at the gate and at the card', async () => {
  const { as, awx, refused, stoppedAtGate, passes } = await startGuardedWorld({
    'playbooks.deploy-app.launch': { job_tags: 'app', skip_tags: 'slow', scm_branch: 'release' },
  });
  const senior = as('senior1');
  const [template, inventory] = [awx.template(DEPLOY), awx.inventory('Staging')];
  const { survey } = template;
  const setting = (things, key, thing) => (fields) => {
    const before = things.get(key);
    things.set(key, { ...thing, ...fields });
    return () => (before ? things.set(key, before) : things.delete(key));
  };
  const [onTemplate, onInventory] = [
    setting(awx.templates, DEPLOY, template),
    setting(awx.inventories, 'Staging', inventory),
  ];

  for (const [change, fields, words] of [
    [onTemplate, botHolds(), 'no such template'],
    [setting(awx.templates, 'twin', template), { id: 99, organization: 'Other' }, 'Several templates'],
    [onTemplate, { workflow: true }, 'It is a workflow'],
    [onTemplate, botHolds('read'), 'may not start it'],
    [onTemplate, { job_slice_count: 3 }, 'Set Job Slicing to 1'],
    [onTemplate, { passwordsNeeded: ['ssh_password'] }, 'asks for a password'],
    [onInventory, botHolds(), 'no inventory Staging'],
    [setting(awx.inventories, 'twin', inventory), { id: 99, organization: 'Other' }, 'Several inventories'],
    [onInventory, botHolds('read'), 'may not use the inventory'],
    [onTemplate, { ask_inventory_on_launch: false }, 'would ignore inventory'],
    [onTemplate, { ask_limit_on_launch: false }, 'would ignore limit'],
    [onTemplate, { ask_job_type_on_launch: false, job_type: 'check' }, 'would ignore job_type'],
    [onTemplate, { ask_tags_on_launch: false }, 'would ignore job_tags'],
    [onTemplate, { ask_skip_tags_on_launch: false }, 'would ignore skip_tags'],
    [onTemplate, { ask_scm_branch_on_launch: false }, 'would ignore scm_branch'],
    [onTemplate, { survey_enabled: false }, 'would ignore the variable version'],
    [
      onTemplate,
      { survey: [...survey, { variable: 'zone', type: 'text', required: true, default: 'a' }] },
      'requires zone',
    ],
    [onTemplate, { survey: [{ ...survey[0], type: 'float' }, survey[1]] }, 'refuses this value of version'],
  ]) {
    const card = await senior.getsCard('deploy 1.10 to staging');
    const undo = change(fields);
    await stoppedAtGate(senior, card, 'template_mismatch', words);
    passes(MINUTE);
    await refused(senior, 'deploy 1.10 to staging', 'template_mismatch', DEPLOY, words, 'platform team');
    undo();
  }
});

test("a template that prompts for nothing is used when its own values are the plan's, and never for a dry run", async () => {
  const { as, awx, refused } = await startGuardedWorld();
  const senior = as('senior1');
  Object.assign(awx.template(DEPLOY), {
    ask_inventory_on_launch: false,
    ask_limit_on_launch: false,
    ask_job_type_on_launch: false,
    survey_enabled: false,
    limit: 'dev-app-01',
    extra_vars: 'version: "1.10"\nrun_migrations: false',
  });

  expect((await senior.runs('deploy 1.10 to dev-app-01 on dev')).text).toContain('was successful');
  await refused(senior, 'deploy 1.11 to dev-app-01 on dev', 'template_mismatch', 'variable version');
  await refused(senior, 'dry run deploy 1.10 to dev-app-01 on dev', 'template_mismatch', 'ignore job_type');
});

test('a plan that changed after its card is shown afresh, and only a new yes launches it', async () => {
  const { as, awx, edit, launched, lastLaunch, rowOf } = await startGuardedWorld();
  const senior = as('senior1');
  const template = awx.template(DEPLOY);
  const first = await senior.getsCard('deploy 1.10 to staging');
  let card = first;

  for (const change of [
    () => awx.addHost('Staging', 'stg-app-50', 'appservers'),
    () => awx.inventory('Staging').disabled.add('stg-app-01'),
    () => (template.playbook = 'wipe.yml'),
    () => (template.project = 9),
    () => (template.id = 77),
    () => (template.credentials = [7]),
    () => (template.extra_vars = 'force: true'),
    () => template.survey.push({ variable: 'zone', type: 'text', required: false, default: 'b' }),
    () => edit({ 'playbooks.deploy-app.vars.run_migrations.default': true }),
  ]) {
    await change();
    senior.presses(card);
    await senior.sees('plan_changed', 'Read the new card');
    card = await senior.sees('The plan has changed', 'stg-app-50');
  }
  expect(await rowOf(card)).toMatchObject({ confirmed_at: null, outcome: 'awaiting_confirmation' });
  senior.presses(first);
  await senior.sees('was used');
  expect(awx.launches).toEqual([]);

  template.description = 'An edit that changes nothing about the run';
  senior.presses(card);
  await launched();
  expect(lastLaunch().limit).toMatch(/^stg-app-02,.*,stg-app-50$/);
  expect(lastLaunch().extra_vars).toEqual({ version: '1.10', run_migrations: 'true' });
});

test('what the catalog fixes is shown and sent, by environment, and the requester cannot set it', async () => {
  const { as, awx, confirms, events, lastLaunch, refused, rowOf } = await startGuardedWorld({
    'targets.web.group': { dev: 'web_dev', staging: 'web_stg', prod: 'web_live' },
    'playbooks.restart-nginx.fixed_vars': { batch: 10, drain: true },
    'playbooks.restart-nginx.launch': { job_tags: 'reload' },
    'playbooks.restart-nginx.also_limit': ['localhost'],
    'playbooks.restart-nginx.overrides': { prod: { fixed_vars: { batch: 2 } }, staging: { roles: ['senior'] } },
  });
  const senior = as('senior1');

  await refused(senior, 'restart nginx on prod batch=50', 'unknown_var');
  await refused(as('engineer1'), 'restart nginx on staging', 'playbook_not_allowed');
  await senior.getsCard('restart nginx on staging', 'batch=10', 'stg-web-22');
  const shown = ['batch=2', 'drain=true', 'job_tags=reload', 'Also runs on: localhost'];
  const card = await senior.getsCard('restart nginx on prod-web-01 on prod', ...shown);
  awx.finish(await confirms(senior, card));
  await senior.sees('was successful');

  const { request_id } = await rowOf(card);
  expect(lastLaunch()).toEqual({
    inventory: awx.inventory('Production').id,
    job_type: 'run',
    limit: 'prod-web-01,localhost',
    job_tags: 'reload',
    extra_vars: { batch: 2, drain: true, interlock_requester: 'senior1', interlock_request_id: request_id },
  });
  expect((await events('outcome'))[0].data.scm_revision).toMatch(/^[\da-f]{40}$/);
});

test("a playbook with its own rate limit, or with none, is counted apart from its environment's", async () => {
  const { as, refused } = await startGuardedWorld({
    'environments.prod.rate_limit': '1/hour',
    'playbooks.restart-nginx.overrides': { prod: { rate_limit: '2/hour' } },
    'playbooks.collect-diagnostics.overrides': { prod: { rate_limit: 'none' } },
  });
  const senior = as('senior1');

  await senior.runs('restart nginx on prod');
  await senior.runs('collect diagnostics on web on prod');
  await senior.runs('deploy 1.10 to prod');
  await refused(senior, 'update nginx config on prod', 'rate_limited', '1 run in');
  await senior.runs('restart nginx on prod');
  await refused(senior, 'restart nginx on prod', 'rate_limited', '2 runs in');
  await senior.getsCard('collect diagnostics on web on prod');
});

test("hosts and values go in the survey's own spelling, and attribution only where it is accepted", async () => {
  const { as, awx, lastLaunch } = await startGuardedWorld({});
  const senior = as('senior1');

  await senior.runs('vacuum on stg-db-02 stg-db-01 on staging');
  expect(lastLaunch().extra_vars).toEqual({ target_hosts: 'stg-db-01,stg-db-02' });
  expect(lastLaunch()).not.toHaveProperty('limit');

  const { survey } = awx.template(DEPLOY);
  Object.assign(survey[1], { choices: 'Yes\nNo', default: 'Yes' });
  survey.push({ variable: 'interlock_requester', type: 'text', required: true, min: 0, max: 100 });
  await senior.runs('deploy 1.10 to staging');
  expect(lastLaunch().extra_vars).toEqual({ version: '1.10', run_migrations: 'No', interlock_requester: 'senior1' });

  await senior.runs('update packages curl sudo on web on dev');
  expect(lastLaunch().extra_vars).toEqual({ packages: ['curl', 'sudo'] });
  await senior.runs('collect diagnostics on web on dev');
  expect(lastLaunch().extra_vars).toEqual({ minutes: 15 });
});

test('a limit of localhost alone is refused unless the inventory lists it, since Ansible would fail the job', async () => {
  const { as, awx, refused, lastLaunch } = await startGuardedWorld({
    'playbooks.purge-cdn': { template: 'Purge', environments: ['dev'], roles: ['senior'], also_limit: ['localhost'] },
  });

  await refused(as('senior1'), 'purge-cdn on dev', 'template_mismatch', 'lists none of its also_limit hosts');

  awx.addHost('Development', 'localhost');
  expect((await as('senior1').runs('purge-cdn on dev')).text).toMatch('✅');
  expect(lastLaunch().limit).toBe('localhost');
});

test('an exception for a host that also_limit would put back is refused', async () => {
  const { as, refused } = await startGuardedWorld({ 'playbooks.restart-nginx.also_limit': ['dev-web-01'] });

  await refused(as('senior1'), 'restart nginx on dev except dev-web-01', 'target_not_allowed', 'cannot be left out');
  await as('senior1').getsCard('restart nginx on dev except dev-web-02', 'Hosts (21)');
});

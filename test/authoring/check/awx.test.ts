import { expect, test } from 'vitest';
import { checkAgainstAwx } from '../../../src/authoring/check/awx.js';
import { connected } from '../../awx/support.js';
import { exampleRulebook } from '../../support/rulebook.js';

const NGINX = 'Restart nginx';
const DEPLOY = 'Deploy application';
const set = (name, fields) => (sandbox) => Object.assign(sandbox.template(name), fields);

/** The sandbox fits the example; the rulebook that is checked may differ from it. */
async function found(severity, change, edits = {}) {
  const { awx, sandbox } = await connected();
  change(sandbox);
  const findings = await checkAgainstAwx(exampleRulebook(edits), awx);
  expect(sandbox.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  return findings.filter((each) => each.severity === severity).map(({ subject, message }) => `${subject}: ${message}`);
}

test.each([
  [{}],
  [
    {
      'playbooks.restart-nginx.fixed_vars': { serial: 1, drain: { wait: true } },
      'playbooks.restart-nginx.launch': { job_tags: 'a', skip_tags: 'b', scm_branch: 'c' },
      'playbooks.restart-nginx.also_limit': ['localhost'],
      'playbooks.update-nginx-config.template': DEPLOY,
      'playbooks.update-packages.vars': { names: { type: 'list', pattern: '\\w+' }, ratio: { type: 'float', min: 0 } },
      'playbooks.vacuum-db.template': 'Vacuum',
      'targets.db.group': { dev: 'pg', staging: 'pg_stage', prod: 'pg_live' },
      'environments.staging.inventory': 'Production',
      'environments.staging.group': 'staging',
      'environments.prod.group': 'live',
    },
  ],
])('the sandbox agrees with the rulebook that it was made from: %#', async (edits) => {
  const { awx, rulebook } = await connected({ edits });
  expect((await checkAgainstAwx(rulebook, awx)).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test.each([
  [(sandbox) => sandbox.templates.delete(NGINX), /^restart-nginx in dev, staging, prod .*no such template/],
  [set(NGINX, { workflow: true }), /workflow/],
  [set(NGINX, { job_slice_count: 3 }), /Job Slicing/],
  [set(NGINX, { ask_limit_on_launch: false }), /"Prompt on launch" for Limit/],
  [set(NGINX, { ask_inventory_on_launch: false }), /^restart-nginx in staging, prod .*for Inventory/],
  [(sandbox) => sandbox.template(NGINX).access.set('bot', 'read'), /Execute/],
  [(sandbox) => sandbox.inventories.delete('Staging'), /^environment staging: .*no inventory Staging/],
  [(sandbox) => sandbox.inventory('Staging').groups.delete('databases'), /no group "databases" in .*"Staging"/],
  [(sandbox) => (sandbox.inventory('Staging').groups.get('databases').hosts = []), /no enabled host/],
  [(sandbox) => sandbox.addHost('Staging', 'db[1]', 'databases'), /as a pattern.*"db\[1\]"/],
  [(sandbox) => sandbox.template(DEPLOY).survey.pop(), /ignore the variable run_migrations/],
  [
    (sandbox) => sandbox.template(DEPLOY).survey.push({ variable: 'why', type: 'text', required: true }),
    /requires why/,
  ],
  [(sandbox) => (sandbox.template('Restart service').survey[0].choices = 'worker'), /refuses "scheduler", "filebeat"/],
  [(sandbox) => (sandbox.template('Collect diagnostics').survey[0].max = 60), /refuses "240"/],
  [(sandbox) => (sandbox.template(DEPLOY).survey[0].type = 'password'), /takes a secret/],
  [set('Restart service', { survey_enabled: false, extra_vars: 'service: worker' }), /ignore the variable service/],
])('finds one error, once, and names the setting: %#', async (change, expected) => {
  expect(await found('error', change)).toEqual([expect.stringMatching(expected)]);
});

test('finds a missing Use wherever the inventory is named in a launch', async () => {
  const errors = await found('error', (sandbox) => sandbox.inventory('Production').access.set('bot', 'read'));
  expect(errors).toEqual(Array(7).fill(expect.stringMatching(/in prod .*Give the bot Use/)));
});

test("finds a survey's default that the card would not show", async () => {
  const edits = { 'playbooks.deploy-app.vars.run_migrations.default': undefined };
  expect(await found('error', () => {}, edits)).toEqual([expect.stringContaining('default for "run_migrations"')]);
});

test('only warns of a draft, and of what stops only some requests', async () => {
  const edits = { 'playbooks.restart-nginx.roles': [], 'environments.prod.max_hosts': 10 };
  const change = (sandbox) => {
    sandbox.templates.delete(NGINX);
    sandbox.template('Vacuum (staging)').survey[0].max = 30;
    Object.assign(sandbox.template(DEPLOY).survey[0], { type: 'multiplechoice', choices: ['1.0'] });
  };
  expect(await found('error', change, edits)).toEqual([]);
  const warnings = (await found('warning', change, edits)).join('\n');
  for (const part of ['no such template', 'max_hosts: 10', 'dry run', '30 characters', 'takes less']) {
    expect(warnings).toContain(part);
  }
});

import assert from 'node:assert/strict';
import { once as event } from 'node:events';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { readHead } from '../src/audit/chain.js';
import { connectAwx } from '../src/awx/client.js';
import { embeddedFolder } from '../src/cli/wiring/store.js';
import { openEmbedded } from '../src/store/drivers/embedded.js';
import { using } from './audit-log.js';
import { seedAudit } from './audit-seed.js';
import { printed } from './features-site.js';
import { writeFiles } from './generate.js';
import { scratchDatabase, timed } from './stage.js';

/** The commands that need no database. */
export async function fileCommands({ size, dir, messages, person, awx, run, start }, { repeated, record }) {
  const command = (name, ...how) => repeated(name, () => run(...how));
  const cases = messages.map((say) => ({ as: person, say, expect: { outcome: 'plan' } }));
  const exported = await connectAwx({
    url: awx.url,
    token: 'benchmark-token',
    apiPrefix: '/api/v2/',
  }).exportTemplates();
  writeFiles(dir, { 'cases.yaml': stringify({ tests: cases }), 'export.json': JSON.stringify(exported) });

  let folders = 0;
  await repeated('init', () => run(['init', `new${folders++}`], /wrote playbook-catalog/));
  await command('check', ['check'], new RegExp(`valid: ${size.playbooks} playbooks`));
  await command('check --matrix', ['check', '--matrix'], /restart-nginx-0/);
  await command('check --awx', ['check', '--awx'], /AWX agrees/);

  // Beside the starter rulebook, in which none of these templates has an entry yet.
  for (const [name, source] of Object.entries({ 'import FILE': 'export.json', 'import --awx': '--awx' })) {
    await repeated(name, async () => {
      const drafts = await run(['import', source], /template:/, { env: { INTERLOCK_DIR: 'new0' } });
      assert.equal(drafts.match(/^ +template:/gm).length, size.playbooks);
    });
  }
  await repeated(`eval, ${cases.length} cases`, async () => {
    const { total, misses } = JSON.parse(await run(['eval', 'cases.yaml', '--json'], /total/));
    assert.deepEqual([total.cases, misses], [cases.length, []]);
  });
  await repeated(`explain, ${messages.length} lines`, async () => {
    const lines = await run(['explain', '--as', person, '--json'], /plan/, { input: messages.join('\n') });
    assert.equal(lines.match(/"outcome":"plan"/g).length, messages.length);
  });
  await record('demo, to its first card', async () => {
    const demo = start(['demo', '--as', person]);
    const ended = event(demo, 'close');
    demo.stdin.end(`${messages[0]}\n`);
    return timed(() => printed(demo, /\[\/1 .*(Confirm|Подтвердить)/)).finally(() => ended);
  });
}

export async function auditCommands({ size, db, awx, run }, { repeated, once }) {
  const command = (name, args, ...how) => repeated(`audit ${name}`, () => run(['audit', ...args], ...how));
  const { seq: events } = await readHead(db);
  const [{ request_id: id }] = await db.query(
    `select request_id from audit_requests where outcome = 'successful' and text is not null order by requested_at limit 1`,
  );

  await command('list', ['list'], /person\d/);
  await command('list --text', ['list', '--text', 'nginx', '--person', 'person1'], /nginx/);
  await command('show', ['show', id], /successful/);
  await command('cases', ['cases'], /say:/);
  await command('findings', ['findings'], /What to do/);
  const tenth = String(Math.floor(events * 0.9));
  await command('export, the last tenth', ['export', '--after', tenth], /"kind":"outcome"/);
  await command('verify', ['verify'], /is intact/);
  await once('audit redact', () => run(['audit', 'redact', id, '--reason', 'benchmark'], /Erased \d/));

  // Each of these jobs is a finding, and findings make the exit code 1.
  for (const name of awx.templates.keys()) awx.launchAs('someone', name, {});
  await repeated('audit reconcile, a job for each playbook', async () => {
    const found = await run(['audit', 'reconcile'], /Compared/, { exit: 1 });
    assert.equal(found.match(/^bypass/gm).length, size.playbooks);
  });
}

export async function databaseCommands(site, { repeated, once, record }) {
  const { person, run } = site;
  const command = (name, ...how) => repeated(name, () => run(...how));
  await command('doctor', ['doctor'], /No check failed/);
  await command(
    'impact --since 30d',
    ['impact', 'proposed', '--since', '30d', '--json'],
    /"decisions":[1-9]\d*,"changed":[1-9]/,
  );
  await command('runs list', ['runs', 'list'], new RegExp(person));
  await command('console', ['console', '--as', person], /sign-in\?token=/, { env: { HTTP_PORT: '8080' } });
  await once('token create', () => run(['token', 'create', 'spare', '--for', person], /^ilk_/));
  await command('token list', ['token', 'list'], /spare/);
  await once('token revoke', () => run(['token', 'revoke', 'spare'], /Revoked spare/));
  await once('pause', () => run(['pause'], /Paused/));
  await once('resume', () => run(['resume'], /Lifted/));
  await once('reload', () => run(['reload'], /now in force/, { env: { INTERLOCK_DIR: 'proposed' } }));
  await record('db copy, a 500th of the log', () => copying(site));
}

/** The embedded database is for small logs, and too slow to fill with a large one. */
async function copying({ server, size, dir, run }) {
  const dataDir = join(dir, 'embedded');
  await using(await openEmbedded(embeddedFolder(dataDir)), async (db) => {
    await db.migrate();
    await seedAudit(db, { requests: Math.ceil(size.requests / 500), size });
  });
  const target = await scratchDatabase(server);
  const env = { DATABASE_URL: target.url, INTERLOCK_DATA_DIR: dataDir };
  return timed(() => run(['db', 'copy'], /chain is intact/, { env })).finally(target.drop);
}

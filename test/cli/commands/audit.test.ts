import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import * as embedded from '../../../src/store/drivers/embedded.js';
import { openPostgres } from '../../../src/store/drivers/postgres.js';
import { asOwner, cutAfter, logRequest, signedLog } from '../../audit/support.js';
import { interlock } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { scratchFolder } from '../../support/folder.js';
import { ROOT } from '../../support/rulebook.js';
import { startWorld } from '../../support/world.js';

function commandLine(db, environment) {
  // The embedded database takes one user, so there the commands borrow the test's.
  vi.spyOn(embedded, 'openEmbedded').mockResolvedValue({ ...db, close() {} });
  return async (line, more = {}) => {
    const env = { DATABASE_URL: db.url ?? '', ...environment, ...more };
    mkdirSync(join(env.INTERLOCK_DATA_DIR, 'database'), { recursive: true });
    writeFileSync(join(env.INTERLOCK_DATA_DIR, 'database/PG_VERSION'), '');
    const { stdout, stderr, status } = await interlock(['audit', ...line.split(' ')], { env });
    return { out: stdout, err: stderr, code: status };
  };
}

test('list and show print what people typed as inert text', async () => {
  const { db, store, dataDir } = await signedLog();
  const audit = commandLine(db, { INTERLOCK_DATA_DIR: dataDir });
  const text = 'evil\u001b[2J\u009b\u202e\nline';
  const id = await logRequest(store, text, { job_id: 4711, outcome: 'failed' });

  for (const line of ['list', `show ${id}`, 'show 4711']) {
    const { out } = await audit(line);
    expect(out).toContain(id);
    expect(out).toContain('evil[2J line');
  }
  const rows = (await audit('list --json')).out
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows).toHaveLength(5);
  expect(rows[0]).toMatchObject({
    request_id: id,
    text,
    job_id: 4711,
    chat: 102,
    reasons: [],
    requested_at: expect.stringMatching(/Z$/),
  });
  expect(JSON.parse((await audit('list --json --limit 1')).out)).toEqual(rows[0]);
  expect((await audit('list --limit 1')).err).toContain(`--before ${id}`);
  expect(await audit('list --person nobody')).toMatchObject({ out: 'No request matches.\n', code: 0 });
  expect(await audit('list --since soon')).toMatchObject({ err: expect.stringContaining('--since must be'), code: 2 });
  expect(await audit('show 1')).toMatchObject({ code: 1 });
});

test('verify, redact and record-restore tell the operator where things stand', async () => {
  const { db, dataDir, ids } = await signedLog();
  const audit = commandLine(db, { INTERLOCK_DATA_DIR: dataDir });
  const says = (code, pattern) => ({ code, out: expect.stringMatching(pattern) });
  expect(await audit('verify')).toMatchObject(says(0, /intact: 12 events.*0 events after it/s));
  expect(await audit('verify', { INTERLOCK_DATA_DIR: scratchFolder() })).toMatchObject(says(0, /no checkpoints/));
  expect(await audit(`verify --checkpoints ${scratchFolder()}`)).toMatchObject(says(1, /no checkpoints/));
  expect(await audit(`verify --public-key ${join(ROOT, 'package.json')}`)).toMatchObject({ code: 2 });

  await cutAfter(db, 9);
  expect(await audit('verify')).toMatchObject(says(1, /NOT intact. Event 10: the tail is cut.*record-restore/s));
  expect(await audit('record-restore --reason disk')).toMatchObject(says(0, /1 lost checkpoint\./));
  expect(await audit(`redact ${ids[0]} --reason secret`)).toMatchObject(says(0, /#1 message, #2 reading/));
  expect((await audit(`show ${ids[0]}`)).out).toContain('its text was erased');
  expect(await audit('verify')).toMatchObject(
    says(0, /11 events.*0 events after it.*erased 2 texts.*Event 10: a restore.*disk/s),
  );

  const unwritable = scratchFolder();
  writeFileSync(join(unwritable, 'checkpoints'), '');
  expect(await audit('redact 4 --reason secret', { INTERLOCK_DATA_DIR: unwritable })).toMatchObject({
    code: 0,
    err: expect.stringContaining('no checkpoint was written'),
  });
  await asOwner(db, `update audit_events set actor = 'x' where seq = 3`);
  expect(await audit('verify')).toMatchObject(says(1, /Event 3: its hash/));
});

test('reconcile fails on a bypass, and cases turns requests into a file for eval', async () => {
  const world = await startWorld();
  const audit = commandLine(world.db, world.environment);
  await world.as('engineer1').runs('restart nginx on staging');
  expect(await audit('reconcile')).toMatchObject({ code: 0, out: expect.stringMatching(/1 job of .*0 findings/) });
  const job = world.awx.launchAs('admin', 'Restart nginx');
  expect(await audit('reconcile --since 1h')).toMatchObject({
    code: 1,
    out: expect.stringMatching(`bypass: job ${job} .* admin`),
  });
  expect(parse((await audit('cases --verdict allowed')).out).tests).toMatchObject([
    { as: 'engineer1', say: 'restart nginx on staging', expect: { outcome: 'plan', playbook: 'restart-nginx' } },
  ]);

  if (!POSTGRES_URL) return;
  await world.db.query(readFileSync(join(ROOT, 'deploy/audit-reader.sql'), 'utf8'));
  const DATABASE_URL = `${world.db.url}?options=${encodeURIComponent('-c role=interlock_audit_reader')}`;
  const reader = openPostgres(DATABASE_URL);
  expect(await reader.query('select current_user::text as who').finally(() => reader.close())).toEqual([
    { who: 'interlock_audit_reader' },
  ]);
  const [{ job_id }] = await world.requests();
  for (const line of [
    'list --text nginx',
    'list --json --host stg-web-01',
    `show ${job_id}`,
    'export',
    'verify',
    'cases',
  ])
    expect(await audit(line, { DATABASE_URL }), line).toMatchObject({
      code: 0,
      out: expect.stringMatching(/nginx|intact/),
    });
  expect(await audit('findings', { DATABASE_URL })).toMatchObject({ code: 0 });
  expect((await audit('reconcile', { DATABASE_URL })).out).toContain('1 finding');
});

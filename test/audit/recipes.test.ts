import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redact } from '../../src/audit/redact/redact.js';
import { verifyAudit } from '../../src/audit/verify/verify.js';
import { EVENT_DATA } from '../../src/domain/audit/event.js';
import { Store } from '../../src/store/store.js';
import { ROOT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';
import { asOwner } from './support.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const RECIPES = [...read('docs/audit-sql.md').matchAll(/```sql\n(.*?)```/gs)].map(([, sql]) => sql);

test('the ten recipes answer their questions about real runs, under the read-only role', async () => {
  const freeze = { from: '2020-01-01T00:00Z', until: '2099-01-01T00:00Z', reason: 'release' };
  const world = await startWorld({
    edits: {
      'environments.staging.approvals': 1,
      'environments.prod.freezes': [freeze],
      'roles.senior.can': ['approve', 'break-glass'],
    },
  });
  const { db, as, awx } = world;
  const [engineer, senior] = [as('engineer1'), as('senior1')];
  senior.says('restart nginx on prod');
  await senior.sees('frozen');
  senior.says('/breakglass the site is down');
  senior.presses(await senior.sees('the site is down'));
  const job = await world.launched();
  awx.finish(job, { status: 'failed' });
  await senior.sees(String(job));
  engineer.presses(await engineer.getsCard('restart nginx on staging'));
  senior.presses(await senior.sees('engineer1'));
  await world.launched(2);
  as(999).says('hello');
  await as(999).sees('unknown_user');
  await world.settled();
  await world.bot.stop();
  await redact(new Store(db), (await world.requests()).at(-1).request_id, 'cli:root', 'private');
  expect((await verifyAudit(db, { dataDir: world.environment.INTERLOCK_DATA_DIR })).problem).toBeUndefined();

  for (const statement of read('deploy/audit-reader.sql').split(/(?<=\$\$;)\n/)) await db.query(statement);
  const asReader = (sql) =>
    db.transaction(
      async (session) => (await session.query('set local role interlock_audit_reader'), session.query(sql)),
    );
  const answers = [];
  for (const recipe of RECIPES) answers.push(await asReader(recipe));
  expect(answers).toMatchObject([
    [{ person: 'senior1', playbook: 'restart-nginx', outcome: 'failed' }],
    [{ person: 'senior1', playbook: 'restart-nginx' }],
    [
      { reason: 'frozen', who: 'senior1', times: 1 },
      { reason: 'unknown_user', who: 'telegram:999' },
    ],
    [{ telegram_id: '999', times: 1 }],
    [{ actor: 'senior1', guards_passed: ['frozen'], reason: 'the site is down' }],
    [{ requester: 'engineer1', approver: 'senior1', times: 1 }],
    [{ playbook: 'restart-nginx', environment: 'prod', runs: 1, failed: 1 }],
    [{ kind: 'redaction' }, { kind: 'rulebook' }],
    [],
    [],
  ]);
  for (const sql of [
    `select audit_append('[{"kind": "yes", "actor": "x", "data": {}}]')`,
    'update audit_texts set text = null, salt = null',
    'update audit_requests set person = null',
    'table inbox',
  ])
    await expect(asReader(sql)).rejects.toThrow('permission denied');

  const [yes] = await world.events('yes');
  await asOwner(
    db,
    `update audit_texts set text = 'other' where seq = 2`,
    'update audit_texts set text = null, salt = null where seq = 3',
    `update audit_events set actor = 'x' where seq = 4`,
    `delete from audit_events where seq = ${yes.seq}`,
  );
  expect(await asReader(RECIPES[8])).toMatchObject([{ request_id: yes.request_id }]);
  expect((await asReader(RECIPES[9])).map(({ seq }) => Number(seq))).toEqual([2, 3, 4, yes.seq + 1]);
});

test('docs/audit.md describes every kind of event', () => {
  const kinds = Object.keys(EVENT_DATA);
  const described = read('docs/audit.md')
    .match(/^\|[^|]+/gm)
    .join('');
  expect(kinds.length).toBeGreaterThan(30);
  expect(kinds.filter((kind) => !described.includes(`\`${kind}\``))).toEqual([]);
});

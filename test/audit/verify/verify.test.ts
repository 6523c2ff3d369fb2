import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seedAudit } from '../../../bench/audit-seed.js';
import { writeCheckpoint } from '../../../src/audit/checkpoints/writer.js';
import { readChainState, recordRestore, verifyAudit } from '../../../src/audit/verify/verify.js';
import { Store } from '../../../src/store/store.js';
import { freshDatabase, POSTGRES_URL } from '../../support/database.js';
import { scratchFolder } from '../../support/folder.js';
import { asOwner, checkpointFiles, cutAfter, hashAnew, logRequest, signedLog } from '../support.js';

const problem = (seq, why) => ({ intact: false, problem: { seq, why: expect.stringContaining(why) } });

test('a sound log verifies, says what no checkpoint covers, and refuses to be changed', async () => {
  const { db, store, dataDir, verify } = await signedLog();
  await logRequest(store, 'one more');
  expect(await verify()).toMatchObject({ intact: true, events: 15, checkpoints: 4, afterCheckpoint: 3 });
  expect(await verify({ dataDir: scratchFolder() })).toMatchObject({
    intact: true,
    checkpoints: 0,
    afterCheckpoint: 15,
  });
  expect(await readChainState(db, dataDir)).toMatchObject({
    matches: true,
    head: { seq: 15 },
    checkpoint: { seq: 12 },
  });

  const tables = ['audit_events', 'audit_texts', 'audit_requests'];
  for (const statement of [
    `update audit_events set actor = 'x'`,
    `update audit_texts set text = 'x'`,
    ...tables.flatMap((table) => [`delete from ${table}`, `truncate ${table}`]),
  ])
    await expect(db.query(statement)).rejects.toThrow('append-only');
});

test("each change by the database's owner is named by its first bad event", async () => {
  const { db, verify } = await signedLog();
  const tables = ['audit_events', 'audit_texts', 'audit_requests'];
  for (const table of tables) await db.query(`create table kept_${table} as table ${table}`);
  const edit = (change) => [`update audit_events set ${change} where seq = 6`, 6, 'hash does not fit'];
  const row = (change, column) => [`update audit_requests set ${change} where text_seq = 4`, 5, `chain in ${column}`];

  for (const [statement, seq, why] of [
    edit(`actor = 'senior1'`),
    edit(`kind = 'yes'`),
    edit(`at = at + interval '1 microsecond'`),
    edit(`request_id = null`),
    edit(`data = data || '{"verdict": "denied"}'`),
    edit(`hash = repeat('a', 64)`),
    ['delete from audit_events where seq = 6', 6, 'missing'],
    ['delete from audit_events where seq = 1', 1, 'missing'],
    [
      `insert into audit_events select 0, at, kind, null, actor, data, hash from audit_events where seq = 3`,
      1,
      'put before',
    ],
    [
      `update audit_events e set (kind, data, hash) = (select kind, data, hash from kept_audit_events where seq = 11 - e.seq) where seq in (5, 6)`,
      5,
      'moved',
    ],
    ['delete from audit_events where seq > 10', 11, 'tail is cut'],
    ['truncate audit_events, audit_texts, audit_requests', 1, 'tail is cut'],
    [`update audit_texts set text = 'deploy 1.11' where seq = 7`, 7, 'text was changed'],
    [`update audit_texts set salt = salt || 'deploy ', text = '1.10' where seq = 7`, 7, 'text was changed'],
    ['delete from audit_texts where seq = 7', 7, 'text was removed'],
    ['update audit_texts set text = null, salt = null where seq = 7', 7, 'no redaction'],
    [`insert into audit_texts values (6, 'salt', 'planted')`, 6, 'text was added'],
    [`insert into audit_texts values (99, 'salt', 'planted')`, 13, 'not in the log'],
    row(`person = 'senior1'`, 'person'),
    row(`hosts = '{web-02}'`, 'hosts'),
    row(`text = 'harmless'`, 'text'),
    row(`intent = null`, 'intent'),
    row(`job_id = 5`, 'job_id'),
    row(`extra_vars = '{}'`, 'extra_vars'),
    row(`requested_at = requested_at - interval '1 day'`, 'requested_at'),
    ['delete from audit_requests where text_seq = 4', 5, 'is missing'],
    [
      `insert into audit_requests select (jsonb_populate_record(r, '{"request_id": "planted"}')).* from audit_requests r limit 1`,
      13,
      'request planted',
    ],
  ]) {
    await asOwner(db, statement);
    expect(await verify(), statement).toMatchObject(problem(seq, why));
    await asOwner(
      db,
      ...tables.flatMap((table) => [`delete from ${table}`, `insert into ${table} table kept_${table}`]),
    );
  }
  expect(await verify()).toMatchObject({ intact: true });
});

test('a chain hashed anew is found, even after it has been signed again', async () => {
  const { db, dataDir, verify } = await signedLog();
  await asOwner(db, `update audit_events set actor = 'senior1' where seq = 8`);
  await hashAnew(db);
  await writeCheckpoint(db, dataDir);
  expect(await verify()).toMatchObject(problem(7, 'from event 7 to event 9'));
  expect(await readChainState(db, dataDir)).toMatchObject({ matches: false });
});

test("a checkpoint must be genuine, and an auditor's own copies stand in for the folder's", async () => {
  const { db, dataDir, verify } = await signedLog();
  const lines = checkpointFiles(dataDir).map((file) => readFileSync(file, 'utf8').trim());
  const other = scratchFolder();
  const copies = {
    checkpoints: join(other, 'copies.txt'),
    publicKey: join(dataDir, 'checkpoint-key.pub'),
    dataDir: other,
  };
  const withCopies = (text) => (writeFileSync(copies.checkpoints, text), verify(copies));

  expect(await withCopies(`\ufeff${lines.join('\r\n\r\n')}`)).toMatchObject({ intact: true, checkpoints: 4 });
  expect(await withCopies(`${lines.join('\n')}\n${lines[0].slice(0, 99)}`)).toMatchObject({
    intact: true,
    checkpoints: 4,
  });
  expect(await withCopies(`hello\n`)).toMatchObject(problem(1, 'not a checkpoint'));
  const backdated = lines.map((line) => line.replace(/(-1 6 \w+) \d{4}/, '$1 2001'));
  expect(await withCopies(backdated.join('\n'))).toMatchObject(problem(6, 'bad signature'));

  expect(await verify({ checkpoints: dataDir })).toMatchObject({ intact: true, checkpoints: 4 });

  await writeCheckpoint(db, other);
  appendFileSync(join(dataDir, 'checkpoints', 'foreign.txt'), readFileSync(checkpointFiles(other)[0]));
  expect(await verify()).toMatchObject(problem(12, 'another key'));
  rmSync(copies.publicKey);
  expect((await verify()).problem.why).toContain('no public key');
});

describe('a restore', () => {
  test('is a cut tail until it is recorded, and then excuses only what it lost', async () => {
    const { db, store, dataDir, verify } = await signedLog();
    const record = () => recordRestore(store, 'cli:root', 'disk failure', { dataDir });
    await expect(record()).rejects.toThrow('no restore to record');
    await cutAfter(db, 6);
    expect(await verify()).toMatchObject({ ...problem(7, 'tail is cut'), mayBeRestore: true });

    await logRequest(store, 'the bot is back before the operator');
    await writeCheckpoint(db, dataDir);
    expect(await verify()).toMatchObject(problem(7, 'cut and then continued'));
    expect(await record()).toBe(2);
    expect(await verify()).toMatchObject({
      intact: true,
      restores: [{ seq: 10, actor: 'cli:root', reason: 'disk failure' }],
    });
    expect(await readChainState(db, dataDir)).toMatchObject({ matches: true });

    await logRequest(store, 'later');
    await writeCheckpoint(db, dataDir);
    await cutAfter(db, 10);
    expect(await verify()).toMatchObject(problem(11, 'tail is cut'));
  });

  test('cannot be recorded without the key, moved, or made to cover an edit', async () => {
    const { db, store, dataDir, verify } = await signedLog();
    await cutAfter(db, 6);
    const stolen = { checkpoints: join(dataDir, 'checkpoints'), publicKey: join(dataDir, 'checkpoint-key.pub') };
    await recordRestore(store, 'cli:owner', 'forged', { ...stolen, dataDir: scratchFolder() });
    expect(await verify()).toMatchObject(problem(7, 'no known checkpoint key'));

    await cutAfter(db, 6);
    await recordRestore(store, 'cli:root', 'real', { dataDir });
    const [{ data }] = await db.query(`select data - 'text_hash' as data from audit_events where kind = 'restore'`);
    await cutAfter(db, 6);
    await store.commit({
      events: [
        { kind: 'pause', actor: 'x', data: {} },
        { kind: 'restore', actor: 'x', data },
      ],
    });
    expect(await verify()).toMatchObject(problem(8, 'no known checkpoint key'));

    await cutAfter(db, 6);
    await asOwner(db, `update audit_events set actor = 'x' where seq = 2`);
    await expect(recordRestore(store, 'cli:root', 'cover', { dataDir })).rejects.toThrow('Event 2');
  });
});

test('a request is checked whole, however far apart its events are', async () => {
  const db = await freshDatabase();
  const [store, dataDir] = [new Store(db), scratchFolder()];
  const requestId = await logRequest(store, 'restart nginx tomorrow');
  await seedAudit(db, { requests: 300, seed: 7 });
  await store.commit({
    events: [{ kind: 'launched', requestId, actor: 'interlock', data: { job_id: 9, person: 'x' } }],
  });
  expect(await verifyAudit(db, { dataDir })).toMatchObject({ intact: true });
  await db.query('update audit_requests set job_id = null where request_id = $1', [requestId]);
  expect(await verifyAudit(db, { dataDir })).toMatchObject(problem(2, 'job_id'));
});

test.runIf(POSTGRES_URL)('verify holds while others write, sign and update requests', async () => {
  const { db, store, dataDir, ids, verify } = await signedLog();
  let done = false;
  const writing = (async () => {
    for (let job_id = 1; !done; job_id++) {
      await logRequest(store, 'busy');
      await store.commit({ events: [{ kind: 'launched', requestId: ids[0], actor: 'interlock', data: { job_id } }] });
      await writeCheckpoint(db, dataDir);
    }
  })();
  const results = [];
  while (results.length < 15 || results.at(-1).events < 60) results.push(await verify());
  done = true;
  await writing;
  expect(results.filter(({ intact }) => !intact)).toEqual([]);
});

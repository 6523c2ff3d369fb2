import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { keepCheckpoints, writeCheckpoint } from '../../../src/audit/checkpoints/writer.js';
import { readChainState, verifyAudit } from '../../../src/audit/verify/verify.js';
import { HOUR, SECOND } from '../../../src/lib/time.js';
import { storeRulebook } from '../../../src/store/rulebooks.js';
import { Store } from '../../../src/store/store.js';
import { freshDatabase } from '../../support/database.js';
import { scratchFolder } from '../../support/folder.js';
import { exampleFiles } from '../../support/rulebook.js';
import { checkpointFiles, cutAfter, logRequest, quiet, signedLog } from '../support.js';

async function keeping({ everyMs = 5, edits = {} } = {}) {
  const db = await freshDatabase();
  await storeRulebook(db, 1, 'hash', exampleFiles(edits));
  const [store, dataDir, errors, halt] = [new Store(db), scratchFolder(), [], new AbortController()];
  const clock = { now: Date.now() };
  const context = { store, dataDir, now: () => clock.now, log: { ...quiet, error: (...told) => errors.push(told) } };
  let ended;
  await new Promise((started) => {
    ended = store.lead(halt.signal, (term) => (started(), keepCheckpoints(context, term, everyMs)));
  });
  const stop = () => (halt.abort(), ended);
  onTestFinished(stop);
  async function logAndSign() {
    clock.now += SECOND;
    await logRequest(store, 'restart nginx');
    await expect.poll(async () => (await readChainState(db, dataDir)).afterCheckpoint).toBe(0);
  }
  return { db, store, dataDir, errors, clock, stop, logAndSign };
}

test('writers that start together share one key, which only its owner can read', async () => {
  const db = await freshDatabase();
  const dataDir = join(scratchFolder(), 'new');
  await logRequest(new Store(db), 'restart nginx');
  await Promise.all(Array.from({ length: 8 }, () => writeCheckpoint(db, dataDir)));
  expect(statSync(join(dataDir, 'checkpoint-key.pem')).mode & 0o777).toBe(0o600);
  expect(new Set(readFileSync(join(dataDir, 'checkpoint-key.pub'), 'utf8').match(/^MC.*/gm)).size).toBe(1);
  expect(await verifyAudit(db, { dataDir })).toMatchObject({ intact: true, checkpoints: 8 });
});

test('the head is signed at shutdown', async () => {
  const { db, store, dataDir, stop } = await keeping({ everyMs: HOUR });
  await logRequest(store, 'restart nginx');
  await stop();
  expect(await verifyAudit(db, { dataDir })).toMatchObject({ intact: true, events: 3, afterCheckpoint: 0 });
});

test('an edit to any line of a file is found', async () => {
  const { db, dataDir, stop, logAndSign } = await keeping();
  for (let round = 0; round < 3; round++) await logAndSign();
  await stop();
  const [file] = checkpointFiles(dataDir);
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  expect(lines.length).toBeGreaterThanOrEqual(3);
  for (const line of lines) {
    writeFileSync(file, lines.join('\n').replace(line, line.slice(0, -8) + '00000000'));
    expect((await verifyAudit(db, { dataDir })).problem.why).toContain('bad signature');
  }
});

test('a tail cut under a running bot stays visible, however much is signed afterwards', async () => {
  const { db, dataDir, errors, logAndSign } = await keeping();
  for (let round = 0; round < 2; round++) await logAndSign();
  await cutAfter(db, 3);
  for (let round = 0; round < 6; round++) await logAndSign();
  expect(errors).toHaveLength(1);
  expect(await readChainState(db, dataDir)).toMatchObject({ matches: false });
  expect(await verifyAudit(db, { dataDir })).toMatchObject({ intact: false, problem: { seq: 4 } });
});

test('a checkpoint of the new tail does not vouch for it', async () => {
  const { db, store, dataDir, verify } = await signedLog();
  await cutAfter(db, 9);
  await store.commit({ events: [{ kind: 'resume', actor: 'security1', data: {} }] });
  await keepCheckpoints({ store, dataDir, now: () => Date.now() + SECOND, log: quiet }, AbortSignal.abort());
  await logRequest(store, 'restart nginx');

  expect(await verify()).toMatchObject({ intact: false, problem: { seq: 10 } });
});

test('a routed checkpoint is posted at most hourly, and only after activity', async () => {
  const { db, dataDir, clock, stop, logAndSign } = await keeping({
    edits: { 'notify.checkpoint': [{ person: 'security1' }] },
  });
  const posted = async () =>
    (await db.query(`select notice->'alert'->>'line' as line from outbox`)).map(({ line }) => line);
  await logAndSign();
  expect(await posted()).toEqual([]);
  clock.now += HOUR;
  await expect.poll(posted).toEqual([(await readChainState(db, dataDir)).checkpoint.line]);
  for (let round = 0; round < 2; round++) await logAndSign();
  expect(await posted()).toHaveLength(1);
  clock.now += HOUR;
  await expect.poll(posted).toHaveLength(2);
  clock.now += HOUR;
  await expect.poll(async () => (await readChainState(db, dataDir)).matches).toBe(true);
  await stop();
  expect(await posted()).toHaveLength(2);
});

import { expect, test } from 'vitest';
import { redact } from '../../../src/audit/redact/redact.js';
import { verifyAudit } from '../../../src/audit/verify/verify.js';
import { startWorld } from '../../support/world.js';
import { signedLog, tablesHolding } from '../support.js';

const SECRET = 'tangerine';
const FROZEN = { from: '2020-01-01T00:00Z', until: '2099-01-01T00:00Z', reason: 'release' };

async function expectErased(world, target, holders) {
  const { db, environment } = world;
  expect(await tablesHolding(db, SECRET)).toEqual(expect.arrayContaining(holders));
  await redact(world.bot.store, target, 'cli:root', 'a password');
  expect(await tablesHolding(db, SECRET)).toEqual([]);
  expect((await verifyAudit(db, { dataDir: environment.INTERLOCK_DATA_DIR })).problem).toBeUndefined();
}

test('a question that still waits to be sent loses the words, and is sent', async () => {
  const world = await startWorld();
  await world.as('senior1').getsCard('restart nginx on staging');
  const mend = world.telegram.intercept('sendMessage', () => {
    throw new Error('the connection drops');
  });
  world.as('engineer1').says(`restart nginx on staging ${SECRET}`);
  await expect.poll(world.requests).toHaveLength(2);
  const [other, { request_id }] = await world.requests();

  await expectErased(world, request_id, ['audit_requests', 'audit_texts', 'conversations', 'outbox']);
  expect(await world.requests()).toMatchObject([other, { text: null, intent: null, verdict: 'asked' }]);
  expect(await world.events('redaction')).toMatchObject([{ request_id, actor: 'cli:root', text: 'a password' }]);
  // The notice that is being tried again is in the bot's memory.
  await world.restart();
  mend();
  await world.as('engineer1').sees('[erased]');
  await expect(redact(world.bot.store, request_id, 'cli:root', 'again')).rejects.toThrow('nothing to erase');
});

test('a value goes from the follow-up that carried it over', async () => {
  const world = await startWorld();
  const senior = world.as('senior1');
  senior.says(`restart nginx on staging colour=${SECRET}`);
  await senior.sees('unknown_var');
  senior.says('same on prod');
  await senior.sees('unknown_var');
  await world.settled();
  await expectErased(world, String((await world.requests())[0].text_seq), ['audit_requests', 'conversations']);
  expect((await world.requests()).map(({ text }) => text)).toEqual([null, 'same on prod']);
});

test('a break-glass reason goes from its run, which still ends', async () => {
  const world = await startWorld({
    edits: { 'environments.prod.freezes': [FROZEN], 'roles.senior.can': ['break-glass'] },
  });
  const senior = world.as('senior1');
  senior.says('restart nginx on prod');
  await senior.sees('frozen');
  senior.says(`/breakglass the site is down, log in with ${SECRET}`);
  senior.presses(await senior.sees(SECRET));
  const job = await world.launched();
  await world.settled();

  await expectErased(world, String((await world.events('override'))[0].seq), ['audit_texts', 'runs']);
  world.awx.finish(job);
  await senior.sees(String(job));
  expect(await tablesHolding(world.db, SECRET)).toEqual([]);
});

test('a message that has not been read yet is erased in the inbox, and cannot be handled as it was', async () => {
  const { db, store, verify } = await signedLog();
  const item = {
    sender: 102,
    place: { chat: 102, group: false },
    body: { kind: 'message', id: 1, sentAt: 0, text: SECRET },
    receivedAt: 0,
  };
  await store.receive([{ key: '1', item, event: { kind: 'message', actor: 'engineer1', data: {}, text: SECRET } }]);
  const [{ id }] = await db.query('select id::int from inbox');

  await redact(store, '13', 'cli:root', 'a password');
  expect(await tablesHolding(db, SECRET)).toEqual([]);
  await expect(store.commit({ handled: [{ id, sender: 102 }] })).rejects.toThrow('already handled');
  expect(await db.query(`select item->>'flaw' as flaw from inbox`)).toEqual([{ flaw: 'secret_masked' }]);
  expect(await verify()).toMatchObject({ intact: true, erasedTexts: 1 });
  await expect(redact(store, '999', 'cli:root', 'typo')).rejects.toThrow('No request has that id');
});

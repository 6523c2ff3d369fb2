import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { openEmbedded } from '../../src/store/drivers/embedded.js';
import { isConflict } from '../../src/store/errors.js';
import { findNextUpdate } from '../../src/store/inbox.js';
import { Store } from '../../src/store/store.js';
import { blankEmbedded, freshDatabase } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';

const event = (text) => ({ kind: 'message', actor: 'engineer1', data: {}, text });
const place = { chat: 102, group: false };
const item = (text) => ({ sender: 102, place, body: { kind: 'message', id: 1, sentAt: 0, text }, receivedAt: 0 });
const entry = (key, text) => ({ key, item: item(text), event: event(text) });
const texts = async (db) => (await db.query('select text from audit_texts order by seq')).map((row) => row.text);

test('an update is stored and logged once, however often it arrives', async () => {
  const store = new Store(await freshDatabase());
  await store.receive([entry('1:1', 'one'), entry('1:1', 'one'), entry('1:2', 'two')]);
  await store.receive([entry('1:2', 'two'), entry('1:3', 'three')]);

  expect(await texts(store.db)).toEqual(['one', 'two', 'three']);
  expect(await findNextUpdate(store.db, 102)).toMatchObject({ item: { seq: 1, body: { text: 'one' } } });
  expect(await store.db.query(`select (item->>'seq')::int as seq from inbox order by id`)).toEqual([
    { seq: 1 },
    { seq: 2 },
    { seq: 3 },
  ]);
});

test('a conflict undoes its own change and no other', async () => {
  const store = new Store(await freshDatabase());
  await store.receive([entry('1:1', 'one')]);
  const handled = [{ id: (await findNextUpdate(store.db, 102)).id, sender: 102 }];

  const results = await Promise.allSettled([
    store.commit({ handled, events: [event('handled')] }),
    store.commit({ handled, events: [event('handled')] }),
    store.commit({ events: [event('bystander')] }),
  ]);

  expect(results.filter(({ reason }) => isConflict(reason))).toHaveLength(1);
  expect((await texts(store.db)).sort()).toEqual(['bystander', 'handled', 'one']);
});

test('JSON that could not be read back is not written, and neither is the rest of its change', async () => {
  const store = new Store(await freshDatabase());
  const notices = [{ place, language: 'en', notice: { kind: 'remark', remark: 'no such remark' } }];

  await expect(store.commit({ notices, events: [event('x')] })).rejects.toThrow('remark');

  expect(await store.db.query('select from outbox union all select from audit_events')).toEqual([]);
});

test('an alert to thousands of people is queued whole, in order', async () => {
  const store = new Store(await freshDatabase());
  const notice = { kind: 'alert', alert: { kind: 'polling_conflict' } };
  const chats = Array.from({ length: 2500 }, (_, index) => index + 1);

  await store.commit({
    notices: chats.map((chat) => ({ place: { chat, group: false }, language: 'en', unprompted: true, notice })),
  });

  expect((await store.db.query('select lane::int from outbox order by id')).map(({ lane }) => lane)).toEqual(chats);
});

test('text that jsonb refuses is stored with a replacement mark', async () => {
  const store = new Store(await freshDatabase());
  await store.commit({ events: [event('a\0b\ud83dc \\u0000 😀')] });
  expect(await texts(store.db)).toEqual(['a\ufffdb\ufffdc \\u0000 😀']);
});

describe('the embedded database', () => {
  test('syncs every commit to disk', async () => {
    const db = await openEmbedded(blankEmbedded(scratchFolder()));
    await db.migrate();
    const sync = vi.spyOn(fs, 'fsyncSync');
    for (let commit = 0; commit < 10; commit++) await new Store(db).commit({ events: [event('x')] });
    const syncs = sync.mock.calls.length;
    sync.mockRestore();
    await db.close();
    expect(syncs).toBeGreaterThanOrEqual(10);
  });

  test('refuses a second opener, and says what to do', async () => {
    const folder = blankEmbedded(scratchFolder());
    const db = await openEmbedded(folder);
    await expect(openEmbedded(folder)).rejects.toThrow(/in use by another process.*DATABASE_URL/);
    await db.close();
    await (await openEmbedded(folder)).close();
  });
});

import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { openEmbedded } from '../../src/store/drivers/embedded.js';
import { nextUpdate, storeUpdates } from '../../src/store/inbox.js';
import { isConflict, Store } from '../../src/store/store.js';
import { blankEmbedded, freshDatabase } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';

const event = (text) => ({ kind: 'message', actor: 'engineer1', data: {}, text });
const entry = (key, text) => ({ key, sender: 102, item: { body: { text } }, event: event(text) });
const texts = async (db) => (await db.query('select text from audit_texts order by seq')).map((row) => row.text);

test('an update is stored and logged once, however often it arrives', async () => {
  const store = new Store(await freshDatabase());
  await storeUpdates(store, [entry('1:1', 'one'), entry('1:1', 'one'), entry('1:2', 'two')]);
  await storeUpdates(store, [entry('1:2', 'two'), entry('1:3', 'three')]);

  expect(await texts(store.db)).toEqual(['one', 'two', 'three']);
  expect(await nextUpdate(store.db, 102)).toMatchObject({ item: { seq: 1, body: { text: 'one' } }, more: true });
});

test('a conflict undoes its own change and no other that shared the commit', async () => {
  const store = new Store(await freshDatabase());
  await storeUpdates(store, [entry('1:1', 'one')]);
  const handled = [{ id: (await nextUpdate(store.db, 102)).id, sender: 102 }];

  const [, , repeated] = await Promise.allSettled([
    store.commit({ events: [event('first')] }),
    store.commit({ handled, events: [event('handled')] }),
    store.commit({ handled, events: [event('handled again')] }),
    store.commit({ events: [event('bystander')] }),
  ]);

  expect(isConflict(repeated.reason)).toBe(true);
  expect(await texts(store.db)).toEqual(['one', 'first', 'handled', 'bystander']);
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

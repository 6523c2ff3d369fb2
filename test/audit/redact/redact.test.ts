import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { listRequests } from '../../../src/audit/query/requests.js';
import { redact } from '../../../src/audit/redact/redact.js';
import { verifyAudit } from '../../../src/audit/verify/verify.js';
import { DAY } from '../../../src/lib/time.js';
import { contentHash } from '../../../src/programs/arguments.js';
import { programIn, RESTART } from '../../mcp/programs.js';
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

const WORD = `${SECRET}7`;
const withTicket = async ({ db, now }, ticket) => (await listRequests(db, { ticket }, now())).rows;

/** Notices wait in the outbox until the test ends. */
function holdMessages({ telegram }) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const mend = telegram.intercept('sendMessage', () => held);
  onTestFinished(() => (mend(), release()));
}

test.each([
  `restart nginx on staging under ${WORD}`,
  `restart nginx on prod under ${WORD}`,
  `restart nginx under ${WORD}`,
  `restart nginx on staging under ${WORD} ticket OPS-1`,
  `restart nginx on staging on ${SECRET}-01`,
  `restart nginx on staging except ${SECRET}-01`,
  `deploy to staging version=${WORD}`,
  `/pause ${WORD}`,
])('nothing is left of "%s", even while its answer waits', async (text) => {
  const world = await startWorld({
    edits: { 'environments.prod.freezes': [FROZEN], 'roles.senior.can': ['pause', 'operate'] },
  });
  holdMessages(world);
  world.as('senior1').says(text);
  await expect.poll(() => world.db.query('select from outbox')).not.toEqual([]);
  await expectErased(world, String((await world.events('message'))[0].seq), ['audit_texts']);
});

test('a word that was taken for a ticket can be found, and goes from its run and from a repeat days later', async () => {
  const world = await startWorld();
  const senior = world.as('senior1');
  const outcome = await senior.runs(`restart nginx on staging under ${WORD}`, { failedHosts: ['stg-web-01'] });
  await world.passes(3 * DAY);
  senior.presses(outcome);
  const card = await senior.sees(WORD);
  await world.settled();
  expect(await withTicket(world, WORD)).toMatchObject([{ ticket: null }, { ticket: null }]);

  await expectErased(world, (await world.requests())[0].request_id, ['audit_texts', 'runs']);
  expect(await withTicket(world, WORD)).toEqual([]);
  senior.presses(card);
  await world.launched();
  expect(await tablesHolding(world.db, SECRET)).toEqual([]);
});

test.each([
  ['OPS-7', {}],
  ['CHG0030001', {}],
  ['change/7', { 'environments.staging.require_ticket': 'change/\\d+' }],
])('the real ticket %s stays in its column, and its card still launches', async (ticket, edits) => {
  const world = await startWorld({ edits });
  const senior = world.as('senior1');
  const card = await senior.getsCard(`restart nginx on staging under ${ticket}`);
  await world.settled();
  await redact(world.bot.store, (await world.requests())[0].request_id, 'cli:root', 'a password');
  senior.presses(card);
  await world.launched();
  expect(await withTicket(world, ticket.toLowerCase())).toMatchObject([{ ticket, text: null }]);
});

test.each([
  { playbook: SECRET },
  { environment: SECRET },
  { targets: [SECRET] },
  { extra_vars: { [SECRET]: 1 } },
  { playbook: 'deploy-app', extra_vars: { version: `${SECRET}\0` } },
  { ticket: `${SECRET} and more` },
  { ticket: SECRET },
])("nothing is left of a program's %j, and its key stays spent", async (args) => {
  const world = await startWorld();
  const agent = await programIn(world);
  const other = await agent.asks('other', { playbook: 'wipe\0' });
  holdMessages(world);
  await agent.call('check_request', { ...RESTART, ...args });
  await agent.call('check_request', { ...RESTART, playbook: 'unrelated' });
  const { request_id } = await agent.asks('k', args);

  await expectErased(world, request_id, ['audit_texts', 'audit_requests']);
  expect(await tablesHolding(world.db, contentHash({ ...RESTART, ...args }))).toEqual([]);
  expect(await tablesHolding(world.db, 'unrelated')).toEqual(['audit_texts']);
  expect(await agent.asks('other', { playbook: 'wipe\0' })).toEqual(other);
  expect((await agent.asks('k', args)).reasons).toEqual(['key_reused']);
});

test("a program's call that is erased while AWX is being read is not written again", async () => {
  const world = await startWorld();
  const agent = await programIn(world);
  const stall = world.awx.intercept({ hold: true, times: Infinity });
  const receipt = agent.asks('k', { ticket: SECRET });
  await expect.poll(() => world.events('message')).toHaveLength(1);
  await expectErased(world, String((await world.events('message'))[0].seq), ['audit_texts']);
  stall.remove();
  expect((await receipt).reasons).toEqual(['secret_in_request']);
  expect(await tablesHolding(world.db, SECRET)).toEqual([]);
});

test('the migration erases the receipt that an earlier redaction left, and no other', async () => {
  const world = await startWorld();
  const agent = await programIn(world);
  const { request_id } = await agent.asks('k', { playbook: `${SECRET}\0` });
  await agent.asks('other', { playbook: 'wipe' });
  await world.db.query('update audit_requests set intent = null where request_id = $1', [request_id]);
  const migration = readFileSync(new URL('../../../migrations/0007_erasable_tickets.sql', import.meta.url), 'utf8');
  await world.db.query(migration.split('--> statement-breakpoint').at(-1));
  expect(await tablesHolding(world.db, SECRET)).not.toContain('program_receipts');
  expect(await tablesHolding(world.db, 'wipe')).toContain('program_receipts');
});

// Puts back what the released bot left behind in ./fixture: its database and data folder, its chats, and its AWX.
import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import pg from 'pg';
import { expect, inject, onTestFinished } from 'vitest';
import { openEmbedded } from '../../src/store/drivers/embedded.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { interlock } from '../support/cli.js';
import { blankEmbedded, emptyPostgres, POSTGRES_URL } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';
import { startWorld } from '../support/world.js';

const FIXTURE = fileURLToPath(new URL('fixture', import.meta.url));
const read = (name) => readFileSync(join(FIXTURE, name), 'utf8');

/** The ids and secrets that people held when the released bot stopped, and what its commands printed. */
export const saved = JSON.parse(read('saved.json'));

export const RULEBOOK = Object.fromEntries(
  ['playbook-catalog.yaml', ...readdirSync(join(FIXTURE, 'rulebook/policies')).map((name) => `policies/${name}`)].map(
    (path) => [path, read(`rulebook/${path}`)],
  ),
);

/** An auditor's own copies, which today's code cannot have added to. */
export const RELEASED_CHECKPOINTS = [
  ...['--checkpoints', join(FIXTURE, 'data/checkpoints')],
  ...['--public-key', join(FIXTURE, 'data/checkpoint-key.pub')],
];

// Old queue rows are removed by the database's clock, which cannot be set. So they are made as young as they were.
const DUMP = `${read('database.sql')}
  update public.inbox set received_at = received_at + (now() - '${saved.stoppedAt}');
  update public.outbox set created_at = created_at + (now() - '${saved.stoppedAt}');`;

/** Starting PGlite is slow, so the dump is loaded into one folder, which each test copies. */
let loadedEmbedded;

/** Test files share this module, so the folder goes where it lasts until the whole run ends. */
async function loadEmbedded() {
  const folder = blankEmbedded(mkdtempSync(join(inject('builtPackage'), 'released-')));
  const engine = await PGlite.create(folder, { extensions: { pg_trgm } });
  await engine.exec(DUMP).finally(() => engine.close());
  return folder;
}

/** A data folder and a database as the release left them, loaded by the bare driver. Returns their settings. */
export async function restoreData() {
  const dataDir = scratchFolder();
  cpSync(join(FIXTURE, 'data'), dataDir, { recursive: true });
  if (POSTGRES_URL) {
    const url = await emptyPostgres();
    const client = new pg.Client(url);
    await client.connect();
    await client.query(DUMP).finally(() => client.end());
    return { INTERLOCK_DATA_DIR: dataDir, DATABASE_URL: url };
  }
  cpSync(await (loadedEmbedded ??= loadEmbedded()), join(dataDir, 'database'), { recursive: true });
  return { INTERLOCK_DATA_DIR: dataDir, DATABASE_URL: '' };
}

/** Today's service, started on that data at the moment when the released one stopped. */
export async function startUpgradedWorld(settings) {
  const { DATABASE_URL: url, INTERLOCK_DATA_DIR: dataDir } = settings;
  const db = url ? Object.assign(openPostgres(url), { url }) : await openEmbedded(join(dataDir, 'database'));
  let closed;
  const closeDatabase = () => (closed ??= db.close());
  onTestFinished(closeDatabase);

  async function restore({ telegram, awx }) {
    restoreAwx(awx, JSON.parse(read('awx.json')));
    await restoreChats(telegram, JSON.parse(read('telegram.json')));
  }
  const world = await startWorld({ saved: { db, files: RULEBOOK, restore }, env: settings, at: saved.stoppedAt });

  return Object.assign(world, {
    /** A message that the released bot sent. */
    oldMessage: ({ chat, id }) => world.telegram.sent.find((message) => message.chat === chat && message.id === id),
    /** Waits until the bot knows the job of this person's newest request, and returns its id. */
    async jobOf(person) {
      const jobId = async () => (await world.requests()).findLast((request) => request.person === person).job_id;
      await expect.poll(jobId).toBeTruthy();
      return jobId();
    },
    /** Stops the bot, which frees an embedded database for commands, and checks the log that it has added to. */
    async stopAndVerify() {
      await world.bot.stop();
      await closeDatabase();
      const { status, out } = await interlock(['audit', 'verify', ...RELEASED_CHECKPOINTS], { env: settings });
      expect(status, out).toBe(0);
      expect(out).toMatch(/Checked against .* signed at \S+/.exec(saved.verified)[0]);
      expect(out).toMatch(/with [1-9]\d* events after it/);
    },
  });
}

function restoreAwx(awx, { templates, inventories, jobs }) {
  for (const template of templates) Object.assign(awx.template(template.name), template);
  for (const { id, name, groups, disabled } of inventories)
    Object.assign(awx.inventory(name), { id, groups: new Map(Object.entries(groups)), disabled: new Set(disabled) });
  for (const { template, ...job } of jobs) {
    expect(awx.launchAs('bot', template, job.settings)).toBe(job.id);
    if (job.finishedAt) awx.finish(job.id, job.ending);
    Object.assign(awx.jobs.get(job.id), job);
  }
}

/** Telegram numbers messages and updates in order, so the old numbers are used up before the bot starts. */
async function restoreChats(telegram, { lastMessageIds, messages }) {
  async function callApi(method, payload) {
    const url = `${telegram.url}/bot${telegram.token}/${method}`;
    const reply = await fetch(url, { method: 'POST', body: JSON.stringify(payload) });
    expect(await reply.json()).toMatchObject({ ok: true });
  }
  const keyboardOf = (buttons) =>
    buttons.map((row) => row.map(({ label, data }) => ({ text: label, callback_data: data })));

  for (const [key, lastId] of Object.entries(lastMessageIds)) {
    const chat = Number(key);
    for (let id = 1; id <= lastId; id++) {
      const message = messages.find((old) => old.chat === chat && old.id === id);
      if (message) {
        const markup = { inline_keyboard: keyboardOf(message.buttons) };
        await callApi('sendMessage', { chat_id: chat, text: message.text, reply_markup: markup });
        await telegram.nextMessage(chat);
      } else {
        telegram.userSays(1, 'an earlier message', { chat });
      }
    }
  }
  let updateId = 0;
  while (updateId < saved.unhandled.update_id) updateId = telegram.push({}).update_id;
  await callApi('deleteWebhook', { drop_pending_updates: true });
}

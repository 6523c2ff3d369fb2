import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { runService } from '../../src/cli/commands/serve.js';
import { readSettings } from '../../src/cli/settings.js';
import { rulebookFrom } from '../../src/rulebook/load.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { freshDatabase } from './database.js';
import { startFakeModel } from './fake-model.js';
import { startFakeTelegram } from './fake-telegram.js';
import { scratchFolder } from './folder.js';
import { exampleFiles, IDS } from './rulebook.js';
import { startSandbox } from './sandbox.js';

export const AWX_TOKEN = 'awxtokenawxtokenawxtoken123456';

/** A model's answer that asks for a run. */
export function intent(playbook, environment, targets = [], vars = {}) {
  return {
    action: 'run',
    playbook_alias: playbook,
    target_scope: { environment, targets },
    extra_vars: Object.entries(vars).map(([name, value]) => ({ name, value })),
  };
}

/** Holds back the bot's messages that match. With `delivered`, the chat has them and only Telegram's reply waits. */
export function holdMessages(telegram, pattern, { delivered = false } = {}) {
  let reach, release;
  const reached = new Promise((resolve) => (reach = resolve));
  const released = new Promise((resolve) => (release = resolve));
  telegram.intercept('sendMessage', async ({ text }, proceed) => {
    if (!pattern.test(text)) return proceed();
    const sent = delivered ? await proceed() : undefined;
    reach();
    await released;
    return sent ?? proceed();
  });
  return { reached, release };
}

/**
 * The real service between a fake Bot API, a fake model and the simulated AWX, all on loopback.
 * `edits` change the example rulebook. Jobs run until the test finishes them.
 * `saved` takes up where an earlier bot stopped: it has that bot's `db` and rulebook `files`, and its `restore` puts
 * the rest back before the service starts.
 */
export async function startWorld({
  edits = {},
  withModel = false,
  modelCallMs = undefined,
  env = {},
  sandbox = {},
  at = undefined,
  saved = undefined,
} = {}) {
  const dir = scratchFolder();
  const writeRulebook = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    }
  };
  const files = saved?.files ?? exampleFiles(edits);
  writeRulebook(files);
  const rulebook = rulebookFrom(files);
  const db = saved?.db ?? (await freshDatabase());
  const [telegram, awx, model] = await Promise.all([
    startFakeTelegram(),
    startSandbox({ rulebook, port: 0, ...sandbox }),
    startFakeModel(),
  ]);

  let offset = at === undefined ? 0 : Date.parse(at) - Date.now();
  const now = () => Date.now() + offset;
  const logLines = [];
  const replicas = new Set();
  const environment = {
    TELEGRAM_BOT_TOKEN: telegram.token,
    TELEGRAM_API_ROOT: telegram.url,
    TELEGRAM_PACING: 'off',
    CONTROLLER_HOST: awx.url,
    CONTROLLER_OAUTH_TOKEN: AWX_TOKEN,
    DATABASE_URL: db.url ?? '',
    INTERLOCK_DIR: dir,
    INTERLOCK_DATA_DIR: join(dir, '.interlock'),
    HTTP_PORT: '0',
    LOG_LEVEL: 'debug',
    // Empty values keep a developer's own .env out of the tests.
    LLM_PROVIDER: '',
    LLM_MODEL: '',
    OPENAI_BASE_URL: '',
    OPENAI_API_KEY: '',
    TELEGRAM_WEBHOOK_URL: '',
    TELEGRAM_PROXY: '',
    CONTROLLER_PROXY: '',
    ...(withModel && model.env),
    ...env,
  };

  /** Starts one more process's worth of the bot. */
  async function startReplica(moreEnv = {}) {
    const stop = new AbortController();
    const own = db.url ? openPostgres(db.url, { impatient: true }) : db;
    let onReady;
    const ready = new Promise((resolve) => (onReady = resolve));
    const parts = {
      db: own,
      now,
      tickMs: 60,
      modelCallMs,
      onReady,
      logTo: { write: (line) => void logLines.push(line) },
    };
    const ended = runService(readSettings({ ...environment, ...moreEnv }), stop.signal, parts).finally(
      () => db.url && own.close(),
    );
    const replica = {
      ...(await Promise.race([ready, ended])),
      async stop() {
        replicas.delete(replica);
        stop.abort();
        await ended;
      },
    };
    replicas.add(replica);
    return replica;
  }

  onTestFinished(async () => {
    // Closed first, the outside ends whatever call a test left hanging.
    await Promise.all([awx.close(), model.close(), ...[...replicas].map((replica) => replica.stop())]);
    await telegram.close();
  });

  /** A person, or a stranger's id, in their private chat or in a group. */
  function as(who, { chat = undefined, thread = undefined } = {}) {
    const id = typeof who === 'number' ? who : (IDS[who] ?? rulebook.people.get(who).telegram);
    const speaker = {
      id,
      says: (text, more = {}) => telegram.userSays(id, text, { chat, thread, date: Math.floor(now() / 1000), ...more }),
      presses: (message, button = 0) => telegram.press(id, message, button),
      /** The chat's next message, which must hold each of these. */
      async sees(...expected) {
        const message = await telegram.nextMessage(chat ?? id);
        for (const part of expected) expect(message.text).toMatch(part);
        return message;
      },
      /** Says something, and returns the answer, which must hold each of these. */
      asks(text, ...expected) {
        speaker.says(text);
        return speaker.sees(...expected);
      },
      /** Waits until this message has been edited to hold this. */
      seesEdit: (message, expected) => expect.poll(() => message.edits.at(-1)?.text ?? '').toMatch(expected),
      /** Asks, and returns the card. */
      async getsCard(text, ...expected) {
        speaker.says(text);
        return speaker.sees(/Confirm this|Подтвердить/, ...expected);
      },
      /** Asks and confirms. Returns the job's id once the bot knows it. */
      async launches(text) {
        const before = awx.launches.length;
        speaker.presses(await speaker.getsCard(text));
        return world.launched(before + 1);
      },
      /** Takes a request through to its outcome, and returns that message. */
      async runs(text, ending = {}) {
        const job = await speaker.launches(text);
        awx.finish(job, ending);
        return speaker.sees(String(job));
      },
    };
    return speaker;
  }

  await saved?.restore({ telegram, awx });
  const world = {
    dir,
    db,
    telegram,
    awx,
    model,
    rulebook,
    environment,
    logLines,
    now,
    as,
    startReplica,
    writeRulebook,
    bot: await startReplica(),
    /** Moves the bot's clock on. */
    passes(ms) {
      offset += ms;
    },
    async restart() {
      await world.bot.stop();
      world.bot = await startReplica();
    },
    /** Edits the rulebook's files, and waits until the bot has taken them. */
    async edit(more) {
      const { version } = await world.bot.store.rulebooks.current();
      writeRulebook(exampleFiles({ ...edits, ...more }));
      await expect.poll(() => world.bot.store.rulebooks.known.version).toBe(version + 1);
    },
    /** Waits for the nth launch to be recorded, and returns its job's id. */
    async launched(count = 1) {
      await expect.poll(async () => (await world.events('launched')).length).toBeGreaterThanOrEqual(count);
      return (await world.events('launched'))[count - 1].data.job_id;
    },
    /** Waits until every update is handled, every notice sent, and no run is at the gate. */
    async settled() {
      const busy = `select (select count(*) from inbox where item is not null) + (select count(*) from outbox where pending)
        + (select count(*) from runs where state in ('queued', 'launching')) as count`;
      const idle = async () =>
        (await fetch(`${telegram.url}/bot${telegram.token}/getWebhookInfo`).then((reply) => reply.json())).result
          .pending_update_count + Number((await db.query(busy))[0].count);
      await expect.poll(idle).toBe(0);
    },
    /** Lets the bot finish all that it has begun, and counts the launch calls that AWX has had. */
    async launchCalls() {
      await world.settled();
      return awx.requests.filter(({ method, path }) => method === 'POST' && path.includes('/launch/')).length;
    },
    /** Makes the database refuse audit events of this kind, by default as a full disk would, until the returned function is called. */
    async logRefuses(kind, sqlState = '53100') {
      await db.query(`create function full_disk() returns trigger language plpgsql
        as $$ begin raise 'the disk is full' using errcode = '${sqlState}'; end $$`);
      await db.query(`create trigger full_disk before insert on audit_events
        for each row when (new.kind = '${kind}') execute function full_disk()`);
      return () => db.query('drop function full_disk cascade');
    },
    /** All that was sent to a chat or the model, logged, or stored in any table, as one text. */
    async everythingWritten() {
      const tables = await db.query(`select tablename from pg_tables where schemaname = 'public'`);
      const rows = await Promise.all(tables.map(({ tablename }) => db.query(`select t::text from ${tablename} t`)));
      return JSON.stringify([rows, logLines, telegram.sent, model.calls.map(({ body }) => body), awx.launches]);
    },
    events: (kind = undefined) =>
      db.query(
        'select e.seq::int, kind, request_id, actor, data, text from audit_events e left join audit_texts using (seq) where kind = coalesce($1, kind) order by e.seq',
        [kind ?? null],
      ),
    requests: async () =>
      (await db.query('select to_jsonb(r) as row from audit_requests r order by text_seq')).map(({ row }) => row),
  };
  return world;
}

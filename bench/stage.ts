// The built bot and the floor, each a process with its own fake Bot API, on one PostgreSQL and one simulated AWX.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { rulebookFrom } from '../src/rulebook/load.js';
import { startSandbox } from '../src/sandbox/server.js';
import { startFakeTelegram } from '../test/support/fake-telegram.js';
import { FIRST_ID, writeFiles } from './generate.js';

export const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const FLOOR = fileURLToPath(new URL('floor-bot.mjs', import.meta.url));

/** An empty database on the server, and what drops it. */
export async function scratchDatabase(server) {
  const administer = async (statement) => {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  const name = `bench_${randomBytes(6).toString('hex')}`;
  await administer(`create database ${name}`);
  return {
    url: Object.assign(new URL(server), { pathname: name }).href,
    drop: () => administer(`drop database ${name} with (force)`),
  };
}

export async function onStage(server, { files }, hostCount, play) {
  const dir = mkdtempSync(join(tmpdir(), 'interlock-bench-'));
  writeFiles(dir, files);
  const database = await scratchDatabase(server);
  const db = new pg.Pool({ connectionString: database.url, max: 1 });
  const awx = await startSandbox({ rulebook: rulebookFrom(files), port: 0, hostCount, allowSimultaneous: true });

  async function start(...command) {
    const telegram = await startFakeTelegram();
    const env = {
      ...{ TELEGRAM_BOT_TOKEN: telegram.token, TELEGRAM_API_ROOT: telegram.url, TELEGRAM_PACING: 'off' },
      ...{
        CONTROLLER_HOST: awx.url,
        CONTROLLER_OAUTH_TOKEN: 'benchmark-token',
        DATABASE_URL: database.url,
        HTTP_PORT: '0',
      },
    };
    const flags = process.env.BENCH_NODE_FLAGS?.split(' ') ?? [];
    const stdio = ['ignore', openSync(join(dir, 'log'), 'a'), 'inherit'];
    const child = spawn(process.execPath, [...flags, ...command], { cwd: dir, env, stdio });
    const side = {
      telegram,
      megabytes: () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1024,
      /** Sends a message as the nth person, and resolves with the reply. */
      ask(person, text) {
        telegram.userSays(FIRST_ID + person, text);
        return telegram.nextMessage(FIRST_ID + person);
      },
      async stop() {
        child.kill();
        await once(child, 'exit');
        await telegram.close();
      },
    };
    await side.ask(0, '/whoami');
    return side;
  }

  /** Waits out our edits and bookkeeping, so that they are never charged to the floor. */
  async function quiet() {
    while ((await db.query('select from outbox where pending limit 1')).rowCount > 0) await sleep(5);
  }

  const [ours, floor] = [await start(CLI, 'serve'), await start(FLOOR)];
  try {
    await play({ ours, floor, awx, db, quiet });
  } finally {
    await Promise.all([ours.stop(), floor.stop()]);
    await Promise.all([awx.close(), db.end()]);
    await database.drop();
    rmSync(dir, { recursive: true });
  }
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** A benchmark of refusals would mean nothing. */
export function mustBeCard(message) {
  if (!message.buttons[0]?.[0]?.data.startsWith('confirm:'))
    throw new Error(`Expected a card, and got: ${message.text}`);
  return message;
}

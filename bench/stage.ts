// What the benchmarks share to run the built program.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { rulebookFrom } from '../src/rulebook/load.js';
import { startFakeTelegram } from '../test/support/fake-telegram.js';
import { startSandbox } from '../test/support/sandbox.js';
import { writeFiles } from './generate.js';

export const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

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

/** Serves these rulebook files with the built bot, on an empty database, a fake Bot API and a simulated AWX. */
export async function withBot(server, files, hostCount, work) {
  const dir = mkdtempSync(join(tmpdir(), 'interlock-bench-'));
  writeFiles(dir, files);
  const database = await scratchDatabase(server);
  const db = new pg.Pool({ connectionString: database.url, max: 1 });
  const awx = await startSandbox({ rulebook: rulebookFrom(files), port: 0, hostCount, allowSimultaneous: true });
  const telegram = await startFakeTelegram();
  const env = botSettings(telegram, awx, database.url);
  const bot = spawn(process.execPath, [CLI, 'serve'], { cwd: dir, env, stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(bot, 'exit');
  try {
    await work({ telegram, awx, db });
  } finally {
    bot.kill();
    await exited;
    await Promise.all([telegram.close(), awx.close(), db.end()]);
    await database.drop();
    rmSync(dir, { recursive: true });
  }
}

export function botSettings(telegram, awx, databaseUrl) {
  return {
    TELEGRAM_BOT_TOKEN: telegram.token,
    TELEGRAM_API_ROOT: telegram.url,
    TELEGRAM_PACING: 'off',
    CONTROLLER_HOST: awx.url,
    CONTROLLER_OAUTH_TOKEN: 'benchmark-token',
    DATABASE_URL: databaseUrl,
    HTTP_PORT: '0',
  };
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

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, interlock } from '../support/cli.js';
import { blankEmbedded, POSTGRES_URL } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';
import { startWorld } from '../support/world.js';

// It needs no server, but is slow, so it runs with the tests that do.
test.runIf(POSTGRES_URL && process.platform === 'linux')(
  'when the embedded database cannot write, the bot exits with the cause, and the next start answers',
  async () => {
    const { as, bot, environment, telegram } = await startWorld();
    await bot.stop();
    const cwd = scratchFolder();
    blankEmbedded(join(cwd, 'database'));
    const env = { ...environment, DATABASE_URL: '', INTERLOCK_DATA_DIR: cwd };
    function serve() {
      const child = spawn(process.execPath, [...CLI, 'serve'], { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
      onTestFinished(() => void child.kill('SIGKILL'));
      const started = { child, closed: once(child, 'close'), stderr: '' };
      child.stderr.on('data', (text) => (started.stderr += text));
      return started;
    }
    const hears = (text) => expect.poll(() => JSON.stringify(telegram.sent), { timeout: 50_000 }).toContain(text);

    const first = serve();
    as('engineer1').says('/whoami');
    await hears('engineer1');
    execFileSync('prlimit', ['--pid', String(first.child.pid), '--fsize=1000']);
    as('engineer1').says('restart nginx on staging');
    expect(await first.closed).toEqual([1, null]);
    expect(first.stderr).toMatch(/embedded database .* has stopped: could not write .*File too large/);

    const second = serve();
    await hears('Confirm');
    second.child.kill('SIGTERM');
    expect(await second.closed).toEqual([0, null]);
    expect((await interlock(['audit', 'verify'], { env })).status).toBe(0);
  },
  120_000,
);

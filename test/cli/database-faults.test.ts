import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { runService } from '../../src/cli/commands/serve.js';
import { readSettings } from '../../src/cli/settings.js';
import { ROOT } from '../support/rulebook.js';

const [key, cert] = ['key', 'crt'].map((ending) => readFileSync(join(ROOT, `test/llm/tls/throwaway.${ending}`)));

/** Starts the bot on a server that does this with PostgreSQL's request for TLS. */
async function startOn(answer) {
  const server = createServer((socket) => socket.on('error', () => {}).once('data', () => answer(socket)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = new AbortController();
  onTestFinished(() => void (stop.abort(), server.close()));
  const settings = readSettings({
    TELEGRAM_BOT_TOKEN: '1:token',
    TELEGRAM_API_ROOT: 'http://127.0.0.1:1',
    CONTROLLER_HOST: 'http://127.0.0.1:1',
    CONTROLLER_OAUTH_TOKEN: 'token',
    HTTP_PORT: '0',
    DATABASE_URL: `postgres://bot@127.0.0.1:${server.address().port}/x?sslmode=verify-full`,
  });
  const lines = [];
  return { lines, stop, ended: runService(settings, stop.signal, { logTo: { write: (line) => lines.push(line) } }) };
}

test('an untrusted certificate ends the start, and is named with its remedy', async () => {
  const { ended } = await startOn((socket) => {
    socket.write('S');
    new TLSSocket(socket, { isServer: true, key, cert }).on('error', () => {});
  });
  await expect(ended).rejects.toThrow(/self.signed certificate.*sslrootcert/);
});

test('so does a server without TLS', async () => {
  const { ended } = await startOn((socket) => socket.end('N'));
  await expect(ended).rejects.toThrow(/does not support SSL.*sslmode/);
});

test('a server that hangs up is waited for', async () => {
  const { ended, lines, stop } = await startOn((socket) => socket.end());
  await expect.poll(() => lines.join()).toContain('cannot be used yet: Connection terminated');
  stop.abort();
  await ended;
});

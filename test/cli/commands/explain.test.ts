import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { ROOT } from '../../support/rulebook.js';

function run(args, input = '', env = {}) {
  return interlock(['explain', ...args], { input, env: { INTERLOCK_DIR: ROOT, ...env } });
}

test('each line of stdin gets one line, and only a usable one reaches the model', async () => {
  const heard = [];
  const server = createServer(async (request, response) => {
    heard.push(JSON.parse(await text(request)).messages.at(-1).content);
    response.writeHead(400).end('{}');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const order = 'restart nginx on dev';
  const lines = [
    `\ufeff${order}`,
    '',
    `${order} password=hunter2hunter2`,
    `${order}${' mate'.repeat(400)}`,
    `${order}\0`,
    'kick nginx on dev',
    `/run ${order}`,
  ];
  const { stdout, stderr, status } = await run(['--as', 'senior1', '--json'], lines.join('\r\n'), {
    LLM_MODEL: 'test',
    OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
  });
  const results = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(results.map(({ outcome }) => outcome)).toEqual(['plan', 'none', 'none', 'none', 'none', 'none', 'plan']);
  expect(results[5].error).toBe('unavailable');
  expect(heard).toEqual(['kick nginx on dev']);
  expect(stderr).toMatch(/model/i);
  expect(stderr).toContain('"level":"warn"');
  expect(stdout + stderr).not.toContain('hunter2');
  expect(status).toBe(0);
});

test('without --json it shows the reading and what the bot would say', async () => {
  const { stdout } = await run(['--as', 'engineer1', 'restart', 'nginx']);
  expect(stdout).toMatch(/^ask \(read by the lexicon\)\n {2}playbook +restart-nginx\n/);
  expect(stdout).toContain('Which environment? dev, staging');
});

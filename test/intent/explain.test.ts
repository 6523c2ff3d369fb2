import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { explainInterpretation } from '../../src/authoring/eval/explain.js';
import { interpret } from '../../src/intent/interpret.js';
import { CLI } from '../support/cli.js';
import { ROOT } from '../support/rulebook.js';
import { EXAMPLE, NOW } from './reader.js';

async function explained(message, person = 'senior1') {
  const utterance = { rulebook: EXAMPLE, person, now: NOW, text: message };
  return explainInterpretation(utterance, await interpret(utterance));
}

async function run(args, input = '', env = {}) {
  const program = [...CLI, 'explain', ...args];
  const child = spawn(process.execPath, program, { cwd: tmpdir(), env: { INTERLOCK_DIR: ROOT, ...env } });
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}

test('a plan has typed values, defaults and the implied target', async () => {
  expect(await explained('deploy 1.10 to dev')).toEqual({
    outcome: 'plan',
    playbook: 'deploy-app',
    environment: 'dev',
    targets: ['app'],
    extra_vars: { version: '1.10', run_migrations: false },
    check_mode: false,
    reasons: [],
    missing: [],
    read_by: 'lexicon',
  });
});

test.each([
  [
    'diagnostics on frontend web-01 in dev, 5 min',
    { outcome: 'plan', targets: ['web-01'], extra_vars: { minutes: 5 } },
  ],
  ['deploy', { outcome: 'ask', playbook: 'deploy-app', missing: ['environment', 'version'] }],
  ['restart nginx on dev at 22:00', { outcome: 'ask', missing: ['time'] }],
  ['vacuum on dev', { outcome: 'deny', reasons: ['environment_not_allowed'] }],
])('%s', async (message, expected) => {
  expect(await explained(message)).toMatchObject(expected);
});

test('an unknown person is refused', async () => {
  expect(await explained('restart nginx on dev', 'nobody')).toMatchObject({
    outcome: 'deny',
    reasons: ['unknown_user'],
  });
});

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
  const { stdout, stderr, code } = await run(['--as', 'senior1', '--json'], lines.join('\r\n'), {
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
  expect(code).toBe(0);
});

test('without --json it shows the reading and what the bot would say', async () => {
  const { stdout } = await run(['--as', 'engineer1', 'restart', 'nginx']);
  expect(stdout).toMatch(/^ask \(read by the lexicon\)\n {2}playbook +restart-nginx\n/);
  expect(stdout).toContain('Which environment? dev, staging');
});

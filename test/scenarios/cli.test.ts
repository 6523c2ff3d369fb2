import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { embeddedFolder } from '../../src/cli/wiring/store.js';
import { loadRulebook } from '../../src/rulebook/load.js';
import { firstSpeaker, welcome, withDemoIds } from '../../src/terminal/demo.js';
import { CLI } from '../support/cli.js';
import { blankEmbedded } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';
import { AWX_TOKEN, startWorld } from '../support/world.js';

/** The real program, in an empty folder and with none of the developer's settings. */
function interlock(args, { cwd = scratchFolder(), env = {}, input = [] } = {}) {
  const child = spawn(process.execPath, [...CLI, ...args], { cwd, env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  child.stdin.end(input.join('\r\n'));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  const stop = (signal) => (child.kill(signal), ended);
  onTestFinished(() => stop('SIGKILL'));
  return Object.assign(ended, { stop });
}

function dataFolder() {
  const folder = scratchFolder();
  blankEmbedded(embeddedFolder(folder));
  return folder;
}

test('the demo takes piped lines through to an outcome, and --data keeps the log for audit list', async () => {
  const data = dataFolder();
  const input = [
    'перезапусти nginx на проде',
    'да',
    '/As Junior1',
    'restart nginx on dev',
    '/as senoir1',
    'hello password=Tr0ub4dor-horse',
  ];

  const demo = await interlock(['demo', '--as', 'senior1', '--data', data], { input });
  const list = await interlock(['audit', 'list', '--json'], { env: { INTERLOCK_DATA_DIR: data } });

  expect(demo).toMatchObject({ code: 0, output: expect.stringMatching(/Подтвердить[^]*выполнено успешно/) });
  expect(demo.output).toMatch(/junior1> [^]*playbook_not_allowed[^]*nobody called senoir1[^]*unknown_user/);
  expect(demo.output + list.output).not.toMatch('Tr0ub4dor');
  expect(
    list.output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { person: null, reasons: ['unknown_user'] },
    { person: 'junior1', reasons: ['playbook_not_allowed'] },
    { person: 'senior1', playbook: 'restart-nginx', environment: 'prod', outcome: 'successful' },
  ]);
});

test('the starter from init works in the demo, with the first thing that the demo suggests', async () => {
  const cwd = scratchFolder();
  expect((await interlock(['init'], { cwd })).code).toBe(0);
  const rulebook = withDemoIds(loadRulebook(cwd));
  const [, suggestion] = /^ {2}(\S.*?) {3,}a card/m.exec(welcome(rulebook, firstSpeaker(rulebook), undefined));

  const local = [...rulebook.playbooks].map(([name, each]) => [
    name,
    { ...each, targets: [], alsoLimit: ['localhost'] },
  ]);
  expect(welcome({ ...rulebook, playbooks: new Map(local) }, firstSpeaker(rulebook), undefined)).not.toMatch('a card');

  const demo = await interlock(['demo', '--data', dataFolder()], { cwd, input: [suggestion, '/1'] });

  expect(demo).toMatchObject({ code: 0, output: expect.stringMatching(/Confirm this run[^]*was successful/) });
});

test('misuse exits 2 and names the remedy: a missing setting, or an unknown person', async () => {
  const [serve, demo] = await Promise.all([
    interlock(['serve'], { env: { CONTROLLER_HOST: 'http://127.0.0.1:9', TELEGRAM_API_ROOT: 'http://127.0.0.1:9' } }),
    interlock(['demo', '--as', 'nobody']),
  ]);

  expect(serve).toMatchObject({
    code: 2,
    output: expect.stringMatching(/TELEGRAM_BOT_TOKEN[^]*CONTROLLER_OAUTH_TOKEN/),
  });
  expect(demo).toMatchObject({ code: 2, output: expect.stringMatching('Try --as junior1') });
});

test('serve, killed during the launch call, finds its one job when started again, and ends cleanly on SIGTERM', async () => {
  const { as, awx, bot, telegram, environment } = await startWorld();
  await bot.stop();
  const env = { ...environment, INTERLOCK_DATA_DIR: dataFolder() };
  const engineer = as('engineer1');
  const launch = awx.intercept({ method: 'POST', path: '/launch/', after: true, hold: true });

  const first = interlock(['serve'], { env });
  await engineer.getsCard('restart nginx on staging');
  engineer.says('yes');
  await launch.reached;
  const killed = await first.stop('SIGKILL');
  awx.finish(awx.launches[0].jobId);

  const second = interlock(['serve'], { env });
  const told = () =>
    telegram
      .unread(engineer.id)
      .map(({ text }) => text)
      .join('\n');
  await expect.poll(told, { timeout: 50_000 }).toMatch('was successful');
  const { code, output } = await second.stop('SIGTERM');

  expect([code, awx.launches.length]).toEqual([0, 1]);
  for (const token of [AWX_TOKEN, telegram.token]) expect(killed.output + output).not.toContain(token);
});

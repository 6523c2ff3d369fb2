import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { issueSignIn } from '../../audit/sign-in.js';
import { requireValidRulebook } from '../../authoring/check/check.js';
import { adoptRulebook } from '../../authoring/reload/keeper.js';
import { connectAwx } from '../../awx/client.js';
import { Intake } from '../../chat/inbox/intake.js';
import type { RunState } from '../../domain/run/run.js';
import { listen } from '../../http/server.js';
import { PACKAGE_ROOT } from '../../lib/package-root.js';
import { UserError } from '../../lib/user-error.js';
import { wait } from '../../lib/waiting.js';
import { holdsRight } from '../../policy/access.js';
import { catalogsIn, readRulebookFiles } from '../../rulebook/files.js';
import type { Person, Rulebook } from '../../rulebook/rulebook.js';
import { AwxReader } from '../../runs/propose/awx-reader.js';
import { TRIGGERS_HINT } from '../../sandbox/ending.js';
import { serveSandbox } from '../../sandbox/server.js';
import { openEmbedded } from '../../store/drivers/embedded.js';
import { hasWork } from '../../store/housekeeping.js';
import { Store } from '../../store/store.js';
import { firstSpeaker, welcome, withDemoIds } from '../../terminal/demo.js';
import { Terminal } from '../../terminal/terminal.js';
import { createLog } from '../log.js';
import { maskOf, readSettings } from '../settings.js';
import { stopSignal } from '../stop-signal.js';
import { runBot } from '../wiring/bot.js';
import { modelFrom } from '../wiring/model.js';
import { cliActor, embeddedFolder } from '../wiring/store.js';

const JOB_SECONDS = 2;
const TICK_MS = 100;

export function register(program: Command): void {
  program
    .command('demo')
    .description('try the bot in the terminal, on a simulated AWX')
    .option('--as <person>', 'who speaks first')
    .option('--data <dir>', 'keep the database and the audit log in this folder')
    .action(demo);
}

/** Of the settings it takes the rulebook's folder and the model. It never touches a real AWX, Telegram or database. */
async function demo(options: { as?: string; data?: string }): Promise<void> {
  const settings = readSettings();
  const { INTERLOCK_DIR: dir } = settings;
  const now = Date.now;
  const source = await requireValidRulebook(
    readRulebookFiles(dir === process.cwd() && catalogsIn(dir).length === 0 ? PACKAGE_ROOT : dir),
    now(),
  );
  const rulebook = withDemoIds(source.rulebook);
  const speaker = findSpeaker(rulebook, options.as);
  const mask = maskOf(settings);
  const log = createLog('error', mask, process.stderr);
  const model = await modelFrom(settings, log);

  const dataDir = options.data === undefined ? mkdtempSync(join(tmpdir(), 'interlock-demo-')) : resolve(options.data);
  if (options.data === undefined) process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  if (process.stdout.isTTY) console.log('Starting the embedded database…');
  const db = await openEmbedded(options.data === undefined ? undefined : embeddedFolder(dataDir));
  await db.migrate();
  const store = new Store(db);
  await adoptRulebook(store, { files: source.files, rulebook }, cliActor());

  const sandbox = await serveSandbox({ rulebook, port: 0, jobSeconds: JOB_SECONDS });
  const awx = connectAwx({ url: sandbox.url, token: 'demo', apiPrefix: '/api/v2/' });
  const http = await listen('127.0.0.1', 0, log);
  const context = { store, awx, awxReader: new AwxReader(awx, now), now, mask, log };
  const terminal = new Terminal(rulebook, speaker.name);
  const intake = new Intake(context);
  const bot = { context, intake, courier: terminal.screen, model, http, dataDir, baseUrl: http.url, tickMs: TICK_MS };
  const ending = new AbortController();
  const running = runBot(bot, ending.signal);
  http.open();

  const auditor = [...rulebook.people.values()].find((person) => holdsRight(person, 'audit', now()));
  const link =
    auditor && (await issueSignIn(store, { person: auditor.name, actor: cliActor(), baseUrl: http.url, now: now() }));
  terminal.print(welcome(rulebook, speaker, link?.url, TRIGGERS_HINT));

  const signal = stopSignal();
  const waitUntilNoneIn = async (...states: RunState[]): Promise<void> => {
    while (!signal.aborted && (await hasWork(db, states))) await wait(TICK_MS / 5, signal);
  };
  const interrupted = await terminal.converse({
    receive: intake.receive,
    answered: () => waitUntilNoneIn('queued', 'launching'),
    mask,
    signal,
  });
  if (!interrupted) await waitUntilNoneIn('queued', 'launching', 'running');

  ending.abort();
  await running;
  await Promise.all([http.close(), sandbox.close(), db.close()]);
}

function findSpeaker(rulebook: Rulebook, name: string | undefined): Person {
  const speaker = name === undefined ? firstSpeaker(rulebook) : rulebook.people.get(name);
  if (speaker) return speaker;
  const names = [...rulebook.people.keys()].slice(0, 20);
  throw new UserError(
    names.length > 0
      ? `The rulebook has nobody called ${name ?? ''}. Try --as ${names.join(', ')}.`
      : 'The rulebook has no people. Add one to policies/people.yaml.',
  );
}

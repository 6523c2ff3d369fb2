import type { Command } from 'commander';
import { examineDataFolder, examinePostgres } from '../../authoring/doctor/database.js';
import {
  examineAwx,
  examineModel,
  examineRulebook,
  failed,
  ok,
  PATIENCE_MS,
  promptly,
  warning,
  type Finding,
} from '../../authoring/doctor/doctor.js';
import { examineTelegram } from '../../authoring/doctor/telegram.js';
import { AwxError } from '../../awx/awx.js';
import { SECOND } from '../../lib/time.js';
import { UserError } from '../../lib/user-error.js';
import type { Rulebook, RulebookFiles } from '../../rulebook/rulebook.js';
import { apiFor, throwIfTokenRejected } from '../../telegram/api.js';
import { printable } from '../../wording/text/spans.js';
import { agentFor } from '../agent.js';
import { describeFault } from '../fault.js';
import { createLog } from '../log.js';
import { maskOf, readSettings, requireSettings, type Settings } from '../settings.js';
import { awxFailure, awxFrom } from '../wiring/awx.js';
import { modelFrom } from '../wiring/model.js';
import { openDatabase } from '../wiring/store.js';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check the settings, the rulebook, the database, Telegram, AWX and the model')
    .action(doctor);
}

async function doctor(): Promise<void> {
  let failures = 0;
  for await (const [subject, findings] of examine()) {
    for (const { level, text } of findings) {
      if (level === 'failed') failures++;
      console.log(`${level.padEnd(8)} ${subject.padEnd(9)} ${printable(text).replaceAll('\n', '\n'.padEnd(20))}`);
    }
  }
  console.log(failures > 0 ? `\nFailed checks: ${failures}.` : '\nNo check failed.');
  process.exitCode = failures > 0 ? 1 : 0;
  // A call that we gave up on must not keep the process.
  setTimeout(() => process.exit(), SECOND).unref();
}

async function* examine(): AsyncGenerator<[subject: string, findings: Finding[]]> {
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    yield ['settings', [failure(error, 'See docs/settings.md.')]];
    return;
  }
  yield ['settings', [ok('They are well formed.'), examineDataFolder(settings.INTERLOCK_DATA_DIR)]];

  const { findings, files, rulebook } = await examineRulebook(settings.INTERLOCK_DIR, Date.now()).catch(
    (error: unknown) => ({
      findings: [failure(error, 'Check INTERLOCK_DIR.')],
      files: undefined,
      rulebook: undefined,
    }),
  );
  const started = (work: Promise<Finding[]>, remedy: string): Promise<Finding[]> =>
    work.catch((error: unknown) => [failure(error, remedy)]);
  const checks = {
    rulebook: Promise.resolve(findings),
    database: started(promptly(database(settings, files)), 'Check DATABASE_URL, and that PostgreSQL is running.'),
    telegram: started(telegram(settings), 'Check TELEGRAM_API_ROOT, TELEGRAM_PROXY and TELEGRAM_CA_FILE.'),
    awx: started(awx(settings, rulebook), 'Check CONTROLLER_HOST, CONTROLLER_PROXY and CONTROLLER_CA_FILE.'),
    model: started(model(settings), 'See docs/models.md.'),
  };
  const mask = maskOf(settings);
  for (const [subject, found] of Object.entries(checks))
    yield [subject, (await found).map(({ level, text }) => ({ level, text: mask(text) }))];
}

function failure(error: unknown, remedy: string): Finding {
  if (error instanceof AwxError) return failed(awxFailure(error).message);
  return failed(error instanceof UserError ? error.message : `${describeFault(error)}. ${remedy}`);
}

async function database(settings: Settings, files: RulebookFiles | undefined): Promise<Finding[]> {
  // Opening the embedded one would create it, or lock the bot out of it.
  if (settings.DATABASE_URL === undefined)
    return [warning('The embedded one is used, so no command can run beside the bot. Set DATABASE_URL for that.')];
  const db = await openDatabase(settings);
  return examinePostgres(db, files).finally(() => db.close());
}

async function telegram(settings: Settings): Promise<Finding[]> {
  requireSettings(settings, 'TELEGRAM_BOT_TOKEN');
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_ROOT: apiRoot, TELEGRAM_WEBHOOK_URL: webhook } = settings;
  if (webhook !== undefined) requireSettings(settings, 'TELEGRAM_WEBHOOK_SECRET');
  const api = apiFor({ token, apiRoot, agent: agentFor('TELEGRAM', apiRoot, settings) }, PATIENCE_MS / SECOND);
  return examineTelegram(api, webhook).catch((error: unknown) => {
    throwIfTokenRejected(error);
    throw error;
  });
}

async function awx(settings: Settings, rulebook: Rulebook | undefined): Promise<Finding[]> {
  return examineAwx(awxFrom(settings), rulebook);
}

async function model(settings: Settings): Promise<Finding[]> {
  // The client tells only its log why a call failed.
  let cause = '';
  const write = (line: string): void => void (cause = (JSON.parse(line) as { cause?: string }).cause ?? cause);
  const log = createLog('warn', maskOf(settings), { write });
  return examineModel(await modelFrom(settings, log), () => cause);
}

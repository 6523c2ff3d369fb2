import type { Command } from 'commander';
import { z } from 'zod';
import {
  DEADLINE_MS,
  examineAwx,
  examineDataFolder,
  examineModel,
  examinePostgres,
  examineRulebook,
  examineTelegram,
  fail,
  pass,
  warn,
  withDeadline,
  type Diagnosis,
} from '../../authoring/doctor/doctor.js';
import { SECOND } from '../../lib/time.js';
import type { Rulebook, RulebookFiles } from '../../rulebook/rulebook.js';
import { apiFor, throwIfTokenRejected } from '../../telegram/api.js';
import { printable } from '../../wording/text/spans.js';
import { describeDatabaseFault, describeFault, toUserError } from '../fault.js';
import { createLog } from '../log.js';
import { maskOf, readSettings, requireSettings, type Settings } from '../settings.js';
import { agentFor, awxFrom } from '../wiring/connections.js';
import { modelFrom } from '../wiring/model.js';
import { openDatabase } from '../wiring/store.js';

const logLine = z.object({ cause: z.string().optional() });

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check the settings, the rulebook, the database, Telegram, AWX and the model')
    .action(doctor);
}

async function doctor(): Promise<void> {
  let failures = 0;
  for await (const [subject, diagnoses] of examine()) {
    for (const { level, text } of diagnoses) {
      if (level === 'failed') failures++;
      console.log(`${level.padEnd(8)} ${subject.padEnd(9)} ${printable(text).replaceAll('\n', '\n'.padEnd(20))}`);
    }
  }
  console.log(failures > 0 ? `\nFailed checks: ${failures}.` : '\nNo check failed.');
  process.exitCode = failures > 0 ? 1 : 0;
  // A call that we gave up on must not keep the process.
  setTimeout(() => process.exit(), SECOND).unref();
}

async function* examine(): AsyncGenerator<[subject: string, diagnoses: Diagnosis[]]> {
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    yield ['settings', [diagnoseError(error, 'See docs/settings.md.')]];
    return;
  }
  yield ['settings', [pass('They are well formed.'), examineDataFolder(settings.INTERLOCK_DATA_DIR)]];

  const orDiagnose = (work: Promise<Diagnosis[]>, remedy: string): Promise<Diagnosis[]> =>
    work.catch((error: unknown) => [diagnoseError(error, remedy)]);
  const examined = examineRulebook(settings.INTERLOCK_DIR, Date.now());
  const { files, rulebook } = (await examined.catch(() => undefined)) ?? {};
  const ofRulebook = examined.then(({ diagnoses }) => diagnoses);
  const checks = {
    rulebook: orDiagnose(ofRulebook, 'Check INTERLOCK_DIR.'),
    database: withDeadline(checkDatabase(settings, files)).catch((error: unknown) => [
      fail(describeDatabaseFault(error)),
    ]),
    telegram: orDiagnose(checkTelegram(settings), 'Check TELEGRAM_API_ROOT, TELEGRAM_PROXY and TELEGRAM_CA_FILE.'),
    awx: orDiagnose(checkAwx(settings, rulebook), 'Check CONTROLLER_HOST, CONTROLLER_PROXY and CONTROLLER_CA_FILE.'),
    model: orDiagnose(checkModel(settings), 'See docs/models.md.'),
  };
  const mask = maskOf(settings);
  for (const [subject, found] of Object.entries(checks))
    yield [subject, (await found).map(({ level, text }) => ({ level, text: mask(text) }))];
}

function diagnoseError(error: unknown, remedy: string): Diagnosis {
  return fail(toUserError(error)?.message ?? `${describeFault(error)}. ${remedy}`);
}

async function checkDatabase(settings: Settings, files: RulebookFiles | undefined): Promise<Diagnosis[]> {
  // Opening the embedded one would create it, or lock the bot out of it.
  if (settings.DATABASE_URL === undefined)
    return [warn('The embedded one is used, so no command can run beside the bot. Set DATABASE_URL for that.')];
  // As the bot connects, or this would pass a set-up on which it cannot start.
  const db = await openDatabase(settings, { impatient: true });
  return examinePostgres(db, files).finally(() => db.close());
}

async function checkTelegram(settings: Settings): Promise<Diagnosis[]> {
  requireSettings(settings, 'TELEGRAM_BOT_TOKEN');
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_ROOT: apiRoot, TELEGRAM_WEBHOOK_URL: webhook } = settings;
  if (webhook !== undefined) requireSettings(settings, 'TELEGRAM_WEBHOOK_SECRET');
  const api = apiFor({ token, apiRoot, agent: agentFor('TELEGRAM', apiRoot, settings) }, DEADLINE_MS / SECOND);
  return examineTelegram(api, webhook).catch((error: unknown) => {
    throwIfTokenRejected(error);
    throw error;
  });
}

async function checkAwx(settings: Settings, rulebook: Rulebook | undefined): Promise<Diagnosis[]> {
  return examineAwx(awxFrom(settings), rulebook);
}

async function checkModel(settings: Settings): Promise<Diagnosis[]> {
  // The client tells only its log why a call failed.
  let cause = '';
  const write = (line: string): void => {
    cause = logLine.parse(JSON.parse(line)).cause ?? cause;
  };
  const log = createLog('warn', maskOf(settings), { write });
  return examineModel(await modelFrom(settings, log), () => cause);
}

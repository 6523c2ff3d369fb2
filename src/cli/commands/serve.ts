import type { Command } from 'commander';
import type { DestinationStream } from 'pino';
import { reconcileOnTimer } from '../../audit/reconcile/timer.js';
import { RulebookKeeper } from '../../authoring/reload/keeper.js';
import { Intake } from '../../chat/inbox/intake.js';
import { mountMonitoring } from '../../http/monitoring.js';
import { listen } from '../../http/server.js';
import type { Log } from '../../lib/log.js';
import { MINUTE, SECOND, type Clock } from '../../lib/time.js';
import { UserError } from '../../lib/user-error.js';
import { repeat, wait } from '../../lib/waiting.js';
import { AwxReader } from '../../runs/propose/awx-reader.js';
import type { Database } from '../../store/database.js';
import { mayPass } from '../../store/errors.js';
import { Store } from '../../store/store.js';
import { telegramCourier } from '../../telegram/telegram.js';
import { describeDatabaseFault } from '../fault.js';
import { createLog } from '../log.js';
import { maskOf, readSettings, requireSettings, type Settings } from '../settings.js';
import { stopSignal } from '../stop-signal.js';
import { runBot } from '../wiring/bot.js';
import { agentFor, awxFrom } from '../wiring/connections.js';
import { modelFrom } from '../wiring/model.js';
import { startReceiving } from '../wiring/receiving.js';
import { openDatabase } from '../wiring/store.js';

/** How often jobs are polled, and how often the loops look for what no wake-up has told them of. */
const TICK_MS = 500;
const RECONCILE_MS = 5 * MINUTE;

/** What a caller may put in place of the service's own parts. */
export interface ServiceOverrides {
  readonly db?: Database;
  readonly now?: Clock;
  readonly tickMs?: number;
  readonly modelCallMs?: number;
  readonly logTo?: DestinationStream;
  readonly onReady?: (ready: { url: string; store: Store }) => void;
}

export function register(program: Command): void {
  program.command('serve').description('run the bot').action(serve);
}

async function serve(): Promise<void> {
  await runService(readSettings(), stopSignal());
  // Idle connections and a call that nobody awaits any longer would keep the process for some seconds more.
  process.exit();
}

/** Runs until `stop` aborts, and then drains. */
export async function runService(
  settings: Settings,
  stop: AbortSignal,
  overrides: ServiceOverrides = {},
): Promise<void> {
  requireSettings(settings, 'TELEGRAM_BOT_TOKEN', 'CONTROLLER_HOST', 'CONTROLLER_OAUTH_TOKEN');
  if (settings.TELEGRAM_WEBHOOK_URL !== undefined) requireSettings(settings, 'TELEGRAM_WEBHOOK_SECRET');
  const { now = Date.now, tickMs = TICK_MS } = overrides;
  const mask = maskOf(settings);
  const log = createLog(settings.LOG_LEVEL, mask, overrides.logTo);
  const awx = awxFrom(settings);
  const model = await modelFrom(settings, log, overrides.modelCallMs);
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_ROOT: apiRoot, TELEGRAM_PACING: pacing } = settings;
  const connection = { token, apiRoot, pacing, log, agent: agentFor('TELEGRAM', apiRoot, settings) };

  const ending = new AbortController();
  const signal = AbortSignal.any([stop, ending.signal]);
  const http = await listen(settings.HTTP_HOST, settings.HTTP_PORT, log);
  let checkpointsWritten = true;
  const monitor = mountMonitoring(http, { now, log, signal, checkpointsWritten: () => checkpointsWritten });
  let db = overrides.db;
  try {
    db ??= await openDatabase(settings, { impatient: true });
    await migrateWhenUp(db, log, signal);
    const context = { store: new Store(db), awx, awxReader: new AwxReader(awx, now), now, mask, log };
    monitor(context.store);
    const keeper = new RulebookKeeper(context, settings.INTERLOCK_DIR);
    await keeper.start();

    const bot = {
      context,
      intake: new Intake(context),
      courier: telegramCourier(connection),
      model,
      http,
      dataDir: settings.INTERLOCK_DATA_DIR,
      baseUrl: settings.HTTP_PUBLIC_URL ?? http.url,
      tickMs,
      onCheckpoint: (written: boolean) => void (checkpointsWritten = written),
    };
    // Receiving fails only for good, as on a revoked token, and that ends the service.
    const fail = (error: unknown): void => ending.abort(error);
    // Jobs must be watched even while Telegram is down, so only receiving waits for it.
    const receiving = startReceiving(settings, connection, bot, signal);
    receiving.then(() => {
      http.open();
      log.info({ url: http.url }, 'Interlock is ready');
      overrides.onReady?.({ url: http.url, store: context.store });
    }, fail);
    const whileLeading = (term: AbortSignal): Promise<void> => {
      // Not awaited: Telegram keeps what was not acknowledged, and its outage must not hold up the next term.
      receiving.then((receive) => receive(term)).catch(fail);
      return reconcileOnTimer(context, term, RECONCILE_MS);
    };

    const warn = (message: string) => (err: unknown) => log.warn({ err }, message);
    awx.me().catch(warn('AWX cannot be used yet. Check CONTROLLER_HOST and CONTROLLER_OAUTH_TOKEN'));
    await Promise.all([
      runBot({ ...bot, whileLeading }, signal),
      repeat(2 * tickMs, signal, () => keeper.refresh(), warn('the rulebook could not be refreshed')),
    ]);
    signal.throwIfAborted();
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    ending.abort();
    await http.close();
    if (!overrides.db) await db?.close();
  }
}

/** The database may still be starting. */
async function migrateWhenUp(db: Database, log: Log, signal: AbortSignal): Promise<void> {
  for (;;) {
    signal.throwIfAborted();
    try {
      await db.migrate();
      return;
    } catch (err) {
      if (db.embedded) throw err;
      if (!mayPass(err)) throw new UserError(`DATABASE_URL: ${describeDatabaseFault(err)}`, 1);
      log.warn({ err }, `PostgreSQL cannot be used yet: ${describeDatabaseFault(err)}`);
      await wait(SECOND, signal);
    }
  }
}

import { keepCheckpoints } from '../../audit/checkpoints/writer.js';
import type { Intake } from '../../chat/inbox/intake.js';
import { runInboxLoop } from '../../chat/inbox/loop.js';
import { OutboxLoop } from '../../chat/outbox/loop.js';
import { consoleApp } from '../../console/app.js';
import type { Courier } from '../../domain/chat/channel.js';
import type { HttpServer } from '../../http/server.js';
import { HOUR, MINUTE } from '../../lib/time.js';
import { repeat } from '../../lib/waiting.js';
import type { Model } from '../../llm/model.js';
import { mcpApp } from '../../mcp/app.js';
import type { RunsContext } from '../../runs/context.js';
import { RunsLoop } from '../../runs/loop.js';
import { pruneQueues } from '../../store/housekeeping.js';

/** The bot, apart from its channel. `serve` and `demo` differ only in what they put here. */
export interface Bot {
  readonly context: RunsContext;
  readonly intake: Intake;
  readonly courier: Courier;
  readonly model: Model | undefined;
  readonly http: HttpServer;
  readonly dataDir: string;
  readonly baseUrl: string;
  readonly tickMs: number;
  readonly onCheckpoint?: (written: boolean) => void;
  /** Further work for the leader alone. It must end when its signal aborts. */
  readonly whileLeading?: (signal: AbortSignal) => Promise<unknown>;
}

/** Runs until the signal aborts, and then drains. */
export async function runBot(bot: Bot, signal: AbortSignal): Promise<void> {
  const { context, intake, http, dataDir, baseUrl, tickMs } = bot;
  const { store, now, log } = context;
  // Every replica serves the console and MCP, whether or not it leads.
  const mcp = mcpApp(context);
  const secureCookies = baseUrl.startsWith('https:');
  http.mount('/console', consoleApp({ store, dataDir, now, log, secureCookies, signal }));
  http.mount('/mcp', (request) => mcp.fetch(request));

  const onError = (err: unknown): void => log.warn({ err }, 'the database cannot be used, and will be tried again');
  // The last checkpoint must follow the last event, so it has a signal of its own.
  const drained = new AbortController();
  const checkpoints = keepCheckpoints({ store, dataDir, now, log, onCheckpoint: bot.onCheckpoint }, drained.signal);

  await Promise.all([
    repeat(tickMs, signal, () => store.lead(signal, (term) => lead(bot, term)), onError),
    repeat(MINUTE, signal, () => intake.logFloods(), onError),
  ]);
  await intake.logFloods().catch(onError);
  drained.abort();
  await checkpoints;
}

async function lead({ context, courier, model, baseUrl, tickMs, whileLeading }: Bot, term: AbortSignal): Promise<void> {
  const { store, log } = context;
  log.info('this process now leads');
  const outbox = new OutboxLoop(context, courier, tickMs);
  const onPruneError = (err: unknown): void => log.warn({ err }, 'old queue rows were not removed');
  const producers = Promise.allSettled([
    runInboxLoop({ ...context, model, baseUrl, sendSettled: outbox.sendSettled }, term, tickMs),
    new RunsLoop(context, term, tickMs).run(),
    repeat(HOUR, term, () => pruneQueues(store.db), onPruneError),
    whileLeading?.(term),
  ]);
  await outbox.run(producers);
}

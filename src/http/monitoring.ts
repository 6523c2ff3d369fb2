import { setTimeout } from 'node:timers/promises';
import { collectDefaultMetrics, Registry } from 'prom-client';
import type { AuditEvent } from '../domain/audit/event.js';
import type { Log } from '../lib/log.js';
import { SECOND, type Clock } from '../lib/time.js';
import { readGauges, tryWriting } from '../store/gauges.js';
import type { Store } from '../store/store.js';
import { activityMetrics, gaugeMetrics } from './metrics.js';
import type { HttpServer } from './server.js';

const DATABASE_WAIT_MS = 2 * SECOND;

interface MonitoringContext {
  readonly now: Clock;
  readonly log: Log;
  /** Aborts when the service begins to drain. */
  readonly signal: AbortSignal;
  readonly checkpointsWritten?: () => boolean;
}

/** Serves /healthz, /readyz and /metrics from now on. Returns what takes the store, once there is one. */
export function mountMonitoring(http: HttpServer, context: MonitoringContext): (store: Store) => void {
  const { now, log, signal, checkpointsWritten = () => true } = context;
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const { countEvent, timeRun, countFailedWrite } = activityMetrics(registry);
  const setGauges = gaugeMetrics(registry);
  let store: Store | undefined;
  const ping = createProbe(() => store && tryWriting(store.db));
  const gauges = createProbe(() => store && readGauges(store.db, now()));

  async function whyNotReady(): Promise<string | undefined> {
    if (signal.aborted) return 'draining';
    const database = await ping();
    if (!database) return 'the database is not answering';
    if (database === 'refuses') return 'the database refuses writes: it is read-only, or a right is missing';
    if (!checkpointsWritten()) return 'checkpoints cannot be written to the data folder';
    return http.isOpen() ? undefined : 'starting: waiting for the rulebook or Telegram';
  }

  http.mount('/healthz', () => new Response('ok\n'));
  http.mount('/readyz', async () => {
    const why = await whyNotReady();
    return new Response(`${why ?? 'ready'}\n`, { status: why === undefined ? 200 : 503 });
  });
  http.mount('/metrics', async () => {
    const [stored, database] = await Promise.all([gauges(), ping()]);
    const leading = store?.leading ?? false;
    setGauges(stored, { leading, writable: database === 'accepts', checkpointsWritten: checkpointsWritten() });
    return new Response(await registry.metrics(), { headers: { 'content-type': registry.contentType } });
  });

  // Listeners run inside a commit, which must neither wait for these nor fail with them.
  const defer = (work: (at: number) => void): void => {
    const at = now();
    setImmediate(() => {
      try {
        work(at);
      } catch (err) {
        log.warn({ err }, 'an event was not counted');
      }
    });
  };
  return (opened) => {
    store = opened;
    store.committed.on('refused', countFailedWrite);
    store.committed.on('run', (run) => defer((at) => timeRun(run, at)));
    store.committed.on('event', (event) =>
      defer((at) => {
        logEvent(log, event);
        countEvent(event, at);
      }),
    );
  };
}

/** Never the text: the audit log can erase it, and a log collector cannot. */
function logEvent(log: Log, { requestId, kind, actor, data }: AuditEvent): void {
  if (requestId === undefined) return;
  const { verdict, reasons, outcome, job_id } = data;
  // A decision follows every reading at once.
  log[kind === 'reading' ? 'debug' : 'info'](
    { request_id: requestId, kind, actor, verdict, reasons, outcome, job_id },
    'audit event',
  );
}

/** Gives undefined for a failed or slow read. Callers share the one under way, so probes cannot use up the pool. */
function createProbe<Result>(read: () => Promise<Result> | undefined): () => Promise<Result | undefined> {
  let underWay: Promise<Result | undefined> | undefined;
  return () => {
    underWay ??= read()
      ?.catch(() => undefined)
      .finally(() => {
        underWay = undefined;
      });
    return Promise.race([underWay, setTimeout(DATABASE_WAIT_MS, undefined, { ref: false })]);
  };
}

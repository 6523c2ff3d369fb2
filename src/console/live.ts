import { setTimeout as sleep } from 'node:timers/promises';
import type { Handler } from 'hono';
import { html } from 'hono/html';
import { streamSSE } from 'hono/streaming';
import { readHead } from '../audit/chain.js';
import { askerOf } from '../audit/query/entries.js';
import { listLatelyEnded, type EndedEntry } from '../audit/query/overview.js';
import { IN_AWX, isIn, UNFINISHED } from '../domain/run/run.js';
import type { Pause } from '../domain/run/stored-facts.js';
import { summarizeRun, type RunSummary } from '../domain/run/summary.js';
import { SECOND } from '../lib/time.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { readPauses } from '../store/pauses.js';
import { findRunsIn } from '../store/runs.js';
import type { ConsoleContext } from './context.js';
import { figuresPanel } from './figures.js';
import type { Html } from './layout.js';
import {
  emptyNote,
  entryBadge,
  environmentTag,
  formatCount,
  formatNumber,
  localTime,
  requestPath,
  statusBadge,
  timeTag,
} from './parts.js';
import { authenticateSession } from './session.js';

const POLL_MS = SECOND;
/** An unchanged stream is checked and written to every few polls, which also keeps proxies from closing it. */
const QUIET_POLLS = 3;
const MOST_STREAMS = 100;
const MOST_RUNS = 30;
const MOST_ENDED = 5;
/** Counting reads a month of requests, so it may take no more than this share of the time. */
const COUNTING_SHARE = 0.05;

export async function livePanel(db: Session, rulebook: Rulebook): Promise<Html> {
  const pauses = await readPauses(db);
  // Jobs first, then the runs that wait.
  const all = (await findRunsIn(db, UNFINISHED)).sort((a, b) => Number(isIn(b, IN_AWX)) - Number(isIn(a, IN_AWX)));
  const runs = all.slice(0, MOST_RUNS).map(summarizeRun);
  const ended = await listLatelyEnded(db, MOST_ENDED);
  const hidden = all.length - runs.length;
  return html`${pauses.map((pause) => pauseNotice(rulebook, pause))}
  ${
    runs.length === 0
      ? emptyNote('Nothing is running or waiting.')
      : html`<ul class="runs">
          ${runs.map((run) => runLine(rulebook, run))}
        </ul>`
  }
  ${hidden > 0 && emptyNote(`And ${formatNumber(hidden)} more.`)}
  ${
    ended.length > 0 &&
    html`<h3>Ended lately</h3>
      <ul class="runs">
        ${ended.map((entry) => endedLine(rulebook, entry))}
      </ul>`
  }`;
}

function pauseNotice(rulebook: Rulebook, { environment, by, at }: Pause): Html {
  return html`<p class="notice warn">
    <strong>${environment ?? 'Every environment'} is paused</strong> by ${by} since ${timeTag(rulebook, at)}
  </p>`;
}

function runLine(rulebook: Rulebook, run: RunSummary): Html {
  const details = [
    run.person,
    formatCount(run.hostCount, 'host'),
    run.job && `job ${run.job.id}`,
    run.checkMode && 'dry run',
  ];
  return html`<li>
    <div>
      <a href="${requestPath(run.requestId)}">${run.playbook}</a> ${environmentTag(rulebook, run.environment)}
      <small>${details.filter(Boolean).join(' · ')} · ${timeTag(rulebook, run.createdAt, 'd MMM, HH:mm')}</small>
    </div>
    ${statusBadge(run.state)}
  </li>`;
}

function endedLine(rulebook: Rulebook, entry: EndedEntry): Html {
  const details = [askerOf(entry), entry.job_id && `job ${entry.job_id}`, entry.check_mode && 'dry run'];
  return html`<li>
    <div>
      <a href="${requestPath(entry.request_id)}">${entry.playbook}</a> ${environmentTag(rulebook, entry.environment)}
      <small>${details.filter(Boolean).join(' · ')} · ended ${timeTag(rulebook, entry.endedAt, 'd MMM, HH:mm')}</small>
    </div>
    ${entryBadge(entry)}
  </li>`;
}

/** Gives the markup of the overview's live parts, by their elements' ids. */
function createViewReader({ store, now }: ConsoleContext): () => Promise<string> {
  let counted = { of: '', figures: '', restUntil: 0 };
  return async () => {
    const { rulebook } = store.rulebooks.known;
    const of = `${(await readHead(store.db)).seq} ${localTime(rulebook, now()).toISODate()}`;
    const start = performance.now();
    if (of !== counted.of && start >= counted.restUntil) {
      const figures = String(await figuresPanel(store.db, rulebook, now()));
      counted = { of, figures, restUntil: start + (performance.now() - start) / COUNTING_SHARE };
    }
    return JSON.stringify({ figures: counted.figures, live: String(await livePanel(store.db, rulebook)) });
  };
}

/** Polls the database, so it works on any replica. All streams await the same poll, and with none open there is none. */
export function liveStream(context: ConsoleContext): Handler {
  const { signal, log } = context;
  const readView = createViewReader(context);
  let open = 0;
  let poll: Promise<string> | undefined;
  const nextPanel = (): Promise<string> =>
    (poll ??= sleep(POLL_MS, undefined, { signal })
      .then(readView)
      .finally(() => (poll = undefined)));

  return (c) => {
    // Nobody would read the stream of a HEAD, so it would never end.
    if (c.req.method === 'HEAD') return c.body(null);
    if (open >= MOST_STREAMS) return c.text(`At most ${MOST_STREAMS} live views may be open.`, 503);
    c.header('X-Accel-Buffering', 'no');
    return streamSSE(c, async (stream) => {
      open++;
      try {
        let sent: string | undefined;
        await stream.write(': open\n\n');
        for (let polls = 0; !stream.aborted; polls++) {
          const panel = await nextPanel();
          if (panel === sent && polls % QUIET_POLLS !== 0) continue;
          if (typeof (await authenticateSession(context, c)) === 'string') {
            await stream.writeSSE({ event: 'signed-out', data: 'signed out' });
            return;
          }
          await (panel === sent ? stream.write(': quiet\n\n') : stream.writeSSE({ event: 'runs', data: panel }));
          sent = panel;
        }
      } catch (error) {
        if (!signal.aborted) log.warn({ err: error }, 'a live view of the console was cut');
      } finally {
        open--;
      }
    });
  };
}

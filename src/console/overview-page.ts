import { html } from 'hono/html';
import { countByDay, type DayCounts } from '../audit/query/overview.js';
import { readChainState, type ChainState } from '../audit/verify/verify.js';
import { UserError } from '../lib/user-error.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { chart } from './chart.js';
import type { ConsoleContext, Viewer } from './context.js';
import { page, type Html } from './layout.js';
import { livePanel } from './live.js';
import { badge, formatCount, formatNumber, requestsPath, timeTag } from './parts.js';

const DAYS = 30;

const TOTALS = [
  { label: 'Requests', of: 'requests', filter: {} },
  { label: 'Runs', of: 'runs', filter: undefined },
  { label: 'Failed', of: 'failed', filter: { outcome: 'failed' } },
  { label: 'Refused', of: 'refused', filter: { verdict: 'denied' } },
] as const;

export async function overviewPage({ store, dataDir }: ConsoleContext, viewer: Viewer): Promise<Html> {
  const { rulebook, now } = viewer;
  const days = await countByDay(store.db, DAYS, rulebook.settings.timezone, now);
  const chain = await readChainState(store.db, dataDir).then((state) => chainPanel(rulebook, state), uncheckedChain);
  const content = html`<h1>Overview</h1>
    <p class="lead">The last ${DAYS} days.</p>
    <div class="totals">${TOTALS.map((one) => total(rulebook, days, one))}</div>
    <section class="panel">
      <div class="heading">
        <h2>Runs and refusals by day</h2>
        <ul class="legend">
          <li class="ran">Ran</li>
          <li class="failed">Ran and failed</li>
          <li class="refused">Refused</li>
        </ul>
      </div>
      ${chart(rulebook, days)}
    </section>
    <div class="columns">
      <section class="panel">
        <div class="heading">
          <h2>Runs and pauses now</h2>
          <span id="live-status" role="status"></span>
        </div>
        <div id="live">${await livePanel(store.db, rulebook)}</div>
      </section>
      <section class="panel" id="chain">${chain}</section>
    </div>
    <script type="module" src="/console/assets/live.js"></script>`;
  return page(viewer, 'Overview', content);
}

function total(rulebook: Rulebook, days: readonly DayCounts[], { label, of, filter }: (typeof TOTALS)[number]): Html {
  const sum = days.reduce((count, day) => count + day[of], 0);
  const content = html`<small>${label}</small><strong>${formatNumber(sum)}</strong>`;
  return filter
    ? html`<a class="panel" href="${requestsPath(rulebook, { ...filter, since: days[0]?.from })}">${content}</a>`
    : html`<div class="panel">${content}</div>`;
}

function chainPanel(rulebook: Rulebook, { head, checkpoint, afterCheckpoint, problem }: ChainState): Html {
  const state = problem
    ? badge('Does not match', 'bad')
    : checkpoint
      ? badge('Matches its checkpoints', 'good')
      : badge('No checkpoint here', 'warn');
  return html`<div class="heading">
      <h2>Audit chain</h2>
      ${state}
    </div>
    ${problem && html`<p class="notice bad"><strong>Event ${problem.seq}:</strong> ${problem.why}</p>`}
    <dl class="pairs">
      <dt>Head</dt>
      <dd>Event ${formatNumber(head.seq)} · <code title="${head.hash}">${head.hash.slice(0, 12)}</code></dd>
      <dt>Signed up to</dt>
      <dd>
        ${checkpoint ? html`Event ${formatNumber(checkpoint.seq)} · ${timeTag(rulebook, checkpoint.at, 'd MMM, HH:mm')}` : 'Nothing'}
      </dd>
      <dt>Unsigned</dt>
      <dd>${formatCount(afterCheckpoint, 'event')}</dd>
    </dl>
    <small class="caveat">
      This compares only the newest checkpoints in this process's data folder. To check every event and text, run
      <code>interlock audit verify</code>.
    </small>`;
}

/** A key or a checkpoint file that cannot be read is news for the reviewer, and no reason to lose the page. */
function uncheckedChain(error: unknown): Html {
  if (!(error instanceof UserError)) throw error;
  return html`<div class="heading">
      <h2>Audit chain</h2>
      ${badge('Cannot be checked', 'bad')}
    </div>
    <p>${error.message}</p>`;
}

import { html } from 'hono/html';
import { readChainState, type ChainState } from '../audit/verify/verify.js';
import { UserError } from '../lib/user-error.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { ConsoleContext, Viewer } from './context.js';
import { DAYS, figuresPanel } from './figures.js';
import { page, type Html } from './layout.js';
import { livePanel } from './live.js';
import { badge, formatCount, formatNumber, timeTag } from './parts.js';

export async function overviewPage({ store, dataDir }: ConsoleContext, viewer: Viewer): Promise<Html> {
  const { rulebook, now } = viewer;
  const chain = await readChainState(store.db, dataDir).then((state) => chainPanel(rulebook, state), uncheckedChain);
  const content = html`<div class="heading">
      <h1>Overview</h1>
      <span id="live-status" role="status"></span>
    </div>
    <p class="lead">The last ${DAYS} days.</p>
    <div id="figures">${await figuresPanel(store.db, rulebook, now)}</div>
    <div class="columns">
      <section class="panel">
        <div class="heading">
          <h2>Runs and pauses now</h2>
          <a href="/console/requests?kind=pause">History of pauses</a>
        </div>
        <div id="live">${await livePanel(store.db, rulebook)}</div>
      </section>
      <section class="panel" id="chain">${chain}</section>
    </div>
    <script type="module" src="/console/assets/live.js"></script>`;
  return page(viewer, 'Overview', content);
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
      As of the page's loading. This compares only the newest checkpoints in this process's data folder. To check every
      event and text, run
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

// The overview's totals and its chart.
import { html } from 'hono/html';
import type { EntryKind } from '../audit/query/filters.js';
import { countByDay, type DayCounts } from '../audit/query/overview.js';
import type { RequestVerdict } from '../domain/audit/event.js';
import type { RunState } from '../domain/run/run.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { withQuery } from './form.js';
import type { Html } from './layout.js';
import { formatCount, formatNumber, localTime } from './parts.js';

export const DAYS = 30;

const TOTALS = [
  { label: 'Requests', of: 'requests', filter: { kind: 'request' } },
  { label: 'Runs', of: 'runs', filter: undefined },
  { label: 'Failed', of: 'failed', filter: { outcome: 'failed' } },
  { label: 'Refused', of: 'refused', filter: { verdict: 'denied' } },
  { label: 'Partial', of: 'partial', filter: { outcome: 'partial' } },
] as const;

export async function figuresPanel(db: Session, rulebook: Rulebook, now: number): Promise<Html> {
  const days = await countByDay(db, DAYS, rulebook.settings.timezone, now);
  return html`<div class="totals">${TOTALS.map((one) => total(rulebook, days, one))}</div>
    <section class="panel">
      <div class="heading">
        <h2>Runs and refusals by day</h2>
        <ul class="legend">
          <li class="ran">Ran</li>
          <li class="failed">Failed or partial</li>
          <li class="refused">Refused</li>
        </ul>
      </div>
      ${chart(rulebook, days)}
    </section>`;
}

function total(rulebook: Rulebook, days: readonly DayCounts[], { label, of, filter }: (typeof TOTALS)[number]): Html {
  const sum = days.reduce((count, day) => count + day[of], 0);
  const content = html`<small>${label}</small><strong>${formatNumber(sum)}</strong>`;
  return filter
    ? html`<a class="panel" href="${requestsPath(rulebook, { ...filter, since: days[0]?.from })}">${content}</a>`
    : html`<div class="panel">${content}</div>`;
}

function requestsPath(
  rulebook: Rulebook,
  {
    since,
    until,
    ...filters
  }: { since?: number; until?: number; verdict?: RequestVerdict; outcome?: RunState; kind?: EntryKind },
): string {
  const spelt = (at?: number): string | undefined =>
    at === undefined ? undefined : localTime(rulebook, at).toFormat("yyyy-MM-dd'T'HH:mmZZ");
  return withQuery('/console/requests', { ...filters, since: spelt(since), until: spelt(until) });
}

// The chart's heights are pixels and its widths per cent, so it fits any screen while its text keeps its size.
const TOP = 18;
const PLOT = 168;
const HEIGHT = TOP + PLOT + 24;
const GRID_LINES = 3;
const LABEL_EVERY = 7;

/** The smallest of 1, 2, 5, 10, 20 and so on with which the grid reaches `highest`. */
function gridStep(highest: number): number {
  const least = Math.max(1, highest / GRID_LINES);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function chart(rulebook: Rulebook, days: readonly DayCounts[]): Html {
  const highest = Math.max(1, ...days.map(({ runs, refused }) => runs + refused));
  const step = gridStep(highest);
  const lines = Math.ceil(highest / step);
  const y = (count: number): number => Math.round(10 * (TOP + PLOT * (1 - count / (step * lines)))) / 10;
  const x = (position: number): string => `${((100 * position) / days.length).toFixed(2)}%`;

  const grid = Array.from({ length: lines + 1 }, (_, line) => {
    const level = y(line * step);
    return html`<line x1="0" x2="100%" y1="${level}" y2="${level}" />
      <text class="end" x="-8" y="${level + 4}">${formatNumber(line * step)}</text>`;
  });
  const columns = days.map(({ from, runs, failed, partial, refused }, index) => {
    const whole = runs - failed - partial;
    const day = localTime(rulebook, from);
    const bar = (kind: string, low: number, high: number): Html | false =>
      high > low &&
      html`<rect
        class="${kind}"
        x="${x(index + 0.16)}"
        width="${x(0.68)}"
        y="${y(high)}"
        height="${Math.max(1, y(low) - y(high))}"
      />`;
    const link = requestsPath(rulebook, { since: from, until: days[index + 1]?.from });
    const date = day.toFormat('ccc d MMM');
    const age = days.length - 1 - index;
    const label = age === 0 ? 'Today' : day.toFormat('d MMM');
    return html`<a href="${link}">
        <title>
          ${date}: ${formatCount(runs, 'run')}, of which ${formatNumber(failed)} failed and ${formatNumber(partial)}
          partial; ${formatNumber(refused)} refused
        </title>
        <rect class="day" x="${x(index)}" width="${x(1)}" y="${TOP}" height="${PLOT}" />
        ${bar('ran', 0, whole)}${bar('failed', whole, runs)}${bar('refused', runs, runs + refused)}
      </a>
      ${age % LABEL_EVERY === 0 && html`<text x="${x(index + 0.5)}" y="${HEIGHT - 4}">${label}</text>`}`;
  });
  return html`<div class="chart">
    <svg width="100%" height="${HEIGHT}" role="group" aria-label="Runs and refusals by day">${grid}${columns}</svg>
  </div>`;
}

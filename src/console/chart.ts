import { html } from 'hono/html';
import type { DayCounts } from '../audit/query/overview.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Html } from './layout.js';
import { formatCount, formatNumber, localTime, requestsPath } from './parts.js';

// Heights are pixels and widths per cent, so the chart fits any screen while its text keeps its size.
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

export function chart(rulebook: Rulebook, days: readonly DayCounts[]): Html {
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
  const columns = days.map(({ from, runs, failed, refused }, index) => {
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
    const age = days.length - 1 - index;
    const label = age === 0 ? 'Today' : day.toFormat('d MMM');
    return html`<a href="${link}">
        <title>
          ${day.toFormat('ccc d MMM')}: ${formatCount(runs, 'run')}, of which ${formatNumber(failed)} failed;
          ${formatNumber(refused)} refused
        </title>
        <rect class="day" x="${x(index)}" width="${x(1)}" y="${TOP}" height="${PLOT}" />
        ${bar('ran', 0, runs - failed)}${bar('failed', runs - failed, runs)}${bar('refused', runs, runs + refused)}
      </a>
      ${age % LABEL_EVERY === 0 && html`<text x="${x(index + 0.5)}" y="${HEIGHT - 4}">${label}</text>`}`;
  });
  return html`<div class="chart">
    <svg width="100%" height="${HEIGHT}" role="group" aria-label="Runs and refusals by day">${grid}${columns}</svg>
  </div>`;
}

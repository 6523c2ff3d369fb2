import { html } from 'hono/html';
import { DateTime } from 'luxon';
import type { Entry } from '../audit/query/entries.js';
import type { RequestVerdict } from '../domain/audit/event.js';
import type { RunState } from '../domain/run/run.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { Html } from './layout.js';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'quiet';

const STATUS_BADGES: Readonly<Record<RunState | RequestVerdict, readonly [string, Tone]>> = {
  awaiting_confirmation: ['Awaits a yes', 'quiet'],
  awaiting_approval: ['Awaits approval', 'busy'],
  scheduled: ['Scheduled', 'quiet'],
  queued: ['Queued', 'busy'],
  launching: ['Launching', 'busy'],
  running: ['Running', 'busy'],
  unknown: ['Unknown', 'bad'],
  successful: ['Successful', 'good'],
  partial: ['Partial', 'bad'],
  failed: ['Failed', 'bad'],
  canceled: ['Cancelled', 'quiet'],
  not_launched: ['Not launched', 'bad'],
  withdrawn: ['Withdrawn', 'quiet'],
  expired: ['Expired', 'quiet'],
  denied: ['Refused', 'warn'],
  allowed: ['Allowed', 'good'],
  asked: ['Asked back', 'quiet'],
  none: ['No request', 'quiet'],
  error: ['Error', 'bad'],
};

export function statusBadge(status: RunState | RequestVerdict): Html {
  return badge(...STATUS_BADGES[status]);
}

export function entryBadge({ kind, act, outcome, verdict }: Entry): Html {
  if (kind === 'pause') return act === 'pause' ? badge('Paused', 'warn') : badge('Resumed', 'good');
  return statusBadge(outcome ?? verdict);
}

export function badge(text: string, tone: Tone): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function environmentTag({ environments }: Rulebook, name: string | null): Html | undefined {
  if (name === null) return undefined;
  return html`<span class="tag ${environments.get(name)?.production ? 'production' : ''}">${name}</span>`;
}

export function localTime({ settings }: Rulebook, at: number | Date | string): DateTime {
  return DateTime.fromJSDate(new Date(at), { zone: settings.timezone }).setLocale('en');
}

export function timeTag(rulebook: Rulebook, at: number | Date | string, format = 'd MMM yyyy, HH:mm'): Html {
  const moment = localTime(rulebook, at);
  return html`<time datetime="${moment.toISO()}" title="${moment.toISO()}">${moment.toFormat(format)}</time>`;
}

export function formatNumber(count: number): string {
  return count.toLocaleString('en');
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few, with the rest one click away. */
export function nameList(names: readonly string[], most: number): Html {
  const items = names.map((name, index) => html`<span class="name">${name}${index < names.length - 1 && ','}</span> `);
  if (names.length <= most) return html`${items}`;
  return html`${items.slice(0, most)}
    <details class="rest">
      <summary>and ${formatNumber(names.length - most)} more</summary>
      ${items.slice(most)}
    </details>`;
}

export function requestPath(requestId: string): string {
  return `/console/requests/${encodeURIComponent(requestId)}`;
}

export function emptyNote(text: string): Html {
  return html`<p class="empty">${text}</p>`;
}

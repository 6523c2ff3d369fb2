import type { Evidence } from './checker/evidence.js';
import type { Tally } from './tally.js';

export function printFigures({ jobs, events, requests, updates, messages }: Evidence, tally: Tally): void {
  const endings = new Map<string, number>();
  const confirmed = new Set(events.filter(({ kind }) => kind === 'yes').map(({ requestId }) => requestId));
  for (const { id, outcome, reasons } of requests) {
    const ending = [confirmed.has(id) ? 'confirmed:' : 'not confirmed:', outcome ?? 'refused', ...reasons].join(' ');
    endings.set(ending, (endings.get(ending) ?? 0) + 1);
  }
  const sought = events.filter(({ kind, json }) => kind === 'launched' && JSON.parse(json).sought);

  printCounts('Work', [
    ['requests', requests.length],
    ['confirmed requests', confirmed.size],
    ['jobs in AWX', jobs.length],
    ['jobs found by searching AWX', sought.length],
    ['updates', updates.length],
    ['messages from the bot', messages.length],
    ['audit events', events.length],
  ]);
  printCounts('Endings', [...endings].sort());
  printCounts('Faults', [...tally.counts].sort());
  console.log('\nRecovery, in real seconds');
  for (const [what, seconds] of tally.seconds) {
    const sorted = seconds.toSorted((a, b) => a - b);
    const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)!].map((value) => value.toFixed(1));
    console.log(`${String(seconds.length).padStart(7)}  ${what}: median ${median}, worst ${worst}`);
  }
}

export function printVerdicts(verdicts: Record<string, readonly string[]>): void {
  console.log('\nChecks');
  for (const [rule, violations] of Object.entries(verdicts)) {
    console.log(`${(violations.length > 0 ? 'FAILED' : 'ok').padStart(7)}  ${rule}`);
    for (const violation of violations.slice(0, 10)) console.log(`           ${violation}`);
    if (violations.length > 10) console.log(`           and ${violations.length - 10} more`);
  }
}

function printCounts(title: string, counts: readonly (readonly [string, number])[]): void {
  console.log(`\n${title}`);
  for (const [what, count] of counts) console.log(`${String(count).padStart(7)}  ${what}`);
}

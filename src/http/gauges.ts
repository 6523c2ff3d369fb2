import { Gauge, type Registry } from 'prom-client';
import { UNFINISHED } from '../domain/run/run.js';
import type { Gauges } from '../store/gauges.js';

/** Returns what sets the gauges for one scrape. With no answer from the database, its figures are absent, not stale. */
export function gaugeMetrics(registry: Registry): (stored: Gauges | undefined, leading: boolean) => void {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] });

  const up = gauge('interlock_database_up', '1 if the database answered this scrape.');
  const leader = gauge('interlock_leader', '1 if this process runs the loops.');
  const size = gauge('interlock_queue_size', 'Waiting updates, messages and confirmed runs.', 'queue');
  const age = gauge('interlock_queue_age_seconds', 'How long the oldest in the queue has waited.', 'queue');
  const runs = gauge('interlock_runs', 'Runs that have not ended.', 'state');
  const unknown = gauge('interlock_unknown_launches', 'Runs that an operator must settle.');
  const paused = gauge('interlock_paused', '1 under the stop switch. The environment * is all of them.', 'environment');
  const version = gauge('interlock_rulebook_version', 'The version of the rulebook in force.');

  return (stored, leading) => {
    up.set(stored ? 1 : 0);
    leader.set(leading ? 1 : 0);
    for (const labelled of [size, age, runs, paused]) labelled.reset();
    for (const plain of [unknown, version]) plain.remove();
    if (!stored) return;

    for (const { queue, ...backlog } of stored.queues) {
      size.set({ queue }, backlog.size);
      age.set({ queue }, backlog.age);
    }
    for (const state of UNFINISHED) runs.set({ state }, stored.runs[state] ?? 0);
    unknown.set(stored.runs.unknown ?? 0);
    paused.set({ environment: '*' }, 0);
    for (const environment of stored.paused) paused.set({ environment: environment || '*' }, 1);
    version.set(stored.rulebookVersion);
  };
}

import type { JobEvent } from '../../domain/run/job-event.js';

/** One run of a play over some hosts. Without `serial`, a play is one batch. */
export interface Batch {
  /** From 1. */
  readonly play: number;
  readonly tasks: JobEvent[];
  readonly trouble: JobEvent[];
  readonly results: JobEvent[];
}

export function splitIntoBatches(
  outline: readonly JobEvent[],
  trouble: readonly JobEvent[] = [],
  results: readonly JobEvent[] = [],
): Batch[] {
  const batches: Batch[] = [];
  const [troubles, ends] = [new Set(trouble), new Set(results)];
  let playId = '';
  for (const event of [...new Set([...outline, ...trouble, ...results])].sort((a, b) => a.counter - b.counter)) {
    const batch = batches.at(-1);
    if (event.kind === 'playbook_on_play_start') {
      const samePlay = playId !== '' && event.playId === playId;
      batches.push({ play: (batch?.play ?? 0) + (samePlay ? 0 : 1), tasks: [], trouble: [], results: [] });
      playId = event.playId;
    }
    if (event.kind === 'playbook_on_task_start') batch?.tasks.push(event);
    if (troubles.has(event)) batch?.trouble.push(event);
    if (ends.has(event)) batch?.results.push(event);
  }
  return batches;
}

import type { Refusal } from '../../domain/request/refusal.js';
import type { Pause } from '../../domain/run/stored-facts.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Guard } from './guard.js';

/** A name that has left the rulebook may now be any environment's, so it matches them all. */
export function activePause(pauses: readonly Pause[], name: string, { environments }: Rulebook): Refusal | undefined {
  const found = pauses.find(
    ({ environment }) => environment === undefined || environment === name || !environments.has(name),
  );
  if (found) return { code: 'paused', by: found.by, environment: found.environment };
  const stray = pauses.find(({ environment = name }) => !environments.has(environment));
  return stray && { code: 'paused', by: stray.by, environment: stray.environment, gone: true };
}

export const pause: Guard = ({ rulebook, placement }, { pauses }) =>
  activePause(pauses, placement.environment.name, rulebook);

import type { Refusal } from '../../domain/request/refusal.js';
import type { Pause } from '../../domain/run/stored-facts.js';
import type { Guard } from './guard.js';

export function activePause(pauses: readonly Pause[], name: string): Refusal | undefined {
  const found = pauses.find(({ environment }) => environment === undefined || environment === name);
  return found && { code: 'paused', by: found.by, environment: found.environment };
}

export const pause: Guard = ({ placement }, { pauses }) => activePause(pauses, placement.environment.name);

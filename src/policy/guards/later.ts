import { LIMITS } from '../../domain/limits.js';
import type { Guard } from './guard.js';

export const later: Guard = ({ request }, { now, scheduledRuns }) => {
  if (!request.later) return undefined;
  if (request.later.at <= now) return { code: 'invalid_time', why: 'past' };
  if (request.later.at > now + LIMITS.scheduleAheadMs) return { code: 'invalid_time', why: 'too_far' };
  return scheduledRuns >= LIMITS.scheduledRunsEach ? { code: 'invalid_time', why: 'too_many' } : undefined;
};

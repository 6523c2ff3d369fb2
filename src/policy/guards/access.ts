import { accessEnded } from '../access.js';
import { startTime, type Guard } from './guard.js';

export const access: Guard = (authorized, facts) =>
  accessEnded(authorized.person, Math.max(facts.now, startTime(authorized, facts)));

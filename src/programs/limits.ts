import { DAY, HOUR } from '../lib/time.js';

/** docs/agents.md lists these. */
export const PROGRAM_LIMITS = {
  inviteMs: HOUR,
  invitedTokenMs: 90 * DAY,
  longestTokenMs: 730 * DAY,
  openCards: 3,
  callsPerMinute: 600,
  bodyBytes: 32 * 1024,
} as const;

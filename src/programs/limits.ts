import { DAY, HOUR, MINUTE } from '../lib/time.js';

/** docs/agents.md lists these. */
export const PROGRAM_LIMITS = {
  inviteMs: HOUR,
  invitedTokenMs: 90 * DAY,
  longestTokenMs: 730 * DAY,
  openCards: 3,
  callsPerMinute: 600,
  bodyBytes: 32 * 1024,
} as const;

/** Counts each program's calls in this process, a minute at a time. Only programs with a good token get an entry. */
export class CallRate {
  readonly #minutes = new Map<string, { readonly ends: number; calls: number }>();

  /** Counts a call, and gives how long the program must wait: 0 if it may go on. */
  waitFor(program: string, now: number): number {
    const known = this.#minutes.get(program);
    const minute = known && now < known.ends ? known : { ends: now + MINUTE, calls: 0 };
    this.#minutes.set(program, minute);
    return ++minute.calls > PROGRAM_LIMITS.callsPerMinute ? minute.ends - now : 0;
  }
}

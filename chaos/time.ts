import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };
export const SPEED = 10;
export const CLOCK_PRELOAD = new URL('fast-clock.mjs', import.meta.url).href;

const origin = Date.now();
export const CHAOS_CLOCK = JSON.stringify({ origin, speed: SPEED });

export async function speedUpOwnClock(): Promise<void> {
  process.env.CHAOS_CLOCK = CHAOS_CLOCK;
  await import(CLOCK_PRELOAD);
}

/** PostgreSQL keeps real time. */
export const onFastClock = (realMs: number): number => origin + (realMs - origin) * SPEED;

/** For comparing with PostgreSQL's microseconds: a launch call can follow its commit within one tick of `Date.now`. */
export const preciseNow = (): number => onFastClock(performance.timeOrigin + performance.now());

/** The first truthy answer, or nothing after `limitMs` of real time. */
export async function until<T>(look: () => T | Promise<T>, limitMs: number, gapMs = 50): Promise<T | undefined> {
  const end = performance.now() + limitMs;
  do {
    const found = await look();
    if (found) return found;
    await sleep(gapMs);
  } while (performance.now() < end);
  return undefined;
}

import { hash, timingSafeEqual } from 'node:crypto';
import { boundedBody } from '../lib/bounded-body.js';
import type { Log } from '../lib/log.js';

export type WebhookHandler = (request: Request) => Promise<Response>;

const LARGEST_UPDATE_BYTES = 1024 * 1024;

// Hashes have one length, so comparing them tells nothing of the secret's.
const hashOf = (text: string): Buffer => hash('sha256', text, 'buffer');

/** Telegram repeats an update until it gets a 200, so that is given only once the update is stored. */
export function webhookHandler(store: (update: unknown) => Promise<void>, secret: string, log: Log): WebhookHandler {
  const expected = hashOf(secret);

  async function statusOf(request: Request): Promise<number> {
    const given = request.headers.get('X-Telegram-Bot-Api-Secret-Token');
    if (!given || !timingSafeEqual(hashOf(given), expected)) return 401;
    let update: unknown;
    try {
      const body = await boundedBody(request.body, LARGEST_UPDATE_BYTES);
      if (body === undefined) return 413;
      update = JSON.parse(body.toString());
    } catch {
      return 400;
    }
    try {
      await store(update);
      return 200;
    } catch (err) {
      log.warn({ err }, 'Could not store an update; Telegram will send it again');
      return 503;
    }
  }

  return async (request) => new Response(null, { status: await statusOf(request) });
}

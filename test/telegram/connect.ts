import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { IncomingUpdate } from '../../src/domain/chat/update.js';
import { connectTelegram, telegramCourier } from '../../src/telegram/telegram.js';
import { startFakeTelegram } from '../support/fake-telegram.js';

export async function serve(options = {}) {
  const fake = await startFakeTelegram(options);
  const stop = new AbortController();
  onTestFinished(async () => {
    stop.abort();
    await fake.close();
  });
  const settings = { token: fake.token, apiRoot: fake.url, pacing: false, log: pino({ level: 'silent' }) };
  return { fake, stop, signal: stop.signal, settings };
}

export async function connect({ pacing = false, privacy = true } = {}) {
  const served = await serve({ privacy });
  const options = { ...served.settings, pacing };
  const telegram = { ...(await connectTelegram(options, served.signal)), courier: telegramCourier(options) };
  const received: IncomingUpdate[] = [];
  const receive = async (batch) => void received.push(...batch);
  const poll = (store = receive, onConflict = () => {}) => telegram.poll(store, served.signal, { onConflict });
  return { ...served, telegram, received, receive, poll };
}

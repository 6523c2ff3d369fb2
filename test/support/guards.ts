import { expect } from 'vitest';
import { startWorld } from './world.js';

/** A world whose jobs do not wait for one another in AWX, with the checks that every guard's scenario repeats. */
export async function startGuardedWorld(edits = {}, options = {}) {
  const world = await startWorld({ edits, sandbox: { allowSimultaneous: true }, ...options });
  const { awx, requests } = world;

  /** The `audit_requests` row of the request that this message names. */
  const rowOf = async (message) => (await requests()).find((row) => row.request_id === requestIdOf(message));

  /** Asks, and is refused in these words: the log has the code, and AWX gets no launch. */
  async function refused(speaker, text, code, ...words) {
    const before = awx.launches.length;
    speaker.says(text);
    const message = await speaker.sees(code, ...words);
    const offers = message.text.includes('as a pattern or a group') ? ['Leave these hosts out'] : [];
    if (message.text.includes('Run it there first')) offers.push(expect.stringMatching(/^Run it in /));
    expect(message.buttons.flat().map(({ label }) => label)).toEqual(offers);
    expect((await requests()).at(-1)).toMatchObject({
      verdict: 'denied',
      reasons: expect.arrayContaining([code]),
      job_id: null,
    });
    expect(awx.launches).toHaveLength(before);
    return message;
  }

  /** The speaker's next message says that a run which had a card will not launch. */
  async function seesStopped(speaker, code, ...words) {
    const message = await speaker.sees('Stopped before the launch', code, ...words);
    expect(await rowOf(message)).toMatchObject({
      verdict: 'denied',
      reasons: expect.arrayContaining([code]),
      outcome: 'denied',
      job_id: null,
    });
    return message;
  }

  /** Confirms the card, and the gate refuses it. */
  async function stoppedAtGate(speaker, card, code, ...words) {
    const before = awx.launches.length;
    speaker.presses(card);
    await seesStopped(speaker, code, ...words);
    expect(awx.launches).toHaveLength(before);
  }

  /** Confirms the card, and returns its job's id. */
  function confirms(speaker, card) {
    const count = awx.launches.length + 1;
    speaker.presses(card);
    return world.launched(count);
  }

  /** Fails if any of these people has a message that the test has not read. */
  async function silent(...speakers) {
    await world.settled();
    for (const { id } of speakers) expect(world.telegram.unread(id).map(({ text }) => text)).toEqual([]);
  }

  const lastLaunch = () => awx.launches.at(-1).body;
  return Object.assign(world, { rowOf, refused, seesStopped, stoppedAtGate, confirms, silent, lastLaunch });
}

export function requestIdOf(message) {
  return /(?:Request|Запрос) (\w+)$/m.exec(message.text)[1];
}

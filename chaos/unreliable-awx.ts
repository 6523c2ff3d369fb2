import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Sandbox } from '../test/support/sandbox.js';
import type { Dice } from './dice.js';
import type { Tally } from './tally.js';
import { preciseNow, sleep } from './time.js';

const LAUNCH_FAULTS = {
  'dropped before it took effect': 0.004,
  '502 before it took effect': 0.004,
  'took effect late': 0.02,
  'dropped, and took effect late': 0.01,
  'reply dropped': 0.04,
  'reply replaced by a 502': 0.03,
  'reply late': 0.03,
  'reply dropped, job listed late': 0.02,
  'reply dropped, job listed after the search gave up': 0.003,
};
const OTHER_FAULTS = { dropped: 0.004, '502': 0.004, late: 0.005 };

/** Runs while a launch call is held: before AWX sees it, or after it took effect. */
export type Ambush = { readonly when: 'before' | 'after'; readonly strike: () => Promise<void> };

export type UnreliableAwx = Awaited<ReturnType<typeof startUnreliableAwx>>;

/** A proxy before the simulated AWX that spoils calls at random. It also ends the jobs, some with a failure. */
export async function startUnreliableAwx(sandbox: Sandbox, dice: Dice, tally: Tally) {
  const [launchDice, otherDice] = [dice.for('launches'), dice.for('other calls')];
  const state = { faulty: true, down: false, ambush: undefined as Ambush | undefined };
  /** When each job's launch call arrived. */
  const calledAt = new Map<number, number>();

  async function forward({ method, url, headers }: IncomingMessage, body: Buffer) {
    const [reply] = await once(request(sandbox.url + url, { method, headers }).end(body), 'response');
    return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
  }

  function runJob(id: number, hiddenMs: number): void {
    const job = sandbox.jobs.get(id);
    job.hidden = hiddenMs > 0;
    setTimeout(() => (job.hidden = false), hiddenMs);
    const ending = { failedHosts: launchDice.chance(0.1) ? job.hosts.slice(-1) : [], resultsLate: true };
    void sleep(launchDice.between(300, 3000)).then(async () => {
      if (job.finishedAt === undefined) sandbox.finish(id, ending);
      await sleep(200);
      sandbox.jobs.deliverResults(id);
    });
  }

  async function launch(incoming: IncomingMessage, body: Buffer, response: ServerResponse) {
    const arrivedAt = preciseNow();
    const { ambush } = state;
    state.ambush = undefined;
    const fault = (state.faulty && !ambush && launchDice.among(LAUNCH_FAULTS)) || '';
    if (fault) tally.count(`AWX launch: ${fault}`);

    if (ambush?.when === 'before') await ambush.strike();
    if (fault.startsWith('dropped')) response.destroy();
    if (fault.endsWith('before it took effect')) return undefined;
    if (fault.endsWith('took effect late')) await sleep(launchDice.between(500, 4000));

    const reply = await forward(incoming, body);
    if (reply.status === 201) {
      const { job } = JSON.parse(String(reply.body));
      calledAt.set(job, arrivedAt);
      runJob(
        job,
        fault.endsWith('gave up') ? 21_000 : fault.endsWith('listed late') ? launchDice.between(1000, 5000) : 0,
      );
    }

    if (ambush?.when === 'after') await ambush.strike();
    if (fault === 'reply late') await sleep(launchDice.between(500, 4000));
    if (fault.startsWith('reply dropped')) response.destroy();
    return fault.endsWith('502') ? undefined : reply;
  }

  async function other(incoming: IncomingMessage, body: Buffer, response: ServerResponse) {
    const fault = state.faulty ? otherDice.among(OTHER_FAULTS) : undefined;
    if (fault) tally.count(`AWX read or cancel: ${fault}`);
    const reply = await forward(incoming, body);
    if (fault === 'late') await sleep(otherDice.between(300, 1500));
    if (fault === 'dropped') response.destroy();
    return fault === '502' ? undefined : reply;
  }

  const server = createServer(async (incoming, response) => {
    // A caller that was killed while sending leaves half a request.
    const body = await buffer(incoming).catch(() => undefined);
    if (!body || state.down) return void response.destroy();
    const launches = incoming.method === 'POST' && incoming.url!.endsWith('/launch/');
    const reply = await (launches ? launch : other)(incoming, body, response).catch(() => undefined);
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.writeHead(502, { 'content-type': 'text/html' }).end('<h1>Bad Gateway</h1>');
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, calledAt, sandbox });
}

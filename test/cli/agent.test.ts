import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/cli/settings.js';
import { agentFor, awxFrom } from '../../src/cli/wiring/connections.js';
import { apiFor } from '../../src/telegram/api.js';
import { ROOT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

const CA = join(ROOT, 'test/llm/tls/throwaway.crt');
const KEY = join(ROOT, 'test/llm/tls/throwaway.key');
const AAP = '/api/controller/v2/';

async function portOf(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), sockets.forEach((socket) => socket.destroy())));
  return server.address().port;
}

/** TLS in front of a fake. Like AAP's gateway, it has AWX's API under another prefix alone. */
async function gateway(behind) {
  const server = https.createServer({ cert: readFileSync(CA), key: readFileSync(KEY) }, (request, response) => {
    if (request.url.startsWith('/api/v2/')) return void response.writeHead(404).end();
    const { method, headers, url } = request;
    const onward = http.request(behind + url.replace(AAP, '/api/v2/'), { method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
    response.on('close', () => onward.destroy());
  });
  server.keepAliveTimeout = 0;
  return `https://127.0.0.1:${await portOf(server)}`;
}

async function startProxy() {
  const tunnels = [];
  const server = http.createServer().on('connect', (request, client) => {
    const tunnel = { to: request.url, login: request.headers['proxy-authorization'], open: true };
    tunnels.push(tunnel);
    const onward = connect(Number(request.url.split(':')[1]), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(onward).pipe(client);
    });
    const end = () => ((tunnel.open = false), client.destroy(), onward.destroy());
    for (const socket of [client, onward]) socket.on('error', end).on('close', end).on('end', end);
  });
  // By name, while the services go by address: a certificate must be checked against the service.
  return { url: `http://bot:proxy-pass@localhost:${await portOf(server)}`, tunnels };
}

async function site() {
  const world = await startWorld();
  await world.bot.stop();
  const proxy = await startProxy();
  const direct = {
    TELEGRAM_API_ROOT: await gateway(world.telegram.url),
    TELEGRAM_CA_FILE: CA,
    CONTROLLER_HOST: await gateway(world.awx.url),
    CONTROLLER_CA_FILE: CA,
    CONTROLLER_API_PREFIX: AAP,
  };
  return { world, proxy, direct, proxied: { ...direct, TELEGRAM_PROXY: proxy.url, CONTROLLER_PROXY: proxy.url } };
}

async function clients(world, env) {
  const settings = readSettings({ ...world.environment, ...env });
  const apiRoot = settings.TELEGRAM_API_ROOT;
  const agent = await agentFor('TELEGRAM', apiRoot, settings);
  return { awx: await awxFrom(settings), telegram: apiFor({ token: world.telegram.token, apiRoot, agent }, 30) };
}

test("a run goes through a proxy and a private CA, under AAP's prefix", async () => {
  const { world, proxy, proxied } = await site();
  await world.startReplica(proxied);
  expect((await world.as('engineer1').runs('restart nginx on staging')).text).toContain('successful');

  const hosts = [proxied.TELEGRAM_API_ROOT, proxied.CONTROLLER_HOST].map((url) => new URL(url).host);
  expect(new Set(proxy.tunnels.map(({ to }) => to))).toEqual(new Set(hosts));
  expect(proxy.tunnels[0].login).toBe(`Basic ${btoa('bot:proxy-pass')}`);
  expect(world.logLines.join('')).not.toContain('proxy-pass');
});

test('a CA holds only for its own service and its own name', async () => {
  const { world, direct, proxied } = await site();
  for (const env of [direct, proxied]) {
    const one = await clients(world, { ...env, TELEGRAM_CA_FILE: '' });
    await expect(one.telegram.getMe()).rejects.toThrow();
    expect((await one.awx.me()).id).toBeGreaterThan(0);

    const misnamed = await clients(world, {
      ...env,
      CONTROLLER_HOST: env.CONTROLLER_HOST.replace('127.0.0.1', 'localhost'),
    });
    await expect(misnamed.awx.me()).rejects.toThrow(/CERT|certificate/);
    expect((await misnamed.telegram.getMe()).username).toBe('interlock_bot');
  }
  await expect(clients(world, { CONTROLLER_CA_FILE: KEY })).rejects.toThrow('CONTROLLER_CA_FILE: the file holds no');
});

test('the idle time-out closes an unused connection, but not a long poll or a slow launch', async () => {
  const { world, proxy, direct, proxied } = await site();
  const template = world.awx.template('Restart nginx');
  const body = { inventory: world.awx.inventory('Staging').id, job_type: 'run' };
  const slow = world.awx.intercept({ method: 'POST', hold: true, times: 2 });
  let release;
  let polls = 0;
  const held = new Promise((resolve) => (release = resolve));
  world.telegram.intercept('getUpdates', () => (polls++, held));

  const calls = [];
  for (const env of [direct, proxied]) {
    const { awx, telegram } = await clients(world, env);
    // So that the slow calls reuse connections, which carry the time-out from the pool.
    await Promise.all([awx.me(), telegram.getMe()]);
    calls.push(awx.launch(template.id, body), telegram.getUpdates({ timeout: 30 }));
  }
  await expect.poll(() => polls).toBe(2);
  await (await clients(world, proxied)).awx.me();
  await expect.poll(() => proxy.tunnels.at(-1).open).toBe(false);

  slow.release();
  release([]);
  expect(await Promise.all(calls)).toMatchObject([{ kind: 'accepted' }, [], { kind: 'accepted' }, []]);
});

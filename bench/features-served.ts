// What a running bot serves: chat commands, the console's pages and the MCP tools.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once as event } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { printed } from './features-site.js';
import { FIRST_ID } from './generate.js';
import { median } from './report.js';
import { mustBeCard, timed } from './stage.js';

const PATIENCE_MS = 30_000;
const REQUESTS = 9;

export async function servedFeatures(site, clock) {
  const bot = site.start(['serve']);
  const ended = event(bot, 'close');
  try {
    let url;
    await clock.once('serve, until it is ready', async () => {
      [, url] = await printed(bot, /"url":"([^"]+)".*is ready/);
    });
    for (const part of [chat, pages, tools]) await part({ ...site, url }, clock);
  } finally {
    bot.kill();
    await ended;
  }
}

async function chat({ telegram, messages, db }, { repeated }) {
  async function ask(text) {
    while (telegram.unread(FIRST_ID).length > 0) await telegram.nextMessage(FIRST_ID);
    telegram.userSays(FIRST_ID, text);
    const silence = sleep(PATIENCE_MS, { text: 'No reply came.', buttons: [] }, { ref: false });
    return Promise.race([telegram.nextMessage(FIRST_ID), silence]);
  }

  // A job that never ends gives every list of runs something to show.
  telegram.press(FIRST_ID, mustBeCard(await ask(messages[0])));
  const settled = `select from runs where state = 'running' and not exists (select from outbox where pending)`;
  for (const until = Date.now() + PATIENCE_MS; (await db.query(settled)).length === 0; await sleep(50))
    assert.ok(Date.now() < until, 'The confirmed run did not start.');

  const playbook = /[a-z]+-[a-z]+-\d+/;
  for (const command of ['/help', '/playbooks', '/playbooks restart', '/status', '/history', '/audit'])
    await repeated(`chat ${command}`, async () => assert.match((await ask(command)).text, playbook));
}

async function pages({ url, run, person, db }, { once, repeated }) {
  const link = await run(['console', '--as', person], /sign-in/, { env: { HTTP_PUBLIC_URL: url } });
  let cookie;
  await once('console sign-in', async () => {
    const { headers } = await fetch(link.trim(), { method: 'POST', redirect: 'manual' });
    [cookie] = headers.get('set-cookie').split(';');
  });

  const [{ request_id: id }] = await db.query(`select request_id from audit_requests where outcome = 'failed' limit 1`);
  const request = /href="\/console\/requests\/\w+"/;
  for (const [name, path, expected] of [
    ['overview', '', request],
    ['requests', '/requests', request],
    ['requests, filtered', '/requests?text=nginx&verdict=denied', request],
    ['timeline', `/requests/${id}`, /failed/i],
    ['findings', '/findings', /class="finding"/],
    ['access', '/access', /restart-nginx-0/],
  ]) {
    await repeated(`console ${name}`, async () => {
      const reply = await fetch(`${url}/console${path}`, { headers: { cookie } });
      assert.equal(reply.status, 200);
      assert.match(await reply.text(), expected);
    });
  }
}

async function tools({ url, run, person, size, rulebook }, { repeated, record }) {
  const token = await run(['token', 'create', 'agent', '--for', person], /^ilk_/);
  const client = new Client({ name: 'benchmark', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token.trim()}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));

  async function call(name, args, expected) {
    const { structuredContent: answer, content } = await client.callTool({ name, arguments: args });
    for (const [key, value] of Object.entries(expected)) assert.equal(answer?.[key], value, content[0].text);
    return answer;
  }

  const { alias, targets } = rulebook.playbooks.values().next().value;
  // Its last target is the log's, on which the chat's job does not run.
  const request = { playbook: alias, environment: 'dev', targets: [[...targets].at(-1)] };
  await repeated('MCP list_playbooks', () => call('list_playbooks', {}, { total: size.playbooks }));
  await repeated('MCP check_request', () => call('check_request', request, { verdict: 'allowed' }));

  // In turn, since a program may have only a few cards open.
  const open = { state: 'awaiting_confirmation' };
  let request_id;
  const steps = {
    request_run: async () => ({ request_id } = await call('request_run', { ...request, key: randomUUID() }, open)),
    get_run: () => call('get_run', { request_id }, open),
    cancel_run: () => call('cancel_run', { request_id }, { finished: true }),
  };
  const times = { request_run: [], get_run: [], cancel_run: [] };
  for (let round = 0; round < REQUESTS; round++)
    for (const [name, step] of Object.entries(steps)) times[name].push(await timed(step));
  for (const [name, ms] of Object.entries(times)) await record(`MCP ${name}`, () => Promise.resolve(median(ms)));
  await client.close();
}

// The bot's one poll for all jobs, beside the usual way: a poll for each job, once a second.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_ID, generateMessage, generateRulebook, picker, SIZES } from './generate.js';
import { compare, heading, median, quantile } from './report.js';
import { mustBeCard, timed, withBot } from './stage.js';

const RUNNING = 500;
const ENDED = 100;

/** The two watch in turn, since the peer's 500 requests a second would slow ours too. */
export async function watch({ server, seed }) {
  heading(`Results ready to outcome, with ${RUNNING} jobs running`);
  const size = { ...SIZES.usual, people: RUNNING + ENDED };
  const rulebook = generateRulebook(size, { seed, allSenior: true, readOnly: true });
  const pick = picker(seed);
  await withBot(server, rulebook.files, size.hosts, async ({ telegram, awx, db }) => {
    /** Ends the first jobs one by one, and times each to its `outcome()`. Then it ends the rest. */
    async function measure(watched) {
      await sleep(2000);
      const started = performance.now();
      let statusRequests = 0;
      const counting = setInterval(() => {
        statusRequests += awx.requests.splice(0).filter(({ path }) => /\/jobs\/(\?id__in|\d+\/$)/.test(path)).length;
      }, 100);
      awx.requests.length = 0;
      const delays = [];
      for (const { job, outcome } of watched.slice(0, ENDED)) {
        await sleep(pick([130, 290, 470, 710]));
        awx.finish(job);
        delays.push(timed(outcome));
      }
      const ms = await Promise.all(delays);
      clearInterval(counting);
      const rate = (statusRequests * 1000) / (performance.now() - started);
      for (const { job } of watched.slice(ENDED)) awx.finish(job);
      return { ms, rate };
    }

    for (let chat = FIRST_ID; chat < FIRST_ID + size.people; chat++) {
      telegram.userSays(chat, generateMessage(rulebook, pick));
      telegram.press(chat, mustBeCard(await telegram.nextMessage(chat)));
    }
    const running = `select job_id::int as job, (doc->'place'->>'chat')::int as chat from runs where state = 'running' order by id`;
    while ((await db.query(running)).rowCount < size.people) await sleep(100);
    await outboxDrained(db);
    const runs = (await db.query(running)).rows;
    const bulk = await measure(runs.map(({ job, chat }) => ({ job, outcome: () => telegram.nextMessage(chat) })));
    while ((await db.query(running)).rowCount > 0) await sleep(100);
    await outboxDrained(db);

    const polled = runs.map((run) => {
      const { template, settings } = awx.jobs.get(run.job);
      const job = awx.launchAs('peer', template.name, settings);
      const ended = pollUntilEnded(awx, job);
      return { job, outcome: () => ended };
    });
    const each = await measure(polled);
    await Promise.all(polled.map(({ outcome }) => outcome()));

    compare('median', 'ms', median(bulk.ms), median(each.ms), { atMost: 1 });
    compare('p95', 'ms', quantile(bulk.ms, 0.95), quantile(each.ms, 0.95), { atMost: 1 });
    compare('status requests', '/s', bulk.rate, each.rate, { atMost: 0.02 });
  });
}

async function outboxDrained(db) {
  while ((await db.query('select from outbox where pending limit 1')).rowCount > 0) await sleep(5);
}

/** The peer. It is done once it has the hosts' results: unlike the bot, it stores nothing and tells nobody. */
async function pollUntilEnded(awx, job) {
  async function get(path) {
    const reply = await fetch(`${awx.url}/api/v2/jobs/${job}/${path}`, { headers: { authorization: 'Bearer peer' } });
    assert.equal(reply.status, 200);
    return reply.json();
  }

  await sleep(Math.random() * 1000);
  for (;;) {
    const next = sleep(1000);
    if ((await get('')).event_processing_finished) break;
    await next;
  }
  await get('job_host_summaries/?page_size=200');
}

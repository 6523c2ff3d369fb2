import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_ID, generateMessage, generateRulebook, picker, SIZES } from './generate.js';
import { compare, heading, median, quantile } from './report.js';
import { mustBeCard, onStage, timed } from './stage.js';

const RUNNING = 500;
const ENDED = 100;

/** The two watch in turn, since the peer's 500 requests a second would slow ours too. */
export async function watch({ server, seed }) {
  heading(`Results ready to outcome in chat, with ${RUNNING} jobs running`);
  const size = { ...SIZES.usual, people: RUNNING + ENDED };
  const rulebook = generateRulebook(size, { seed, allSenior: true, readOnly: true });
  const pick = picker(seed);
  await onStage(server, rulebook, size.hosts, async ({ ours, floor, awx, db, quiet }) => {
    async function measure(side, jobs) {
      await sleep(2000);
      const started = performance.now();
      let statusRequests = 0;
      const counting = setInterval(() => {
        statusRequests += awx.requests.splice(0).filter(({ path }) => /\/jobs\/(\?id__in|\d+\/$)/.test(path)).length;
      }, 100);
      awx.requests.length = 0;
      const delays = [];
      for (const { job, chat } of jobs.slice(0, ENDED)) {
        await sleep(pick([130, 290, 470, 710]));
        delays.push(timed(() => (awx.finish(job), side.telegram.nextMessage(chat))));
      }
      const ms = await Promise.all(delays);
      clearInterval(counting);
      return { ms, rate: (statusRequests * 1000) / (performance.now() - started) };
    }

    for (let person = 0; person < size.people; person++) {
      ours.telegram.press(FIRST_ID + person, mustBeCard(await ours.ask(person, generateMessage(rulebook, pick))));
    }
    const running = `select job_id::int as job, (doc->'place'->>'chat')::int as chat from runs where state = 'running' order by id`;
    while ((await db.query(running)).rowCount < size.people) await sleep(100);
    await quiet();
    const own = (await db.query(running)).rows;
    const bulk = await measure(ours, own);
    for (const { job } of own.slice(ENDED)) awx.finish(job);
    while ((await db.query(running)).rowCount > 0) await sleep(100);

    const theirs = own.map(({ chat, job }) => ({
      chat,
      job: awx.launchAs('floor', awx.jobs.get(job).template.name, awx.jobs.get(job).settings),
    }));
    for (const { chat, job } of theirs) floor.telegram.userSays(chat, JSON.stringify({ watch: job }));
    const each = await measure(floor, theirs);

    compare('median', 'ms', median(bulk.ms), median(each.ms), { atMost: 1 });
    compare('p95', 'ms', quantile(bulk.ms, 0.95), quantile(each.ms, 0.95), { atMost: 1 });
    compare('status requests', '/s', bulk.rate, each.rate, { atMost: 0.02 });
  });
}

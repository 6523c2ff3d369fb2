// The floor: a bare grammY bot that takes one update at a time, commits one row and replies.
// It is plain JavaScript, so that no loader adds to its memory.
import { Agent } from 'node:http';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot } from 'grammy';
import pg from 'pg';

const { TELEGRAM_BOT_TOKEN, TELEGRAM_API_ROOT, CONTROLLER_HOST, DATABASE_URL } = process.env;
const db = new pg.Pool({ connectionString: DATABASE_URL });
await db.query('create table if not exists floor (id bigserial primary key, sender bigint, text text)');

let awx;
async function connectAwx() {
  const { default: axios } = await import('axios');
  const httpAgent = new Agent({ keepAlive: true });
  return axios.create({
    baseURL: `${CONTROLLER_HOST}/api/v2/`,
    headers: { Authorization: 'Bearer floor' },
    httpAgent,
    proxy: false,
    maxRedirects: 0,
  });
}

/** The least that a gate must read, all at once, and then the launch. */
async function launch({ template, name, body }) {
  const paths = [
    `job_templates/?name=${encodeURIComponent(name)}`,
    `job_templates/${template}/launch/`,
    `job_templates/${template}/survey_spec/`,
    `inventories/${body.inventory}/script/`,
    `jobs/?job_template=${template}&order_by=-id&page_size=1`,
  ];
  await Promise.all(paths.map((path) => awx.get(path)));
  await awx.post(`job_templates/${template}/launch/`, body);
}

/** The usual way to watch: each job on its own, once a second. */
async function watch(job, context) {
  await sleep(Math.random() * 1000);
  for (;;) {
    const next = sleep(1000);
    if ((await awx.get(`jobs/${job}/`)).data.event_processing_finished) break;
    await next;
  }
  await awx.get(`jobs/${job}/job_host_summaries/?page_size=200`);
  await context.reply(`Job ${job} ended`);
}

const bot = new Bot(TELEGRAM_BOT_TOKEN, { client: { apiRoot: TELEGRAM_API_ROOT } });
bot.on('message:text', async (context) => {
  const { text } = context.message;
  await db.query('insert into floor (sender, text) values ($1, $2)', [context.from.id, text]);
  if (!text.startsWith('{')) return context.reply('ok');
  awx ??= await connectAwx();
  const order = JSON.parse(text);
  return order.watch ? void watch(order.watch, context) : launch(order);
});
await bot.start();

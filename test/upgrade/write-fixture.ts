// Wrote ./fixture, and works only in a checkout of commit 697ef1b. Copy it there as test/upgrade/write.test.ts, then run:
//   OUT=/new/folder DATABASE_URL=postgres://EMPTY_DATABASE npx vitest run test/upgrade
// Without DATABASE_URL it leaves an embedded database in OUT/data/database, in place of the dump.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { registerToken } from '../../src/cli/commands/token.js';
import { openEmbedded } from '../../src/store/embedded.js';
import { openPostgres } from '../../src/store/postgres.js';
import { signedIn } from '../console/support.js';
import { connect } from '../mcp/programs.js';
import { interlock } from '../operations/support.js';
import { ApiError } from '../support/fake-telegram.js';
import { folderWith } from '../support/folder.js';
import { requestIdOf } from '../support/guards.js';
import { exampleFiles, OPS_CHAT } from '../support/rulebook.js';
import { startWorld } from '../support/world.js';

const { OUT, DATABASE_URL = '' } = process.env;
const DATA_DIR = join(OUT, 'data');
const SETTINGS = { DATABASE_URL, INTERLOCK_DATA_DIR: DATA_DIR };
const MINUTE = 60_000;
const LOST_REPLY = { method: 'POST', path: '/launch/', after: true, drop: true };

// A person has one open card or question at a time, so each piece of unfinished work has an engineer of its own.
const ENGINEERS = ['ann', 'boris', 'carl', 'dana', 'egor', 'fay', 'gleb', 'hana', 'igor', 'jill', 'kim', 'lev', 'mia'];
const FIRST_RULES = {
  ...Object.fromEntries(ENGINEERS.map((name, at) => [`people.${name}`, { telegram: 201 + at, roles: ['engineer'] }])),
  'environments.staging.rate_limit': '2/hour',
  'environments.prod.promote_from': 'staging',
};
const LATER_RULES = { 'environments.prod.approvals': 1 };

// The chain records the names of the machine and of its user.
vi.mock('node:os', async (original) => ({
  ...(await original()),
  hostname: () => 'bot-host',
  userInfo: () => ({ username: 'operator' }),
}));

// A test's database is thrown away, and this one must last.
vi.mock('../support/database.js', () => ({
  async freshDatabase() {
    if (DATABASE_URL) return Object.assign(openPostgres(DATABASE_URL), { url: DATABASE_URL });
    return openEmbedded(join(DATA_DIR, 'database'));
  },
}));

test('the released bot is stopped in the middle of every kind of work', { timeout: 180_000 }, async () => {
  const token = await createToken('agent', 'jill');
  const world = await startWorld({
    edits: FIRST_RULES,
    env: SETTINGS,
    sandbox: { hostCount: 27, allowSimultaneous: true },
    // Losing a launch takes the bot four minutes, after which its clock agrees with the commands'.
    at: new Date(Date.now() - 4 * MINUTE).toISOString(),
  });

  const past = await finishSomeWork(world);
  await world.edit(LATER_RULES);
  const unknown = await loseTrackOfRun(world);
  const doors = await openDoors(world, token);
  const waiting = await leaveWorkWaiting(world);
  const interrupted = await stopInMidStep(world);
  await world.db.close();

  await command('audit', 'redact', past.redacted, '--reason', 'its author asked');
  await command('pause', 'dev', '--reason', 'dev is being rebuilt');
  const proposed = exampleFiles({ ...FIRST_RULES, ...LATER_RULES, 'environments.staging.max_hosts': 2 });

  save('saved.json', {
    stoppedAt: new Date(world.now()).toISOString(),
    ...past,
    ...unknown,
    ...doors,
    ...waiting,
    ...interrupted,
    verified: await command('audit', 'verify'),
    impact: JSON.parse(await command('impact', folderWith(proposed), '--json')),
  });
  save('telegram.json', telegramState(world));
  save('awx.json', awxState(world.awx));
  cpSync(world.dir, join(OUT, 'rulebook'), { recursive: true });
  if (DATABASE_URL) writeFileSync(join(OUT, 'database.sql'), dump());
  if (!process.env.KEEP_PRIVATE_KEY) rmSync(join(DATA_DIR, 'checkpoint-key.pem'));
});

async function finishSomeWork({ as, requests }) {
  await as('ann').runs('deploy 1.10 to staging');
  await as('ann').runs('restart nginx on staging');
  await as('ann').asks('restart nginx on prod', 'environment_forbidden');
  const failure = await as('boris').runs('deploy 1.11 to staging', { failedHosts: ['stg-app-03'] });
  await as('junior1').asks('restart nginx on staging', 'Refused');
  const redacted = (await requests()).at(-1).request_id;
  await as(999).asks('restart nginx on prod');
  return { failure: addressOf(failure), redacted };
}

async function loseTrackOfRun({ as, awx, passes }) {
  awx.jobs.hideNew = true;
  const launch = awx.intercept(LOST_REPLY);
  const card = await as('carl').getsCard('update nginx config on stg-web-01 on staging');
  as('carl').presses(card);
  await launch.reached;
  awx.jobs.hideNew = false;
  passes(4 * MINUTE);
  await as('carl').sees('unknown whether this job ran');
  return { unknown: { request: requestIdOf(card), job: awx.launches.at(-1).jobId } };
}

async function openDoors(world, token) {
  const request = { key: 'nightly-1', playbook: 'collect-diagnostics', environment: 'staging', targets: ['db'] };
  const receipt = await (await connect(world.bot.url, token)).call('request_run', request);
  const card = await world.as('jill').sees('agent');
  const [invite] = /ili_\w+/.exec((await world.as('ann').asks('/invite helper')).text);
  const { cookie } = await signedIn(world);
  return { program: { token, request, receipt, card: addressOf(card) }, invite, cookie };
}

async function leaveWorkWaiting(world) {
  const { as } = world;
  const runningJob = await startJob(world, 'dana', 'update packages curl on stg-db-01 on staging');
  const card = await as('egor', { chat: OPS_CHAT }).getsCard('/run@interlock_bot deploy 1.12 to stg-app-01 on staging');
  await as('fay').getsCard('обнови конфиг приложения на stg-app-02 на стейджинге');
  const question = await as('gleb').asks('collect diagnostics on web for 30 minutes', 'Which environment?');

  as('senior1').presses(await as('senior1').getsCard('deploy 1.10 to prod'));
  await as('senior1').sees('Waiting for');
  const approval = await as('senior2').sees('Approve this run?');

  as('hana').presses(await as('hana').getsCard('remind me to restart nginx on staging in 3 hours'));
  await as('hana').sees('Scheduled');
  return { runningJob, card: addressOf(card), question: addressOf(question), approval: addressOf(approval) };
}

/** Telegram, AWX and the disk fail in turn, so that the queues are not empty when the bot stops. */
async function stopInMidStep(world) {
  const { as, awx, bot, db, events, logRefuses, settled, telegram } = world;
  const count = async (kind) => (await events(kind)).length;
  const untoldJob = await startJob(world, 'igor', 'collect diagnostics on app on staging');
  const later = await as('hana').getsCard('restart worker on stg-app-01 on staging in 2 hours');
  const launching = await as('kim').getsCard('restart nginx on stg-web-02 on staging');
  const queued = await as('lev').getsCard('restart nginx on stg-web-03 on staging');
  await settled();

  for (const method of ['sendMessage', 'editMessageText'])
    telegram.intercept(method, () => Promise.reject(new ApiError(502, 'Bad Gateway')));
  const [outcomes, yeses] = [await count('outcome'), await count('yes')];
  awx.finish(untoldJob);
  await expect.poll(() => count('outcome')).toBe(outcomes + 1);
  as('hana').presses(later);

  awx.jobs.hideNew = true;
  const launch = awx.intercept(LOST_REPLY);
  as('kim').presses(launching);
  await launch.reached;
  // It stays queued, since a template has one launch in flight at a time.
  as('lev').presses(queued);
  await expect.poll(() => count('yes')).toBe(yeses + 3);

  const mendDisk = await logRefuses('reading');
  const messages = await count('message');
  const unhandled = as('mia').says('collect diagnostics on web on staging');
  await expect.poll(() => count('message')).toBe(messages + 1);
  await bot.stop();
  await mendDisk();
  expect(await db.query('select 1 from inbox where item is not null')).toHaveLength(1);
  return { untoldJob, later: addressOf(later), lostJob: awx.launches.at(-1).jobId, unhandled };
}

async function startJob({ as, events, launched }, person, text) {
  const before = (await events('launched')).length;
  as(person).presses(await as(person).getsCard(text));
  return launched(before + 1);
}

async function createToken(program, person) {
  for (const [name, value] of Object.entries({ ...SETTINGS, INTERLOCK_DIR: folderWith(exampleFiles(FIRST_RULES)) }))
    vi.stubEnv(name, value);
  const printed = vi.spyOn(console, 'log');
  const cli = new Command();
  registerToken(cli);
  await cli.parseAsync(['token', 'create', program, '--for', person, '--environment', 'staging'], { from: 'user' });
  const [[token]] = printed.mock.calls;
  printed.mockRestore();
  vi.unstubAllEnvs();
  return token;
}

async function command(...args) {
  const { status, out } = await interlock(SETTINGS, ...args);
  expect(status, out).toBe(0);
  return out;
}

const addressOf = ({ chat, id }) => ({ chat, id });

/** Only a message that was sent with buttons is ever pressed or edited. */
function telegramState({ telegram }) {
  const lastMessageIds = {};
  for (const { chat, id } of telegram.sent) lastMessageIds[chat] = id;
  const messages = telegram.sent
    .filter(({ buttons }) => buttons.length > 0)
    .map(({ chat, id, text, buttons }) => ({ chat, id, text, buttons }));
  return { lastMessageIds, messages };
}

function awxState({ templates, inventories, jobs }) {
  return {
    templates: [...templates.values()].map(({ access, ...template }) => template),
    inventories: [...inventories.values()].map(({ id, name, groups, disabled }) => ({
      id,
      name,
      groups: Object.fromEntries(groups),
      disabled: [...disabled],
    })),
    jobs: [...jobs.all.values()].map(({ template, launchedBy, ...job }) => ({ ...job, template: template.name })),
  };
}

/** Plain statements, without pg_dump's comments and its commands for psql. */
function dump() {
  return execFileSync('pg_dump', ['--inserts', '--no-owner', '--no-privileges', DATABASE_URL], { encoding: 'utf8' })
    .replace(/^--\n-- .*\n--\n|^-- Dumped .*\n|^\\(un)?restrict .*\n/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trimStart();
}

function save(name, value) {
  writeFileSync(join(OUT, name), `${JSON.stringify(value)}\n`);
}

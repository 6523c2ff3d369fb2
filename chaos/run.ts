import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRulebook } from '../src/rulebook/load.js';
import { startSandbox } from '../test/support/sandbox.js';
import { check } from './checker/check.js';
import { startCluster } from './cluster.js';
import { collect } from './collect.js';
import { Dice } from './dice.js';
import { Havoc, type Scene } from './havoc.js';
import { keepAsking } from './people.js';
import { Replica } from './replica.js';
import { printFigures, printVerdicts } from './report.js';
import { ENVIRONMENTS, HOST_NUMBERS, PLAYBOOKS, TARGETS, writeRulebook } from './site.js';
import { Tally } from './tally.js';
import { CHAOS_CLOCK, speedUpOwnClock, until } from './time.js';
import { startUnreliableAwx } from './unreliable-awx.js';
import { startUnreliableTelegram } from './unreliable-telegram.js';

const SETTLING_MS = 90_000;
const CONFIRMED = 'select count(*)::int from audit_requests where confirmed_at is not null';
const PROGRESS = `select (select count(distinct job_id) from runs)::int as jobs,
  ((select count(*) from inbox where item is not null) + (select count(*) from outbox where pending) +
   (select count(*) from runs where state in ('awaiting_approval', 'queued', 'launching', 'running')))::int as unfinished`;

export interface Options {
  readonly requests: number;
  readonly seed: string;
  readonly program: string;
  readonly folder: string;
}

/** Returns whether every check passed. */
export async function runChaos({ requests, seed, program, folder }: Options): Promise<boolean> {
  await speedUpOwnClock();
  const dice = new Dice(seed);
  const tally = new Tally();
  writeRulebook(folder);
  const cluster = await startCluster(folder);
  const awx = await startUnreliableAwx(await startAwx(folder), dice.for('awx'), tally);
  const telegram = await startUnreliableTelegram(dice.for('telegram'), tally);

  // Nothing is inherited, so that the bots can reach only what this run has started.
  const env = {
    CHAOS_CLOCK,
    TELEGRAM_BOT_TOKEN: telegram.api.token,
    TELEGRAM_API_ROOT: telegram.api.url,
    TELEGRAM_PACING: 'off',
    CONTROLLER_HOST: awx.url,
    CONTROLLER_OAUTH_TOKEN: 'token-of-the-chaos-run',
    DATABASE_URL: cluster.url,
    HTTP_PORT: '0',
  };
  const installation = { program, cwd: folder, env };
  const ownExits: string[] = [];
  const replicas = ['a', 'b'].map((name) => {
    const replica = new Replica(installation, join(folder, `bot-${name}.log`), (code) => {
      if (ownExits.push(`bot ${name} exited with ${code}`) < 10) replica.start();
    });
    return replica;
  });
  const scene = { cluster, replicas, awx, telegram, tally };
  const havoc = new Havoc(scene, dice.for('havoc'));
  await havoc.bothReady();

  const stop = new AbortController();
  const asking = keepAsking(telegram, dice.for('people'), stop.signal);
  await havoc.wreak(async () => {
    const [{ count }] = await cluster.query(CONFIRMED);
    if (process.stdout.isTTY) process.stdout.write(`${count} confirmed\r`);
    return count >= requests;
  });
  stop.abort();
  awx.faulty = telegram.faulty = false;
  await asking;
  const settled = await until(() => isSettled(scene), SETTLING_MS, 250);
  for (const replica of replicas) await havoc.terminate(replica);

  const evidence = await collect(scene, installation);
  writeFileSync(join(folder, 'evidence.json'), JSON.stringify(evidence));
  const verdicts = {
    ...check(evidence),
    'every recovery takes under 10 s, and SIGTERM exits 0': havoc.violations,
    'no bot exits by itself': ownExits,
    'all work ends once the faults stop': settled ? [] : [JSON.stringify(await cluster.query(PROGRESS))],
  };
  printFigures(evidence, tally);
  printVerdicts(verdicts);
  return Object.values(verdicts).every((violations) => violations.length === 0);
}

async function startAwx(folder: string) {
  const hostCount = Object.keys(ENVIRONMENTS).length * TARGETS.length * HOST_NUMBERS.length;
  // With simultaneous jobs allowed, only the bot's own locks keep two of them off one host.
  const sandbox = await startSandbox({ rulebook: loadRulebook(folder), port: 0, hostCount, allowSimultaneous: true });
  for (const { alias, takesRequestId } of PLAYBOOKS) sandbox.template(alias).ask_variables_on_launch = takesRequestId;
  return sandbox;
}

async function isSettled({ cluster, awx, telegram }: Scene): Promise<boolean> {
  const acknowledged = new Set(telegram.api.acknowledged);
  if (!telegram.updates.every(({ id }) => acknowledged.has(id))) return false;
  const [{ jobs, unfinished }] = await cluster.query(PROGRESS);
  return unfinished === 0 && jobs === awx.sandbox.jobs.all.size;
}

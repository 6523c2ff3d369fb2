import { expect, onTestFinished, test } from 'vitest';
import { requireValidRulebook } from '../../src/authoring/check/check.js';
import { adoptRulebook } from '../../src/authoring/reload/keeper.js';
import { connectAwx } from '../../src/awx/client.js';
import { createLog } from '../../src/cli/log.js';
import { confirmRun } from '../../src/runs/consent/confirm.js';
import { launchThroughGate } from '../../src/runs/launch/gate.js';
import { AwxReader } from '../../src/runs/propose/awx-reader.js';
import { proposeRun } from '../../src/runs/propose/propose.js';
import { pauseRuns } from '../../src/runs/stop-switch.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { isConflict } from '../../src/store/errors.js';
import { findRun } from '../../src/store/runs.js';
import { Store } from '../../src/store/store.js';
import { freshDatabase, POSTGRES_URL } from '../support/database.js';
import { exampleFiles } from '../support/rulebook.js';
import { startSandbox } from '../support/sandbox.js';

const NUMBERS = Array.from({ length: 20 }, (_, index) => String(index + 1).padStart(2, '0'));

/** A template for each run, so that nothing but the database can put the launches in order. */
const PLAYBOOKS = Object.fromEntries(
  NUMBERS.map((number) => [
    `playbooks.task-${number}`,
    { template: `Task ${number}`, environments: ['staging', 'prod'], targets: ['web'], roles: ['senior'] },
  ]),
);

/** Gates that share only PostgreSQL and AWX. No loop runs. */
async function startGates() {
  const db = await freshDatabase();
  const candidate = await requireValidRulebook(exampleFiles(PLAYBOOKS), Date.now());
  const { rulebook } = candidate;
  const { version } = await adoptRulebook(new Store(db), candidate, 'test');
  const sandbox = await startSandbox({ rulebook, port: 0 });
  onTestFinished(() => sandbox.close());

  function replica() {
    const own = openPostgres(db.url);
    onTestFinished(() => own.close());
    const store = new Store(own);
    store.rulebooks.remember({ version, rulebook });
    const awx = connectAwx({ url: sandbox.url, token: 'token', apiPrefix: '/api/v2/' });
    const mask = (text) => text;
    return { store, awx, awxReader: new AwxReader(awx, Date.now), now: Date.now, mask, log: createLog('silent', mask) };
  }
  const replicas = [replica(), replica(), replica(), replica()];

  async function confirmed(number, environment, host, person = 'senior1') {
    const [context] = replicas;
    const request = {
      playbook: `task-${number}`,
      environment,
      targets: [host],
      except: [],
      vars: [],
      checkMode: false,
    };
    const origin = { requestId: `request${number}`, person, place: { chat: 1, group: false }, language: 'en' };
    const { run, change } = await proposeRun(context, { version, rulebook, contested: [] }, request, {
      origin,
      evidence: {},
    });
    await context.store.commit(change);
    await context.store.commit(confirmRun(rulebook, run, { by: person, at: Date.now() }, 'button'));
    return findRun(db, run.id);
  }

  /**
   * Keeps every writer from committing until `count` transactions are waiting for a lock. Without the launch lock, all
   * of them would by then have read the same facts.
   */
  async function overlapping(count, ...steps) {
    const waiting = async () =>
      (
        await db.query(
          `select count(*)::int from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
        )
      )[0].count;
    const work = [];
    await db.transaction(async (barrier) => {
      await barrier.query('lock table audit_events in exclusive mode');
      for (const [index, step] of steps.entries()) {
        work.push(step());
        await expect.poll(waiting).toBeGreaterThanOrEqual(count - (steps.length - 1 - index));
      }
    });
    return Promise.all(work);
  }

  const launchAll = (runs) =>
    Promise.all(
      runs.map((run, index) =>
        launchThroughGate(replicas[index % replicas.length], run).catch((error) => {
          if (!isConflict(error)) throw error;
        }),
      ),
    );
  const tally = () =>
    db.query(`select state as outcome, data->'reasons' as reasons, count(*)::int from runs r, lateral (
      select data from audit_events e where e.request_id = r.request_id and kind = 'decision' order by seq desc limit 1
    ) decision group by 1, 2 order by 1`);
  return { sandbox, replicas, confirmed, overlapping, launchAll, tally };
}

test.runIf(POSTGRES_URL)('20 simultaneous launches against a limit of 3 start exactly 3', async () => {
  const { sandbox, confirmed, overlapping, launchAll, tally } = await startGates();
  const runs = await Promise.all(NUMBERS.map((number) => confirmed(number, 'prod', `prod-web-${number}`)));

  await overlapping(20, () => launchAll(runs));

  expect(sandbox.launches).toHaveLength(3);
  expect(await tally()).toEqual([
    { outcome: 'denied', reasons: ['rate_limited'], count: 17 },
    { outcome: 'running', reasons: [], count: 3 },
  ]);
});

test.runIf(POSTGRES_URL)('20 simultaneous launches on one host have one winner', async () => {
  const { sandbox, confirmed, overlapping, launchAll, tally } = await startGates();
  const runs = await Promise.all(
    NUMBERS.map((number, index) => confirmed(number, 'staging', 'stg-web-01', `senior${(index % 2) + 1}`)),
  );

  await overlapping(20, () => launchAll(runs));

  expect(sandbox.launches).toHaveLength(1);
  expect(await tally()).toEqual([
    { outcome: 'denied', reasons: ['hosts_busy'], count: 19 },
    { outcome: 'running', reasons: [], count: 1 },
  ]);
});

test.runIf(POSTGRES_URL)('one run at four gates at once launches once', async () => {
  const { sandbox, confirmed, overlapping, launchAll, tally } = await startGates();
  const run = await confirmed('01', 'staging', 'stg-web-01');

  await overlapping(4, () => launchAll([run, run, run, run]));

  expect(sandbox.launches).toHaveLength(1);
  expect(await tally()).toEqual([{ outcome: 'running', reasons: [], count: 1 }]);
});

test.runIf(POSTGRES_URL).each([
  ['pause', { stopped: 1, stillRunning: 0 }, 'denied'],
  ['launch', { stopped: 0, stillRunning: 1 }, 'running'],
])('of a pause and a launch the %s comes first, and the answer says which', async (first, answer, outcome) => {
  const { sandbox, replicas, confirmed, overlapping, launchAll, tally } = await startGates();
  const run = await confirmed('01', 'staging', 'stg-web-01');
  const steps = [() => pauseRuns(replicas[1].store, { by: 'security1', at: Date.now() }), () => launchAll([run])];

  const results = await overlapping(2, ...(first === 'pause' ? steps : steps.toReversed()));

  expect(results).toContainEqual(expect.objectContaining(answer));
  expect(sandbox.launches).toHaveLength(answer.stillRunning);
  expect(await tally()).toMatchObject([{ outcome }]);
});

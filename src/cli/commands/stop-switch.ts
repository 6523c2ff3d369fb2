import type { Command } from 'commander';
import { UserError } from '../../lib/user-error.js';
import { loadRulebook } from '../../rulebook/load.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { pauseRuns, resumeRuns } from '../../runs/stop-switch.js';
import { readPauses } from '../../store/pauses.js';
import type { Store } from '../../store/store.js';
import { maskOf, readSettings, type Settings } from '../settings.js';
import { cliActor, embeddedFolder, loggableReason, withStore } from '../wiring/store.js';

/** The stop switch must work with no usable rulebook. There is then nobody to tell. */
const NO_RULEBOOK: Rulebook = {
  playbooks: new Map(),
  environments: new Map(),
  targets: new Map(),
  roles: new Map(),
  people: new Map(),
  peopleByTelegram: new Map(),
  chats: new Map(),
  settings: { timezone: 'UTC', language: 'en', awxRoles: false, notify: {} },
};

export function register(program: Command): void {
  program
    .command('pause')
    .description('stop all launches, and end open cards and waiting runs')
    .argument('[ENVIRONMENT]', 'only in this environment')
    .option('--reason <TEXT>', 'why, for the audit log and the alert')
    .action(pauseFromCli);

  program
    .command('resume')
    .description('allow launches again')
    .argument('[ENVIRONMENT]', "lift only this environment's pause")
    .action(resumeFromCli);
}

async function pauseFromCli(environment: string | undefined, options: { reason?: string }): Promise<void> {
  const settings = readSettings();
  const reason = options.reason?.trim() ? loggableReason(options.reason, settings) : undefined;
  await withStore(settings, 'writes', async (store) => {
    const rulebook = await bestRulebook(store, settings);
    if (environment !== undefined) checkName(environment, rulebook, settings);
    const { stopped, stillRunning } = await pauseRuns(store, { by: cliActor(), at: Date.now(), environment, reason });
    console.log(
      `Paused ${describeScope(environment)}. Open cards and waiting runs ended: ${stopped}. Still in AWX: ${stillRunning}.`,
    );
    // Run from the wrong folder or shell, this would pause a database that no bot reads.
    if (store.db.embedded) {
      const folder = embeddedFolder(settings.INTERLOCK_DATA_DIR);
      console.error(`DATABASE_URL is not set, so this holds only for a bot that uses ${folder}.`);
    }
  });
}

async function resumeFromCli(environment: string | undefined): Promise<void> {
  const settings = readSettings();
  await withStore(settings, 'writes', async (store) => {
    const rulebook = await bestRulebook(store, settings);
    // A pause outlives its environment's place in the rulebook.
    const isPaused = (await readPauses(store.db)).some((one) => one.environment === environment);
    if (environment !== undefined && !isPaused) checkName(environment, rulebook, settings);
    const { lifted, remaining } = await resumeRuns(store, { by: cliActor(), at: Date.now(), environment });
    console.log(lifted ? `Lifted the pause of ${describeScope(environment)}.` : 'There was no such pause.');
    if (remaining.length > 0) {
      const names = remaining.map((one) => describeScope(one.environment)).join(', ');
      console.log(`Still paused: ${names}. To lift every pause, run interlock resume.`);
    }
  });
}

function describeScope(environment: string | undefined): string {
  return environment ?? 'all environments';
}

/** The stored rulebook, or else the files. It is only remembered, never put in force. */
async function bestRulebook(store: Store, { INTERLOCK_DIR }: Settings): Promise<Rulebook> {
  const unstored = (rulebook: Rulebook): ReturnType<Store['rulebooks']['remember']> =>
    store.rulebooks.remember({ version: 0, rulebook });
  const { rulebook } = await store.rulebooks
    .current()
    .catch(() => unstored(loadRulebook(INTERLOCK_DIR)))
    .catch(() => unstored(NO_RULEBOOK));
  return rulebook;
}

/** A mistyped name would stop nothing, and look as if it had. */
function checkName(name: string, rulebook: Rulebook, settings: Settings): void {
  if (rulebook.environments.has(name)) return;
  const plain = /^[\p{L}\d_.-]{1,64}$/u.test(name) && maskOf(settings)(name) === name;
  if (rulebook === NO_RULEBOOK && plain) {
    console.error(`Warning: no rulebook can be read, so nothing shows that ${name} is an environment's name.`);
    return;
  }
  const names = [...rulebook.environments.keys()].join(', ');
  throw new UserError(
    `That is no environment, so nothing has changed. Name one${names && ` of ${names}`}, or none for all of them.`,
  );
}

import { Option, type Command } from 'commander';
import type { ImpactOptions } from '../actions/impact.js';
import type { SettleOptions } from '../actions/runs.js';

export function registerOperations(program: Command): void {
  program
    .command('doctor')
    .description('check the settings, the rulebook, the database, Telegram, AWX and the model')
    .action(async () => (await import('../actions/doctor.js')).doctor());

  program
    .command('impact')
    .description('show what a proposed rulebook would change, as Markdown')
    .argument('<NEW_DIR>', "the proposed rulebook's folder")
    .option('--since <TIME>', 'replay only requests since then, such as 30d or 2027-03-01')
    .option('--json', 'print one JSON object', false)
    .action(async (dir: string, options: ImpactOptions) => (await import('../actions/impact.js')).impact(dir, options));

  program
    .command('reload')
    .description('put these rulebook files in force for every replica, even if they are older')
    .action(async () => (await import('../actions/reload.js')).reload());

  program
    .command('pause')
    .description('stop all launches, and end open cards and waiting runs')
    .argument('[ENVIRONMENT]', 'only in this environment')
    .option('--reason <TEXT>', 'why, for the audit log and the alert')
    .action(async (environment: string | undefined, { reason }: { reason?: string }) =>
      (await import('../actions/stop-switch.js')).pause(environment, reason),
    );

  program
    .command('resume')
    .description('allow launches again')
    .argument('[ENVIRONMENT]', "lift only this environment's pause")
    .action(async (environment: string | undefined) => (await import('../actions/stop-switch.js')).resume(environment));

  const runs = program.command('runs').description('see the runs that have not ended, and settle unknown ones');
  runs
    .command('list')
    .description('list the active and unknown runs')
    .option('--json', 'print one JSON object a line', false)
    .action(async (options: { json: boolean }) => (await import('../actions/runs.js')).runsList(options));
  runs
    .command('settle')
    .description('record how a run ended, or which job is its own')
    .argument('<ID>', "the request's id")
    .addOption(new Option('--as <OUTCOME>', 'successful, failed, canceled or not_launched').conflicts('job'))
    .option('--job <N>', 'its job in AWX, which the bot then follows')
    .requiredOption('--reason <TEXT>', 'how you know')
    .action(async (id: string, options: SettleOptions) => (await import('../actions/runs.js')).runsSettle(id, options));

  program
    .command('db')
    .description('manage the database')
    .command('copy')
    .description('copy the embedded database to the empty PostgreSQL database at DATABASE_URL')
    .action(async () => (await import('../actions/db-copy.js')).dbCopy());
}

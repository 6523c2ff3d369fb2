import type { Command } from 'commander';

export function registerRulebook(program: Command): void {
  program
    .command('init')
    .description('write a starter rulebook, its editor schemas and a .env; never overwrites')
    .argument('[dir]', 'the folder to write to (default: INTERLOCK_DIR, or this one)')
    .action(async (dir: string | undefined) => (await import('../actions/init.js')).init(dir));

  program
    .command('check')
    .description('validate the rulebook and run its tests')
    .option('--awx', 'also compare it with the templates, groups and permissions in AWX')
    .option('--matrix', 'print who may run what where')
    .action(async (options: { awx?: true; matrix?: true }) => (await import('../actions/check.js')).check(options));
}

import type { Command } from 'commander';

export function registerConsole(program: Command): void {
  program
    .command('console')
    .description('print a one-time link that signs a person in to the web console')
    .requiredOption('--as <person>', 'a person whose role has can: [audit]')
    .action(async (options: { as: string }) => (await import('../actions/console.js')).printSignIn(options));
}

import type { Command } from 'commander';

export function registerService(program: Command): void {
  program
    .command('serve')
    .description('run the bot')
    .action(async () => (await import('../actions/serve.js')).serve());

  program
    .command('demo')
    .description('try the bot in the terminal, on a simulated AWX')
    .option('--as <person>', 'who speaks first')
    .option('--data <dir>', 'keep the database and the audit log in this folder')
    .action(async (options: { as?: string; data?: string }) => (await import('../actions/demo.js')).demo(options));
}

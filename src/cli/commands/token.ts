import type { Command } from 'commander';
import type { CreateOptions } from '../actions/token.js';

export function registerToken(program: Command): void {
  const token = program.command('token').description('manage the tokens with which programs ask for runs over MCP');

  token
    .command('create')
    .description("print a program's new token; it is never shown again")
    .argument('<NAME>', "the program's name, which its cards show")
    .requiredOption('--for <PERSON>', 'the person who confirms its requests, and whose rights it has')
    .option('--expires <DURATION>', 'how long it lasts, such as 12h or 30d', '90d')
    .option('--playbook <NAME...>', 'allow only these playbooks')
    .option('--environment <NAME...>', 'allow only these environments')
    .action(async (name: string, options: CreateOptions) => {
      await (await import('../actions/token.js')).tokenCreate(name, options);
    });

  token
    .command('list')
    .description('list the programs and their tokens')
    .option('--json', 'print one JSON object a line', false)
    .action(async (options: { json: boolean }) => {
      await (await import('../actions/token.js')).tokenList(options);
    });

  token
    .command('revoke')
    .description("end a program's token at once, and withdraw its open cards")
    .argument('<NAME>', "the program's name")
    .action(async (name: string) => {
      await (await import('../actions/token.js')).tokenRevoke(name);
    });
}

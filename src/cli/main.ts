#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { UserError } from '../lib/user-error.js';
import { registerAudit } from './commands/audit.js';
import { registerAwx } from './commands/awx.js';
import { registerConsole } from './commands/console.js';
import { registerEval } from './commands/eval.js';
import { registerExplain } from './commands/explain.js';
import { registerOperations } from './commands/operations.js';
import { registerRulebook } from './commands/rulebook.js';
import { registerService } from './commands/service.js';
import { registerToken } from './commands/token.js';

const program = new Command('interlock')
  .description('Run Ansible playbooks on AWX from Telegram, behind a policy and an audit log.')
  .showHelpAfterError('Try --help.')
  .exitOverride();

// Each command imports its code only when it runs, which keeps the start quick.
for (const register of [
  registerService,
  registerRulebook,
  registerAwx,
  registerExplain,
  registerEval,
  registerAudit,
  registerConsole,
  registerToken,
  registerOperations,
]) {
  register(program);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof UserError) {
    console.error(error.message);
    process.exitCode = error.exitCode;
  } else {
    const { describeFault } = await import('./fault.js');
    console.error(describeFault(error));
    process.exitCode = 1;
  }
}

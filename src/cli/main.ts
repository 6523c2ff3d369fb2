#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { describeFault, toUserError } from './fault.js';

/** Each module with the commands that it registers, in the order of `--help`. */
const MODULES = [
  { commands: ['serve'], load: () => import('./commands/serve.js') },
  { commands: ['demo'], load: () => import('./commands/demo.js') },
  { commands: ['init', 'check', 'import'], load: () => import('./commands/rulebook-files.js') },
  { commands: ['sandbox-awx'], load: () => import('./commands/sandbox-awx.js') },
  { commands: ['explain', 'eval'], load: () => import('./commands/reading.js') },
  { commands: ['audit'], load: () => import('./commands/audit/audit.js') },
  { commands: ['console', 'token'], load: () => import('./commands/access.js') },
  { commands: ['doctor'], load: () => import('./commands/doctor.js') },
  { commands: ['impact', 'reload'], load: () => import('./commands/rulebook-change.js') },
  { commands: ['pause', 'resume'], load: () => import('./commands/stop-switch.js') },
  { commands: ['runs'], load: () => import('./commands/runs.js') },
  { commands: ['db'], load: () => import('./commands/db.js') },
  { commands: ['webhook'], load: () => import('./commands/webhook.js') },
];

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

const program = new Command('interlock')
  .description('Run Ansible playbooks on AWX from Telegram, behind a policy and an audit log.')
  .showHelpAfterError('Try --help.')
  .exitOverride();

try {
  // A command loads only its own module, so that it starts quickly. The help and an unknown name need them all.
  const named = MODULES.find(({ commands }) => commands.includes(process.argv[2] ?? ''));
  for (const { load } of named ? [named] : MODULES) (await load()).register(program);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const { message, exitCode } = toUserError(error) ?? { message: describeFault(error), exitCode: 1 };
    console.error(message);
    process.exitCode = exitCode;
  }
}

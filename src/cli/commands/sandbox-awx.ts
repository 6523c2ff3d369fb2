import { InvalidArgumentError, type Command } from 'commander';
import { UserError } from '../../lib/user-error.js';
import { loadRulebook } from '../../rulebook/load.js';
import { TRIGGERS_HINT } from '../../sandbox/ending.js';
import { serveSandbox } from '../../sandbox/server.js';
import { readSettings } from '../settings.js';

export function register(program: Command): void {
  program
    .command('sandbox-awx')
    .description("run a simulated AWX on loopback, with the rulebook's templates and about 200 hosts")
    .requiredOption('--port <N>', 'the port; 0 takes any free one', numberUpTo(65535, /^\d+$/))
    .option('--job-seconds <S>', 'how long a job runs', numberUpTo(86400, /^\d*\.?\d+$/), 3)
    .option('--simultaneous', "let a template's jobs run side by side", false)
    .action(sandboxAwx);
}

async function sandboxAwx(options: { port: number; jobSeconds: number; simultaneous: boolean }): Promise<void> {
  const { port, jobSeconds, simultaneous } = options;
  const rulebook = loadRulebook(readSettings().INTERLOCK_DIR);
  const sandbox = await serveSandbox({ rulebook, port, jobSeconds, allowSimultaneous: simultaneous }).catch(
    (error: unknown) => {
      const { syscall, code = '' } = error as NodeJS.ErrnoException;
      throw syscall === 'listen' ? new UserError(`Cannot listen on port ${port} (${code}). Choose another.`) : error;
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void sandbox.close());

  console.log(`A simulated AWX is listening on ${sandbox.url}`);
  console.log('Set CONTROLLER_HOST to that address, and CONTROLLER_OAUTH_TOKEN to anything.');
  console.log(`${TRIGGERS_HINT} Stop with Ctrl+C.`);
}

function numberUpTo(max: number, shape: RegExp): (text: string) => number {
  return (text) => {
    if (!shape.test(text) || Number(text) > max) throw new InvalidArgumentError(`Give a number from 0 to ${max}.`);
    return Number(text);
  };
}

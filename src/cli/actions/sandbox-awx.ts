import { UserError } from '../../lib/user-error.js';
import { loadRulebook } from '../../rulebook/load.js';
import { FAILING_VALUE } from '../../sandbox/jobs.js';
import { startSandbox } from '../../sandbox/server.js';
import { readSettings } from '../settings.js';

export async function sandboxAwx(options: { port: number; jobSeconds: number; simultaneous: boolean }): Promise<void> {
  const { port, jobSeconds, simultaneous } = options;
  const rulebook = loadRulebook(readSettings().INTERLOCK_DIR);
  const sandbox = await startSandbox({ rulebook, port, jobSeconds, allowSimultaneous: simultaneous }).catch(
    (error: unknown) => {
      const { syscall, code = '' } = error as NodeJS.ErrnoException;
      throw syscall === 'listen' ? new UserError(`Cannot listen on port ${port} (${code}). Choose another.`) : error;
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void sandbox.close());

  console.log(`A simulated AWX is listening on ${sandbox.url}`);
  console.log('Set CONTROLLER_HOST to that address, and CONTROLLER_OAUTH_TOKEN to anything.');
  console.log(`A job fails on one host if any variable is ${FAILING_VALUE}. Stop with Ctrl+C.`);
}

import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { runChaos } from './run.js';

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

const command = new Command('npm run chaos --')
  .description('Takes requests through two bots while breaking them, and checks what happened.')
  .option('--requests <n>', 'the least number of confirmed requests', count, 2000)
  .option('--seed <text>', 'fixes every random choice, though not the timing', '1')
  .option('--program <file>', 'the built program', 'dist/cli/main.js')
  .option('--keep', 'keep the logs, database and evidence even if every check passes')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
const { requests, seed, program, keep } = command.parse().opts();
if (!existsSync(program)) command.error(`${program} does not exist. Run: npm run build`);

const folder = mkdtempSync(join(tmpdir(), 'interlock-chaos-'));
// Under root, the postgres user must reach its own folder inside.
chmodSync(folder, 0o711);
// The bots and the database are stopped by handlers of `exit`.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
console.log(`At least ${requests} confirmed requests, seed ${seed}. Logs and evidence: ${folder}`);

const passed = await runChaos({ requests, seed, program: resolve(program), folder });
console.log(`\n${passed ? 'Passed' : 'FAILED'} in ${Math.round(process.uptime())} s.`);
if (passed && !keep) process.once('exit', () => rmSync(folder, { recursive: true }));
process.exit(passed ? 0 : 1);

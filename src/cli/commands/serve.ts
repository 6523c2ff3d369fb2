import type { Command } from 'commander';
import { readSettings } from '../settings.js';
import { stopSignal } from '../stop-signal.js';
import { runService } from '../wiring/service.js';

export function register(program: Command): void {
  program.command('serve').description('run the bot').action(serve);
}

async function serve(): Promise<void> {
  await runService(readSettings(), stopSignal());
  // Idle connections and a call that nobody awaits any longer would keep the process for some seconds more.
  process.exit();
}

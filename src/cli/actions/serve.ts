import { setFlagsFromString } from 'node:v8';
import { readSettings } from '../settings.js';
import { stopSignal } from '../stop-signal.js';
import { runService } from '../wiring/service.js';

export async function serve(): Promise<void> {
  // On a large machine V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=30');
  await runService(readSettings(), stopSignal());
  // Idle connections and a call that nobody awaits any longer would keep the process for some seconds more.
  process.exit();
}

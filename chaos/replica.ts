import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { CLOCK_PRELOAD } from './time.js';

export interface Installation {
  /** The built `interlock` program. */
  readonly program: string;
  readonly cwd: string;
  readonly env: Record<string, string>;
}

/** One `interlock serve` process, and each that is started in its place. */
export class Replica {
  ready = false;
  /** When it last said that it leads, or 0. */
  ledAt = 0;
  #child!: ChildProcess;
  #signalled = false;

  constructor(
    private readonly installation: Installation,
    private readonly logFile: string,
    private readonly onOwnExit: (code: number | null) => void,
  ) {
    process.prependOnceListener('exit', () => this.#child.kill('SIGKILL'));
    this.start();
  }

  start(): void {
    const { program, cwd, env } = this.installation;
    const child = spawn(process.execPath, ['--import', CLOCK_PRELOAD, program, 'serve'], { cwd, env });
    this.#child = child;
    this.#signalled = false;
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', (line) => this.#read(line));
    child.once('close', (code) => {
      this.ready = false;
      this.ledAt = 0;
      if (!this.#signalled) this.onOwnExit(code);
    });
  }

  /** Resolves with the exit code. A process that ignores SIGTERM is killed, and has none. */
  async end(signal: 'SIGKILL' | 'SIGTERM'): Promise<number | null> {
    const child = this.#child;
    this.#signalled = true;
    child.kill(signal);
    const patience = setTimeout(() => child.kill('SIGKILL'), 30_000);
    const [code] = await once(child, 'close');
    clearTimeout(patience);
    return code;
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.#child.kill(signal);
  }

  #read(line: string): void {
    appendFileSync(this.logFile, `${line}\n`);
    if (line.includes('Interlock is ready')) this.ready = true;
    if (line.includes('this process now leads')) this.ledAt = performance.now();
  }
}

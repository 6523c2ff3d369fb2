import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { format } from 'node:util';
import { inject, vi } from 'vitest';
import { scratchFolder } from './folder.js';
import { ROOT } from './rulebook.js';

const MAIN = join(ROOT, 'src/cli/main.ts');

/** The arguments with which Node runs `interlock` from this run's build, in any folder. vitest.config.ts explains the flag. */
export const CLI = ['--liftoff-only', join(inject('builtPackage'), 'dist/cli/main.js')];

let runs = 0;

/**
 * Runs the program's own entry point in this process, which is much quicker than starting one. As in a new process,
 * it sees only the given settings, folder and input, so never a developer's own. `out` holds both streams.
 */
export async function interlock(args, { env = {}, cwd = scratchFolder(), input = '' } = {}) {
  const printed = { stdout: '', stderr: '', out: '' };
  const writeTo = (stream) => (text) => {
    printed[stream] += text;
    printed.out += text;
    return true;
  };
  const [stdout, stderr] = [writeTo('stdout'), writeTo('stderr')];
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((...parts) => stdout(`${format(...parts)}\n`)),
    vi.spyOn(console, 'error').mockImplementation((...parts) => stderr(`${format(...parts)}\n`)),
    vi.spyOn(process.stdout, 'write').mockImplementation(stdout),
    vi.spyOn(process.stderr, 'write').mockImplementation(stderr),
    // Its listener for a closed pipe would outlive the command.
    vi.spyOn(process.stdout, 'on').mockReturnThis(),
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(input)])),
  ];
  const before = { env: process.env, argv: process.argv, exitCode: undefined };
  const folderBefore = process.cwd();
  Object.assign(process, { env: { ...env }, argv: [process.execPath, MAIN, ...args] });
  process.chdir(cwd);
  try {
    // A module runs once for each address, hence the count.
    await import(`${MAIN}?run=${++runs}`);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.chdir(folderBefore);
    Object.assign(process, before);
    for (const spy of spies) spy.mockRestore();
  }
}

/** The same in a process of its own, for a command that ends its process. */
export function interlockApart(args, { env = {} } = {}) {
  const cwd = scratchFolder();
  return new Promise((resolve) =>
    execFile(process.execPath, [...CLI, ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr, out: stdout + stderr }),
    ),
  );
}

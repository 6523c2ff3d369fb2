import { execFile } from 'node:child_process';
import { vi } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { CLI } from '../support/cli.js';
import { scratchFolder } from '../support/folder.js';

/** Runs a command in this process, which is much quicker than starting one. `out` holds both streams. */
export async function interlock(env, ...args) {
  const program = await createProgram(args[0]);
  let out = '';
  for (const [name, value] of Object.entries({ DATABASE_URL: '', INTERLOCK_DATA_DIR: '', ...env }))
    vi.stubEnv(name, value);
  const spies = [
    ...['log', 'error'].map((method) => vi.spyOn(console, method).mockImplementation((line) => (out += `${line}\n`))),
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((out += text))),
  ];
  try {
    await program.parseAsync(args, { from: 'user' });
    return { status: process.exitCode ?? 0, out };
  } catch (error) {
    if (error.exitCode === undefined) throw error;
    return { status: error.exitCode, out: out + error.message };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
  }
}

export function interlockApart(env, ...args) {
  const command = [...CLI, ...args];
  const cwd = scratchFolder();
  return new Promise((resolve) =>
    execFile(process.execPath, command, { cwd, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, out: stdout + stderr }),
    ),
  );
}

/** Leaves a run `unknown`: the launch call is dropped, and the search for its job runs out. Returns its request's id. */
export async function loseLaunch(world, text = 'restart nginx on staging') {
  const engineer = world.as('engineer1');
  const dropped = world.awx.intercept({ method: 'POST', path: '/launch/', drop: true });
  const before = (await world.events('launch_unknown')).length;
  engineer.presses(await engineer.getsCard(text));
  await dropped.reached;
  world.passes(4 * 60_000);
  await vi.waitUntil(async () => (await world.events('launch_unknown')).length > before, 20_000);
  return (await world.events('launch_unknown')).at(-1).request_id;
}

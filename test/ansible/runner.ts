// Runs a playbook with the `ansible-runner` on the PATH, as AWX does. Every host is this machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../support/folder.js';

const PLAYBOOKS = fileURLToPath(new URL('playbooks', import.meta.url));
export const HOSTS = ['stg-web-01', 'stg-web-02', 'stg-web-03', 'stg-web-04'];

function writeInventory(dir, dark) {
  // In place of ssh, so that a host is unreachable without any use of the network.
  const ssh = join(dir, 'ssh');
  writeFileSync(ssh, '#!/bin/sh\necho "No route to host" >&2\nexit 255\n', { mode: 0o755 });
  const line = (host) =>
    `${host} ${dark.includes(host) ? `ansible_ssh_executable=${ssh}` : 'ansible_connection=local'}`;
  const python = 'ansible_python_interpreter="{{ ansible_playbook_python }}"';
  const lines = ['[web]', ...[...HOSTS, 'stg-web-05'].map(line), '[balancers]', line('stg-lb'), '[all:vars]', python];
  writeFileSync(join(dir, 'hosts'), lines.join('\n'));
  return join(dir, 'hosts');
}

/** Takes a launch's `limit` and `job_type`. Returns an ending for the simulated AWX, and the hosts that left each mark. */
export async function runPlaybook(name, { limit, job_type }, { broken = [], dark = [], cancelWhen = undefined } = {}) {
  const dir = scratchFolder();
  const marks = join(dir, 'marks');
  for (const folder of ['marks', 'env']) mkdirSync(join(dir, folder));
  writeFileSync(join(dir, 'env/extravars'), JSON.stringify({ marks, broken }));
  writeFileSync(join(dir, 'env/settings'), JSON.stringify({ pexpect_timeout: 0.1 }));
  if (job_type === 'check') writeFileSync(join(dir, 'env/cmdline'), '--check');
  const files = ['--project-dir', PLAYBOOKS, '--playbook', `${name}.yml`, '--inventory', writeInventory(dir, dark)];
  const env = { ...process.env, LC_ALL: 'C.UTF-8', ANSIBLE_GATHERING: 'explicit', ANSIBLE_HOME: join(dir, 'home') };
  const runner = spawn('ansible-runner', ['run', dir, '--json', ...files, '--limit', limit], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(runner, 'spawn').catch((cause) => {
    throw new Error('Put ansible-runner on the PATH: pip install ansible-core ansible-runner', { cause });
  });
  const closed = once(runner, 'close');

  const events = [];
  for await (const line of createInterface(runner.stdout)) {
    if (line.trim() === '') continue;
    // What Ansible prints outside any event comes bare here, and AWX gets it as a `verbose` event.
    events.push(line.startsWith('{') ? JSON.parse(line) : { event: 'verbose', stdout: line });
    if (cancelWhen?.(events.at(-1))) runner.kill('SIGTERM');
  }
  const [code] = await closed;
  const status = code === 0 ? 'successful' : runner.killed ? 'canceled' : 'failed';
  const marked = (mark) => HOSTS.filter((host) => readdirSync(marks).includes(`${host}.${mark}`));
  return { ending: { status, events }, began: marked('began'), ended: marked('end') };
}

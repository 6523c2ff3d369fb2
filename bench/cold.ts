import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateMessage, generateRulebook, picker, SIZES, writeFiles } from './generate.js';
import { compare, heading, median } from './report.js';
import { CLI, timed } from './stage.js';

export async function cold({ seed }) {
  heading('From cold, beside `node -e 0`');
  const dir = mkdtempSync(join(tmpdir(), 'interlock-bench-'));
  const commands = { node: ['-e', '0'], '--help': [CLI, '--help'] };
  for (const [name, size] of Object.entries(SIZES)) {
    const rulebook = generateRulebook(size, { seed, allSenior: true });
    writeFiles(join(dir, name), rulebook.files);
    commands[`explain, ${name}`] = [
      CLI,
      'explain',
      '--as',
      'person1',
      '--json',
      generateMessage(rulebook, picker(seed)),
    ];
  }

  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < 15; round++) {
    for (const [name, command] of Object.entries(commands)) {
      const env = { INTERLOCK_DIR: name.split(', ')[1] ?? '.' };
      times[name].push(await timed(() => execFileSync(process.execPath, command, { cwd: dir, env })));
    }
  }
  const { node, ...ours } = times;
  for (const [name, ms] of Object.entries(ours)) compare(name, 'ms', median(ms), median(node), { atMost: 6 });
  rmSync(dir, { recursive: true });
}

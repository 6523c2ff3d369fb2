import { resolve } from 'node:path';
import type { Command } from 'commander';
import { initFolder } from '../../authoring/setup/init.js';
import { readSettings } from '../settings.js';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a starter rulebook, its editor schemas and a .env; never overwrites')
    .argument('[dir]', 'the folder to write to (default: INTERLOCK_DIR, or this one)')
    .action(init);
}

function init(given: string | undefined): void {
  const dir = given === undefined ? readSettings().INTERLOCK_DIR : resolve(given);
  const { written, kept, keptRulebook } = initFolder(dir);
  if (keptRulebook) console.log('This folder already has a rulebook, which is left as it is.');
  for (const file of written) console.log(`wrote ${file}`);
  for (const file of kept) console.log(`kept  ${file}`);
  if (kept.includes('.gitignore')) console.log('Make sure that your .gitignore lists .env and .interlock/.');
  console.log(`\nNext, in ${dir}:\n  interlock demo    try the rulebook, with no set-up`);
  console.log('  interlock check   validate it after each edit');
}

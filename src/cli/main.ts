#!/usr/bin/env node
import { CommanderError } from 'commander';
import { UserError } from '../lib/user-error.js';
import { describeFault } from './fault.js';
import { createProgram } from './program.js';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

try {
  const program = await createProgram(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof UserError) {
    console.error(error.message);
    process.exitCode = error.exitCode;
  } else {
    console.error(describeFault(error));
    process.exitCode = 1;
  }
}

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './rulebook.js';

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** The arguments with which Node runs `interlock` from its source, in any folder. */
export const CLI = ['--import', TSX, join(ROOT, 'src/cli/main.ts')];

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../lib/user-error.js';
import { catalogsIn, policiesIn } from '../../rulebook/files.js';
import { jsonSchemas } from './json-schemas.js';
import { STARTER_ENV, STARTER_GITIGNORE, STARTER_RULEBOOK } from './starter-files.js';

export interface InitResult {
  readonly written: readonly string[];
  readonly kept: readonly string[];
  readonly keptRulebook: boolean;
}

/** Writes what is missing. Starter files beside an existing rulebook would add to its grants, so it gets none. */
export function initFolder(dir: string): InitResult {
  const keptRulebook = catalogsIn(dir).length + policiesIn(dir).length > 0;
  const files = {
    ...(keptRulebook ? {} : STARTER_RULEBOOK),
    ...jsonSchemas(),
    '.gitignore': STARTER_GITIGNORE,
    '.env': STARTER_ENV,
  };
  const written: string[] = [];
  const kept: string[] = [];
  for (const [file, text] of Object.entries(files)) {
    const created = createFile(join(dir, file), text, file === '.env' ? 0o600 : 0o666);
    if (created) written.push(file);
    else kept.push(file);
  }
  return { written, kept, keptRulebook };
}

function createFile(path: string, text: string, mode: number): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx', mode });
    return true;
  } catch (error) {
    const { code = 'unknown error', syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    throw new UserError(`Cannot write ${path} (${code}). Choose a folder that you may write to.`);
  }
}

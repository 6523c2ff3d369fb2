import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../lib/user-error.js';
import { fileProblem, formatProblem } from './problem.js';
import type { RulebookFiles } from './rulebook.js';

export const CATALOG_FILE = 'playbook-catalog.yaml';
export const TESTS_FILE = 'policies/tests.yaml';
export const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MAX_TOTAL_BYTES = 2 * MAX_FILE_BYTES;

/** Leaves out dot files, a ConfigMap's `..data` among them, and editors' locks and backups. */
const POLICY_FILE = /^[^.#~].*\.ya?ml$/i;

export function readRulebookFiles(dir: string): RulebookFiles {
  const catalogs = catalogsIn(dir);
  if (catalogs.length === 0) {
    throw new UserError(
      `There is no ${CATALOG_FILE} in ${dir}. Set INTERLOCK_DIR to the rulebook's folder, or run "interlock init".`,
    );
  }

  const files: Record<string, string> = {};
  let total = 0;
  for (const file of [...catalogs, ...policiesIn(dir)]) {
    const stats = readOrRefuse(file, () => statSync(join(dir, file)));
    total += stats.size;
    if (!stats.isFile()) refuseFile(file, 'This is not a regular file. Remove or rename it.');
    if (stats.size > MAX_FILE_BYTES) refuseFile(file, 'The file is over 8 MiB. Split it into several under policies/.');
    if (total > MAX_TOTAL_BYTES) refuseFile(file, 'With this file the rulebook is over 16 MiB. Remove what is unused.');
    const bytes = readOrRefuse(file, () => readFileSync(join(dir, file)));
    if (!isUtf8(bytes)) refuseFile(file, 'The file is not UTF-8 text. Save it as UTF-8.');
    files[file] = new TextDecoder().decode(bytes);
  }
  return files;
}

export function catalogsIn(dir: string): string[] {
  return [CATALOG_FILE, 'playbook-catalog.yml'].filter((name) => existsSync(join(dir, name)));
}

export function policiesIn(dir: string): string[] {
  const folder = join(dir, 'policies');
  const names = existsSync(folder) ? readOrRefuse('policies', () => readdirSync(folder)) : [];
  return names
    .filter((name) => POLICY_FILE.test(name))
    .map((name) => `policies/${name}`)
    .sort();
}

function readOrRefuse<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? 'unknown error';
    return refuseFile(file, `It cannot be read (${code}). Check its permissions and, if it is a link, where it leads.`);
  }
}

function refuseFile(file: string, message: string): never {
  throw new UserError(formatProblem(fileProblem(file, message)), 1);
}

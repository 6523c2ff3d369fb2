// Prepares, once for all workers, what is slow to make: a blank embedded database, and a build of the program.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Inside node_modules, so that `npm ci` clears it and the build finds its dependencies. */
const CACHE = join(ROOT, 'node_modules/.cache/interlock');

/** As a folder, and packed for loading into memory. It holds nothing of ours, so it is kept from run to run. */
async function makeBlankDatabase() {
  const blank = join(CACHE, 'blank');
  if (existsSync(blank)) return blank;
  // As in the workers: see vitest.config.ts.
  setFlagsFromString('--liftoff-only');
  const { PGlite } = await import('@electric-sql/pglite');
  const draft = mkdtempSync(`${blank}-`);
  const engine = await PGlite.create(join(draft, 'folder'));
  writeFileSync(join(draft, 'folder.tar'), Buffer.from(await (await engine.dumpDataDir('none')).arrayBuffer()));
  await engine.close();
  renameSync(draft, blank);
  return blank;
}

/** Lays today's source out as the installed package. That starts in half the time of tsx, and dist/ may be stale. */
async function buildPackage(folder) {
  const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const name of ['package.json', ...files.filter((name) => name !== 'dist')])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  await build({ absWorkingDir: ROOT, entryPoints: ['src/**/*.ts'], outdir: join(folder, 'dist'), target: 'es2023' });
}

export default async function setup(project) {
  mkdirSync(CACHE, { recursive: true });
  const built = mkdtempSync(join(CACHE, 'package-'));
  const [blank] = await Promise.all([makeBlankDatabase(), buildPackage(built)]);
  project.provide('blankDatabase', blank);
  project.provide('builtPackage', built);
  project.onTestsRerun(() => buildPackage(built));
  return () => rmSync(built, { recursive: true, force: true });
}

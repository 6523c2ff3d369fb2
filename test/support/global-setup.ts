import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cache = fileURLToPath(new URL('../../node_modules/.cache/interlock', import.meta.url));

export default async function setup({ provide }) {
  const blank = join(cache, 'blank-database');
  if (!existsSync(blank)) {
    const { openEmbedded } = await import('../../src/store/drivers/embedded.js');
    mkdirSync(cache, { recursive: true });
    const draft = mkdtempSync(`${blank}-`);
    await (await openEmbedded(draft)).close();
    renameSync(draft, blank);
  }
  provide('blankDatabase', blank);
}

import { describe, expect, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { folderWith } from '../../support/folder.js';
import { exampleFiles } from '../../support/rulebook.js';
import { startWorld } from '../../support/world.js';

describe.runIf(POSTGRES_URL)('beside a running bot', () => {
  test('reload puts older files in force', async () => {
    const { edit, environment, bot } = await startWorld();
    await edit({ 'environments.prod.max_hosts': 5 });
    const old = { ...environment, INTERLOCK_DIR: folderWith(exampleFiles()) };

    expect((await interlock(['reload'], { env: old })).out).toContain('now in force, as version 3');
    expect((await interlock(['reload'], { env: old })).out).toContain('already in force, as version 3');
    await expect.poll(() => bot.store.rulebooks.known.rulebook.environments.get('prod').guards.maxHosts).toBe(80);
  });
});

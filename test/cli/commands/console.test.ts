import { expect, test } from 'vitest';
import { post } from '../../console/support.js';
import { interlock } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { startWorld } from '../../support/world.js';

test.runIf(POSTGRES_URL)('interlock console prints a link for an auditor, and for nobody else', async () => {
  const world = await startWorld();
  const environment = { ...world.environment, HTTP_PORT: new URL(world.bot.url).port };
  const { stdout } = await interlock(['console', '--as', 'security1'], { env: environment });
  expect((await post(stdout.trim())).status).toBe(303);

  expect(await interlock(['console', '--as', 'senior1'], { env: environment })).toMatchObject({
    status: 1,
    stdout: '',
  });
  expect(await world.events('sign_in_link')).toMatchObject([
    { actor: expect.stringMatching(/^cli:/), data: { person: 'security1' } },
  ]);
});

import { expect, test } from 'vitest';
import { findingsOf, thrice } from '../../audit/findings/support.js';
import { tells } from '../../console/support.js';
import { interlock } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { startWorld } from '../../support/world.js';

test.runIf(POSTGRES_URL)('audit findings prints them beside a running bot, as text or JSON lines', async () => {
  const world = await startWorld();
  await thrice(() => tells(world.as('engineer1'), 'restart nginx on prod'));
  const [found] = await findingsOf(world, 'repeated_refusal');

  expect(JSON.parse((await interlock(['audit', 'findings', '--json'], { env: world.environment })).stdout)).toEqual(
    found,
  );
  expect((await interlock(['audit', 'findings', '--since', '1h'], { env: world.environment })).stdout).toContain(
    `${found.id}\n  ${found.summary}`,
  );
  expect(await interlock(['audit', 'findings', '--since', 'soon'], { env: world.environment })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--since must be an age'),
  });
});

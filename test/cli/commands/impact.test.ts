import { expect, test } from 'vitest';
import { interlock } from '../../support/cli.js';
import { folderWith } from '../../support/folder.js';
import { exampleFiles } from '../../support/rulebook.js';

const NGINX = 'playbooks.restart-nginx';

test('with no database it prints the rules, with their text inert, and says that nothing was replayed', async () => {
  const env = { INTERLOCK_DIR: folderWith(exampleFiles()) };
  const proposed = folderWith(
    exampleFiles({
      'people.senior1.telegram': 999,
      'environments.prod.freezes': [{ from: 'fri 18:00', until: 'mon 08:00', reason: 'weekend' }],
      [`${NGINX}.template`]: '@all | `x` <img>',
    }),
  );
  const { status, out } = await interlock(['impact', proposed], { env });
  expect(status).toBe(0);
  expect(out).toContain('| `telegram` | `senior1` |  | `103` | `999` |');
  expect(out).toContain('`Fri 18:00 to Mon 08:00 UTC`');
  expect(out).toContain('| `` @all \\| `x` <img> `` |');
  expect(out).toContain('Nothing was replayed');
  expect(JSON.parse((await interlock(['impact', proposed, '--json'], { env })).out)).toMatchObject({ replay: null });
  expect((await interlock(['impact', proposed, '--since', 'lately'], { env })).status).toBe(2);
  expect((await interlock(['impact', folderWith(exampleFiles({ [`${NGINX}.roles`]: ['x'] }))], { env })).status).toBe(
    1,
  );
});

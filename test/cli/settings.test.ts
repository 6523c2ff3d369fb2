import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environmentVariables, modelSettings } from '../../src/cli/settings.js';
import { interlock } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/rulebook.js';

const ofModels = Object.keys(modelSettings);
const others = Object.keys(environmentVariables.shape).filter((name) => !ofModels.includes(name));

test.each([
  ['docs/settings.md', others],
  ['docs/models.md', ofModels],
])('%s names each of its settings', (page, names) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => !text.includes(name))).toEqual([]);
});

test.each(['A=1\n   \n', 'A=1\n  # a note\n', '\t\r\n', '\uFEFF', 'A=\n', 'stray words\n', 'A=1\nexport  '])(
  'a setting in .env is read after %j',
  async (before) => {
    const cwd = folderWith({ '.env': `${before}DATABASE_URL=mysql://db\n` });
    expect((await interlock(['pause'], { cwd })).out).toContain('DATABASE_URL: must start with postgres://');
  },
);

test.each(['CONTROLLER_OAUTH_TOKEN', 'TELEGRAM_BOT_TOKEN', 'DATABASE_URL'])(
  'an empty file for %s is named',
  async (name) => {
    const cwd = folderWith({ secret: '\n' });
    const { out } = await interlock(['pause'], { cwd, env: { [`${name}_FILE`]: 'secret' } });
    expect(out).toContain(`${name}_FILE: secret is empty`);
  },
);

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/chat/commands/commands.js';
import { REASON_CODES } from '../../src/domain/request/refusal.js';

const manual = readFileSync(new URL('../../docs/chat.md', import.meta.url), 'utf8');

test('the manual has a row for every reason code, and for no other', () => {
  const rows = manual.slice(manual.indexOf('## Reason codes')).matchAll(/^\| `(\w+)`/gm);

  expect(REASON_CODES).toContain('plan_changed');
  expect([...rows].map(([, code]) => code).sort()).toEqual(REASON_CODES.toSorted());
});

test('the manual has a row for every command', () => {
  const commands = [...COMMANDS.keys()];

  expect(commands).toContain('help');
  for (const command of commands) expect(manual).toMatch(new RegExp(`^\\| [^|]*\`/${command}\\b`, 'm'));
});

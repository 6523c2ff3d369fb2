import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const manual = read('docs/chat.md');

test('the manual has a row for every reason code, and for no other', () => {
  const codes = captured(read('src/domain/request/refusal.ts'), /readonly code: ('[\w' |]+')/g)
    .join(' ')
    .match(/\w+/g);
  const rows = captured(manual.slice(manual.indexOf('## Reason codes')), /^\| `(\w+)`/gm);

  expect(codes).toContain('plan_changed');
  expect(rows.sort()).toEqual(codes.sort());
});

test('the manual has a row for every command', () => {
  const commands = captured(read('src/chat/commands/commands.ts'), /^ {2}\['(\w+)',/gm);

  expect(commands).toContain('help');
  for (const command of commands) expect(manual).toMatch(new RegExp(`^\\| [^|]*\`/${command}\\b`, 'm'));
});

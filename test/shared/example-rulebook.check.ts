import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRulebook } from '../../src/rulebook/load.js';
import { ROOT } from '../support/rulebook.js';

test('the example rulebook loads unchanged', () => {
  const { playbooks, peopleByTelegram, chats } = loadRulebook(join(ROOT, '../shared/example'));
  expect(playbooks.get('vacuum-db').placements.get('prod').template).toBe('Vacuum (production)');
  expect(peopleByTelegram.get(103).name).toBe('senior1');
  expect([...chats.values()]).toEqual(['ops']);
});

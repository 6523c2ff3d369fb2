import { expect, test } from 'vitest';
import { checkGrant } from '../../src/programs/tokens.js';
import { exampleRulebook } from '../support/rulebook.js';

test.each([
  [{ program: 'My Agent' }, 'lower-case'],
  [{ person: 'nobody' }, 'no person "nobody"'],
  [{ person: 'senior2' }, 'has ended'],
  [{ playbooks: ['wipe'] }, 'no playbook "wipe"'],
  [{ environments: ['qa'] }, 'no environment "qa"'],
])('a token that could never work is not made: %j', (edits, words) => {
  const rulebook = exampleRulebook({ 'people.senior2.until': '2020-01-01' });
  expect(() => checkGrant(rulebook, { program: 'agent', person: 'senior1', ...edits }, Date.now())).toThrow(words);
});

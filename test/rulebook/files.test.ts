import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRulebookFiles } from '../../src/rulebook/files.js';
import { folderWith } from '../support/folder.js';

const CATALOG = { 'playbook-catalog.yaml': 'playbooks:' };

test("reads .yaml and .yml, drops a BOM, and leaves editors' files alone", () => {
  const dropped = ['.a.yaml', '.a.yaml.swp', 'a.yaml~', '#a.yaml#', 'a.yaml.bak', 'README.md'];
  const dir = folderWith({
    ...CATALOG,
    ...Object.fromEntries(dropped.map((name) => [`policies/${name}`, '!'])),
    'policies/a.yaml': '\uFEFFroles:',
    'policies/b.yml': 'people:',
  });
  expect(readRulebookFiles(dir)).toEqual({ ...CATALOG, 'policies/a.yaml': 'roles:', 'policies/b.yml': 'people:' });
});

test("follows a ConfigMap's links, and refuses a broken one", () => {
  const dir = folderWith({ ...CATALOG, 'policies/..2027/a.yaml': 'roles:' });
  symlinkSync('..2027', join(dir, 'policies/..data'));
  symlinkSync('..data/a.yaml', join(dir, 'policies/a.yaml'));
  expect(readRulebookFiles(dir)).toEqual({ ...CATALOG, 'policies/a.yaml': 'roles:' });
  symlinkSync('..data/b.yaml', join(dir, 'policies/b.yaml'));
  expect(() => readRulebookFiles(dir)).toThrow('policies/b.yaml:1:1: It cannot be read (ENOENT)');
});

test.each([
  ['no catalog', {}, 'run "interlock init"'],
  ['Windows-1251', { ...CATALOG, 'policies/a.yaml': Buffer.from([0x23, 0xef, 0xf0]) }, 'Save it as UTF-8'],
  ['a huge file', { 'playbook-catalog.yaml': Buffer.alloc(9_000_000) }, 'over 8 MiB'],
  ['a folder', { ...CATALOG, 'policies/a.yaml/b': '' }, 'not a regular file'],
])('refuses %s', (_, files, message) => {
  expect(() => readRulebookFiles(folderWith(files))).toThrow(message);
});

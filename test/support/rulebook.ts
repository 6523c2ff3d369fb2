import { fileURLToPath } from 'node:url';
import { parseDocument } from 'yaml';
import { readRulebookFiles } from '../../src/rulebook/files.js';
import { rulebookFrom } from '../../src/rulebook/load.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const IDS = { junior1: 101, engineer1: 102, senior1: 103, senior2: 104, security1: 105, platform1: 106 };
export const OPS_CHAT = -1000000000201;

const FILE_OF = {
  targets: 'playbook-catalog.yaml',
  playbooks: 'playbook-catalog.yaml',
  environments: 'policies/environments.yaml',
  roles: 'policies/people.yaml',
  people: 'policies/people.yaml',
  chats: 'policies/people.yaml',
};

/** The project's own rulebook with Telegram ids, and with edits such as `{ 'environments.prod.approvals': 1 }`. */
export function exampleFiles(edits = {}) {
  const { 'policies/tests.yaml': tests, ...files } = readRulebookFiles(ROOT);
  const ids = Object.fromEntries(Object.entries(IDS).map(([name, id]) => [`people.${name}.telegram`, id]));
  const documents = new Map();
  for (const [key, value] of Object.entries({ ...ids, 'chats.ops.telegram': OPS_CHAT, ...edits })) {
    const path = key.split('.');
    const file = FILE_OF[path[0]] ?? 'policies/settings.yaml';
    if (!documents.has(file)) documents.set(file, parseDocument(files[file] ?? '{}'));
    const document = documents.get(file);
    if (value === undefined) document.deleteIn(path);
    else document.setIn(path, document.createNode(value));
  }
  for (const [file, document] of documents) files[file] = String(document);
  return files;
}

export function exampleRulebook(edits = {}) {
  return rulebookFrom(exampleFiles(edits));
}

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

function editFiles(original, edits) {
  const files = { ...original };
  const documents = new Map();
  for (const [key, value] of Object.entries(edits)) {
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

const { 'policies/tests.yaml': tests, ...ownFiles } = readRulebookFiles(ROOT);
const WITH_IDS = editFiles(ownFiles, {
  ...Object.fromEntries(Object.entries(IDS).map(([name, id]) => [`people.${name}.telegram`, id])),
  'chats.ops.telegram': OPS_CHAT,
});

/** The project's own rulebook with Telegram ids, and with edits such as `{ 'environments.prod.approvals': 1 }`. */
export function exampleFiles(edits = {}) {
  return editFiles(WITH_IDS, edits);
}

export function exampleRulebook(edits = {}) {
  return rulebookFrom(exampleFiles(edits));
}

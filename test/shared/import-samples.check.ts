import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFile } from '../../src/authoring/import/file.js';
import { drafted } from '../authoring/import/support.js';
import { ROOT } from '../support/rulebook.js';

const sample = (name) => drafted((drafts) => importFile(drafts, join(ROOT, '../shared/samples', name)));

test.each([
  ['argument-specs-node-exporter.yml', 1, 'node_exporter_basic_auth_users'],
  ['awx-export-job-templates.yml', 3, 'basic_name'],
  ['casc-aap-templates.yml', 5, '{{ env }}'],
  ['casc-linux-templates.yml', 17, 'Compliance Workflow'],
  ['survey-answer-types.json', 1, 'reqd_answer'],
  ['survey-banner.json', 1, 'network_banner'],
  ['survey-network-system.json', 1, 'network_hostname'],
])('%s gives %i drafts, and names %s', async (name, count, leftOut) => {
  const { playbooks, yaml } = await sample(name);
  expect(playbooks).toHaveLength(count);
  expect(yaml.split('\n').filter((line) => /^ *#/.test(line) && line.includes(leftOut))).not.toEqual([]);
  expect(yaml).not.toContain('REPLACEME');
});

test('a file of sentences is refused', async () => {
  await expect(sample('not-requests.txt')).rejects.toThrow(/not-requests.txt/);
});

import { join } from 'node:path';
import { expect } from 'vitest';
import { Drafts, renderDrafts } from '../../../src/authoring/import/drafts.js';
import { createMask } from '../../../src/domain/mask.js';
import { rulebookFrom } from '../../../src/rulebook/load.js';
import { folderWith } from '../../support/folder.js';
import { exampleFiles } from '../../support/rulebook.js';

/** Drafts beside the example. The result must load as the catalog and as one more file, and grant nothing. */
export async function drafted(fill, edits = {}) {
  const files = exampleFiles(edits);
  const drafts = new Drafts(rulebookFrom(files), createMask([]));
  await fill(drafts);
  const yaml = renderDrafts(drafts);
  rulebookFrom({ ...files, 'policies/drafts.yaml': yaml });
  const playbooks = [...rulebookFrom({ ...files, 'playbook-catalog.yaml': yaml }).playbooks.values()];
  expect(playbooks.flatMap(({ roles }) => roles)).toEqual([]);
  expect(playbooks).toHaveLength(drafts.drafts.length);
  return { yaml, playbooks, skipped: drafts.skipped };
}

/** The path of a new file with this content. */
export function saved(content, name = 'input.yml') {
  return join(folderWith({ [name]: content }), name);
}

export const CONFIG = `
controller_credentials:
  - { name: Vault, inputs: { password: never-print-1 } }
controller_templates_prod:
  - name: Rotate logs
    inventory: Production
    playbook: rotate.yml
    extra_vars: { db_password: never-print-2, path: !unsafe "{{ x }}" }
    survey_enabled: yes
    survey:
      spec:
        - { variable: _hosts, type: text, required: true }
        - { variable: release, type: multiplechoice, choices: [1.10, no, "{{ x }}"], default: 1.10, max: 0 }
        - { variable: force, type: multiplechoice, choices: "Yes\\nNo", default: "No" }
        - { variable: parts, type: multiselect, choices: [a, b], default: "a\\nb" }
        - { variable: days, type: integer, min: 1, max: "", default: 0 }
        - { variable: phrase, type: password, default: never-print-3 }
        - { variable: api_token, type: multiplechoice, choices: [never-print-4] }
        - { variable: reason, type: text, default: never-print-5, required: true }
  - { name: Old, state: absent }
  - { name: "{{ prefix }} deploy" }
controller_workflows:
  - { name: Release train }
`;

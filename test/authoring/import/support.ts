import { expect } from 'vitest';
import { Drafts, renderDrafts } from '../../../src/authoring/import/drafts.js';
import { createMask } from '../../../src/domain/mask.js';
import { rulebookFrom } from '../../../src/rulebook/load.js';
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

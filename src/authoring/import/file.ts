import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../../lib/user-error.js';
import { MAX_FILE_BYTES } from '../../rulebook/files.js';
import { problemsError } from '../../rulebook/load.js';
import { formatProblem, type Problem } from '../../rulebook/problem.js';
import { readYaml } from '../../rulebook/yaml/read.js';
import type { Drafts } from './drafts.js';

/** Adds a file's drafts, or throws the cause. */
export async function importFile(drafts: Drafts, file: string): Promise<void> {
  const refuse = (message: string): UserError => new UserError(`${file}: ${message}`, 1);
  const bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES })).catch((error: unknown) => {
    const { code = 'unknown error' } = error as NodeJS.ErrnoException;
    throw new UserError(`${file}: It cannot be read (${code}). Give the path of a YAML or JSON file.`);
  });
  if (bytes.length > MAX_FILE_BYTES) throw refuse('The file is over 8 MiB. Export only job templates, or use --awx.');
  if (!isUtf8(bytes)) throw refuse('The file is not UTF-8 text. Save it as UTF-8.');
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith('$ANSIBLE_VAULT')) throw refuse('The file is encrypted. Decrypt a copy with ansible-vault.');

  const problems: Problem[] = [];
  const root = readYaml(file, text, problems, { foreignTags: true });
  if (!root) throw problemsError(problems);
  // Ansible puts up with a repeated key, so the rest of such a file is still worth having.
  for (const problem of problems) drafts.skipped.push(`Not carried over: ${formatProblem(problem)}`);
  if (drafts.add(file, root.data) === 0) {
    throw refuse(
      'It holds no job template, survey or argument_specs. Give an "awx export" file, config-as-code YAML, ' +
        "a survey, or a role's meta/argument_specs.yml.",
    );
  }
}

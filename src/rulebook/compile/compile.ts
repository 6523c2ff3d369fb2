import { CATALOG_FILE } from '../files.js';
import { fileProblem, sortProblems, type Problem } from '../problem.js';
import type { Playbook, Rulebook, RulebookFiles } from '../rulebook.js';
import type { CompileContext } from './context.js';
import { Definitions } from './definitions.js';
import { checkPhraseClashes, compileEnvironments, compileTargets } from './environments.js';
import { compileChats, compilePeople } from './people.js';
import { compilePlaybook } from './playbooks.js';
import { compileSettings } from './settings.js';

/** Each step reports what is wrong and goes on with a blank in its place, so all problems are found in one pass. */
export function compileRulebook(files: RulebookFiles): { rulebook: Rulebook } | { problems: Problem[] } {
  const problems: Problem[] = [];
  const definitions = new Definitions(files, problems);
  const chats = compileChats(definitions);
  const settings = compileSettings(definitions, chats);
  const context: CompileContext = { definitions, patterns: new Map(), timezone: settings.timezone };

  const targets = compileTargets(context);
  const environments = compileEnvironments(context, targets);
  checkPhraseClashes(definitions);
  const playbooks = new Map<string, Playbook>();
  for (const [alias, node] of definitions.section('playbooks'))
    playbooks.set(alias, compilePlaybook(context, { environments, targets }, node));
  // A save or an export that failed must not empty a running bot's whitelist.
  if (playbooks.size === 0 && files[CATALOG_FILE]?.trim() === '') {
    problems.push(fileProblem(CATALOG_FILE, 'The file is empty. Restore it, or write "playbooks: {}".'));
  }
  const rulebook = { playbooks, targets, environments, ...compilePeople(context), chats, settings };
  return problems.length > 0 ? { problems: sortProblems(problems) } : { rulebook };
}

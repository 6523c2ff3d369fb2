import { CATALOG_FILE } from '../files.js';
import { sortProblems, type Problem } from '../problem.js';
import type { Rulebook, RulebookFiles } from '../rulebook.js';
import { PatternCompiler, type CompileContext } from './context.js';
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
  const context: CompileContext = { definitions, patterns: new PatternCompiler(), timezone: settings.timezone };

  const targets = compileTargets(context);
  const environments = compileEnvironments(context, targets);
  checkPhraseClashes(definitions);
  const playbooks = new Map(
    [...definitions.section('playbooks')].map(([alias, node]) => [
      alias,
      compilePlaybook(context, { environments, targets }, node),
    ]),
  );
  // A save or an export that failed must not empty a running bot's whitelist.
  if (playbooks.size === 0 && files[CATALOG_FILE]?.trim() === '') {
    problems.push({
      file: CATALOG_FILE,
      line: 1,
      column: 1,
      message: 'The file is empty. Restore it, or write "playbooks: {}".',
    });
  }
  const rulebook = { playbooks, targets, environments, ...compilePeople(context), chats, settings };
  return problems.length > 0 ? { problems: sortProblems(problems) } : { rulebook };
}

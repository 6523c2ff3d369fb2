import type { Context } from './context.js';
import { Definitions } from './definitions.js';
import { CATALOG_FILE } from './files.js';
import { Patterns } from './pattern.js';
import { compileChats, compilePeople } from './people.js';
import { checkPhrases, compileEnvironments, compileTargets } from './places.js';
import { compilePlaybook } from './playbooks.js';
import { inOrder, type Problem } from './problem.js';
import type { Rulebook, RulebookFiles } from './rulebook.js';
import { compileSettings } from './settings.js';

/** Each step reports what is wrong and goes on with a blank in its place, so all problems are found in one pass. */
export function compileRulebook(files: RulebookFiles): { rulebook: Rulebook } | { problems: Problem[] } {
  const problems: Problem[] = [];
  const definitions = new Definitions(files, problems);
  const chats = compileChats(definitions);
  const settings = compileSettings(definitions, chats);
  const context: Context = { definitions, patterns: new Patterns(), timezone: settings.timezone };

  const targets = compileTargets(context);
  const places = { targets, environments: compileEnvironments(context, targets) };
  checkPhrases(definitions);
  const playbooks = new Map(
    [...definitions.of('playbooks')].map(([alias, spot]) => [alias, compilePlaybook(context, places, spot)]),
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
  const rulebook = { playbooks, ...places, ...compilePeople(context), chats, settings };
  return problems.length > 0 ? { problems: inOrder(problems) } : { rulebook };
}

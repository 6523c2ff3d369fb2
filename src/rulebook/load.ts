import { UserError } from '../lib/user-error.js';
import { compileRulebook } from './compile/compile.js';
import { readRulebookFiles } from './files.js';
import { formatProblem, type Problem } from './problem.js';
import type { Rulebook, RulebookFiles } from './rulebook.js';

export function loadRulebook(dir: string): Rulebook {
  return rulebookFrom(readRulebookFiles(dir));
}

export function rulebookFrom(files: RulebookFiles): Rulebook {
  const result = compileRulebook(files);
  if ('problems' in result) throw problemsError(result.problems);
  return result.rulebook;
}

export function problemsError(problems: readonly Problem[]): UserError {
  return new UserError(problems.map(formatProblem).join('\n'), 1);
}

import { compileRulebook } from '../../rulebook/compile.js';
import { TESTS_FILE } from '../../rulebook/files.js';
import type { Problem } from '../../rulebook/problem.js';
import type { Rulebook, RulebookFiles } from '../../rulebook/rulebook.js';

/** Compiles the rulebook, then runs its own tests. */
export async function checkRulebook(
  files: RulebookFiles,
  now: number,
): Promise<{ rulebook: Rulebook; tests: number } | { problems: Problem[] }> {
  const compiled = compileRulebook(files);
  if ('problems' in compiled) return compiled;
  if (!(TESTS_FILE in files)) return { ...compiled, tests: 0 };

  const { runRulebookTests } = await import('./rulebook-tests.js');
  const { tests, problems } = await runRulebookTests(files, compiled.rulebook, now);
  return problems.length > 0 ? { problems } : { ...compiled, tests };
}

import { compileRulebook } from '../../rulebook/compile/compile.js';
import { TESTS_FILE } from '../../rulebook/files.js';
import { problemsError } from '../../rulebook/load.js';
import { quote, sortProblems, type Problem } from '../../rulebook/problem.js';
import type { Rulebook, RulebookFiles } from '../../rulebook/rulebook.js';
import { readCases } from '../eval/cases.js';
import { describeDifference } from '../eval/compare.js';
import { runCase } from '../eval/runner.js';

export interface ValidRulebook {
  readonly files: RulebookFiles;
  readonly rulebook: Rulebook;
}

/** Throws a `UserError` that lists every problem, unless the files pass `check`. */
export async function requireValidRulebook(files: RulebookFiles, now: number): Promise<ValidRulebook> {
  const result = await checkRulebook(files, now);
  if ('problems' in result) throw problemsError(result.problems);
  return { files, rulebook: result.rulebook };
}

/** Compiles the rulebook, then runs its own tests. */
export async function checkRulebook(
  files: RulebookFiles,
  now: number,
): Promise<{ rulebook: Rulebook; tests: number } | { problems: Problem[] }> {
  const compiled = compileRulebook(files);
  if ('problems' in compiled) return compiled;
  const { tests, problems } = await runRulebookTests(files, compiled.rulebook, now);
  return problems.length > 0 ? { problems } : { ...compiled, tests };
}

/** Runs policies/tests.yaml with no model, so that the same files always give the same result. */
export async function runRulebookTests(
  files: RulebookFiles,
  rulebook: Rulebook,
  now: number,
): Promise<{ tests: number; problems: Problem[] }> {
  const problems: Problem[] = [];
  const cases = readCases(TESTS_FILE, files[TESTS_FILE] ?? '', rulebook, problems);
  if (problems.length > 0) return { tests: cases.length, problems: sortProblems(problems) };

  for (const test of cases) {
    for (const difference of (await runCase(test, { rulebook, now })).differences) {
      const cause = `${quote(test.say)} from ${test.person}: ${describeDifference(difference)}.`;
      test.node.at('expect', difference.key).report(`${cause} Mend the rulebook or the test.`);
    }
  }
  return { tests: cases.length, problems: sortProblems(problems) };
}

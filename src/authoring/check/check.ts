import { TESTS_FILE } from '../../rulebook/files.js';
import { problemsError, rulebookFrom } from '../../rulebook/load.js';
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
export async function requireValidRulebook(
  files: RulebookFiles,
  now: number,
): Promise<ValidRulebook & { tests: number }> {
  const rulebook = rulebookFrom(files);
  const { tests, problems } = await runRulebookTests(files, rulebook, now);
  if (problems.length > 0) throw problemsError(problems);
  return { files, rulebook, tests };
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

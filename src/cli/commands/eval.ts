import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Command } from 'commander';
import { readCases, type Case } from '../../authoring/eval/cases.js';
import { runCase, type CaseResult } from '../../authoring/eval/runner.js';
import { formatScorecard, scorecardOf } from '../../authoring/eval/score.js';
import { UserError } from '../../lib/user-error.js';
import { MAX_FILE_BYTES, TESTS_FILE } from '../../rulebook/files.js';
import { loadRulebook, problemsError } from '../../rulebook/load.js';
import { sortProblems, type Problem } from '../../rulebook/problem.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { createLog } from '../log.js';
import { maskOf, readSettingFile, readSettings } from '../settings.js';
import { modelFrom } from '../wiring/model.js';

interface EvalOptions {
  readonly dir?: string;
  readonly model: boolean;
  readonly json?: boolean;
}

export function register(program: Command): void {
  program
    .command('eval')
    .description('score how messages are read, with the configured model or none')
    .argument('[cases]', "a file of cases (default: the rulebook's policies/tests.yaml)")
    .option('--dir <folder>', "the rulebook's folder (default: INTERLOCK_DIR)")
    .option('--no-model', 'ask no model, even if one is configured')
    .option('--json', 'print the scores and the misses as one JSON object')
    .action(evaluate);
}

async function evaluate(file: string | undefined, options: EvalOptions): Promise<void> {
  const settings = readSettings();
  const dir = options.dir ?? settings.INTERLOCK_DIR;
  const rulebook = loadRulebook(dir);
  const cases = loadCases(file ?? relative('.', join(dir, TESTS_FILE)), rulebook);
  const mask = maskOf(settings);
  const model = options.model
    ? await modelFrom(settings, createLog(settings.LOG_LEVEL, mask, process.stderr))
    : undefined;

  const setting = { rulebook, model, now: Date.now() };
  const results: CaseResult[] = [];
  for (const test of cases) {
    if (model && process.stderr.isTTY) process.stderr.write(`${results.length} of ${cases.length}\r`);
    results.push(await runCase({ ...test, say: mask(test.say), after: test.after.map(mask) }, setting));
  }
  if (model && process.stderr.isTTY) process.stderr.clearLine(0);

  const scorecard = scorecardOf(results);
  console.log(options.json ? JSON.stringify(scorecard) : formatScorecard(scorecard));
  if (scorecard.total.wrong_plan > 0) process.exitCode = 1;
}

function loadCases(file: string, rulebook: Rulebook): Case[] {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError(`There is no file ${file}. Name a file of cases: see docs/reading.md.`);
  if (stats.size > MAX_FILE_BYTES) throw new UserError(`${file} is over 8 MiB. Split it.`);
  const source = readSettingFile('eval', file);
  if (!isUtf8(readFileSync(file))) throw new UserError(`${file} is not UTF-8 text. Save it as UTF-8.`, 1);

  const problems: Problem[] = [];
  const cases = readCases(file, source, rulebook, problems);
  if (problems.length > 0) throw problemsError(sortProblems(problems));
  if (cases.length === 0)
    throw new UserError(`${file} holds no cases. List them under "tests": see docs/reading.md.`, 1);
  return cases;
}

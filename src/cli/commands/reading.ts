// The commands that show and score how messages are read, with no database or AWX.

import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { readCases, type Case } from '../../authoring/eval/cases.js';
import { explainInterpretation, NO_REQUEST, type MessageExplanation } from '../../authoring/eval/explain.js';
import { runCase, type CaseResult } from '../../authoring/eval/runner.js';
import { formatScorecard, scorecardOf } from '../../authoring/eval/score.js';
import { languageOf } from '../../domain/chat/language.js';
import type { Notice } from '../../domain/chat/notice.js';
import { findTextFault, withoutRunCommand } from '../../domain/chat/update.js';
import type { Mask } from '../../domain/mask.js';
import { interpret } from '../../intent/interpret.js';
import type { Interpretation, Utterance } from '../../intent/interpretation.js';
import { UserError } from '../../lib/user-error.js';
import { MAX_FILE_BYTES, TESTS_FILE } from '../../rulebook/files.js';
import { loadRulebook, problemsError } from '../../rulebook/load.js';
import { sortProblems, type Problem } from '../../rulebook/problem.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { wordNotice } from '../../wording/notice.js';
import { plainText, printable } from '../../wording/text/spans.js';
import { createLog } from '../log.js';
import { maskOf, readSettingFile, readSettings } from '../settings.js';
import { modelFrom } from '../wiring/model.js';

/** What the program makes of a message, and what the bot would answer if that is not a card. */
interface ExplainedMessage {
  readonly explanation: MessageExplanation;
  readonly notice?: Notice;
}

export function register(program: Command): void {
  program
    .command('explain')
    .description('show how a message would be read and authorized, with no database or AWX')
    .argument('[text...]', 'the message; without it, one message a line from stdin')
    .requiredOption('--as <person>', 'who sends it, by their name in the rulebook')
    .option('--json', 'print one JSON object for each message')
    .action(explainMessages);

  program
    .command('eval')
    .description('score how messages are read, with the configured model or none')
    .argument('[cases]', "a file of cases (default: the rulebook's policies/tests.yaml)")
    .option('--dir <folder>', "the rulebook's folder (default: INTERLOCK_DIR)")
    .option('--no-model', 'ask no model, even if one is configured')
    .option('--json', 'print the scores and the misses as one JSON object')
    .action(evaluate);
}

async function explainMessages(words: readonly string[], options: { as: string; json?: boolean }): Promise<void> {
  const settings = readSettings();
  const rulebook = loadRulebook(settings.INTERLOCK_DIR);
  const mask = maskOf(settings);
  const model = await modelFrom(settings, createLog(settings.LOG_LEVEL, mask, process.stderr));
  const lines = words.length > 0 ? [words.join(' ')] : createInterface({ input: process.stdin, crlfDelay: Infinity });

  for await (const text of lines) {
    const utterance = { rulebook, person: options.as, text, now: Date.now(), model };
    const { explanation, notice } = await explainMessage(utterance, mask);
    const { language, timezone } = rulebook.settings;
    const answer = notice ? formatNotice(notice, languageOf(text) ?? language, timezone) : [];
    if (!options.json) {
      console.log([...formatExplanation(explanation), ...answer, ...(words.length > 0 ? [] : [''])].join('\n'));
      continue;
    }
    console.log(JSON.stringify(explanation));
    if (notice && ['model_failed', 'unusable', 'remark'].includes(notice.kind)) console.error(answer.join('\n'));
  }
}

async function explainMessage(utterance: Utterance, mask: Mask): Promise<ExplainedMessage> {
  const { text } = utterance;
  const why = findTextFault(text);
  if (why) return { explanation: NO_REQUEST, notice: { kind: 'unusable', why } };
  if (mask(text) !== text) return { explanation: NO_REQUEST, notice: { kind: 'remark', remark: 'secret_masked' } };
  if (text.trim() === '') return { explanation: NO_REQUEST };
  const found = await interpret({ ...utterance, text: withoutRunCommand(text) });
  return { explanation: explainInterpretation(utterance, found), notice: noticeOf(found) };
}

function noticeOf(found: Interpretation): Notice | undefined {
  switch (found.outcome) {
    case 'plan':
      return undefined;
    case 'deny':
      return { kind: 'refusal', refusals: found.refusals };
    case 'ask':
      return { kind: 'question', id: '', question: found.question };
    case 'none':
      return { kind: 'not_a_request', why: found.why };
    case 'error':
      return { kind: 'model_failed', why: found.why };
  }
}

function formatExplanation(explanation: MessageExplanation): string[] {
  const { outcome, read_by, playbook, environment, targets, except, extra_vars, check_mode, ticket, missing } =
    explanation;
  const facts = {
    playbook,
    environment,
    targets: targets.join(', '),
    except: except?.join(', '),
    variables: Object.entries(extra_vars)
      .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
      .join(' '),
    'check mode': check_mode ? 'yes' : '',
    ticket,
    missing: missing.join(', '),
  };
  const rows = Object.entries(facts).flatMap(([name, value]) =>
    value ? `  ${name.padEnd(12)} ${printable(value)}` : [],
  );
  return [`${outcome} (read by the ${read_by})`, ...rows];
}

function formatNotice(notice: Notice, language: 'ru' | 'en', timezone: string): string[] {
  return wordNotice(notice, { language, timezone, group: false }).flatMap((message) => [
    plainText(message),
    ...message.buttons.flat().map(({ label }) => plainText({ spans: [`  [${label}]`] })),
  ]);
}

async function evaluate(
  file: string | undefined,
  options: { dir?: string; model: boolean; json?: true },
): Promise<void> {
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

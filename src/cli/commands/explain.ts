import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { explainInterpretation, NO_REQUEST, type MessageExplanation } from '../../authoring/eval/explain.js';
import { languageOf } from '../../domain/chat/language.js';
import type { Notice } from '../../domain/chat/notice.js';
import { findTextFault, withoutRunCommand } from '../../domain/chat/update.js';
import type { Mask } from '../../domain/mask.js';
import { interpret } from '../../intent/interpret.js';
import type { Interpretation, Utterance } from '../../intent/interpretation.js';
import { loadRulebook } from '../../rulebook/load.js';
import { wordNotice } from '../../wording/notice.js';
import { plainText, printable } from '../../wording/text/spans.js';
import { createLog } from '../log.js';
import { maskOf, readSettings } from '../settings.js';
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
}

async function explainMessages(words: readonly string[], options: { as: string; json?: boolean }): Promise<void> {
  const settings = readSettings();
  const rulebook = loadRulebook(settings.INTERLOCK_DIR);
  const mask = maskOf(settings);
  const model = await modelFrom(settings, createLog(settings.LOG_LEVEL, mask, process.stderr));
  const lines = words.length > 0 ? [words.join(' ')] : createInterface({ input: process.stdin, crlfDelay: Infinity });

  for await (const text of lines) {
    const { explanation, notice } = await explainMessage(
      { rulebook, person: options.as, text, now: Date.now(), model },
      mask,
    );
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

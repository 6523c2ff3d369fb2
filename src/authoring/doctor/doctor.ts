import { setTimeout } from 'node:timers/promises';
import type { Awx } from '../../awx/awx.js';
import type { ModelFailure } from '../../domain/request/question.js';
import { ANSWER_JSON_SCHEMA, answerSchema } from '../../intent/answer.js';
import { SECOND } from '../../lib/time.js';
import type { Model } from '../../llm/model.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { checkAgainstAwx } from '../check/awx.js';
import { warningsOf } from '../check/warnings.js';
import { requireValidRulebook, type ValidRulebook } from '../reload.js';

/** Unless all is well, `text` gives the cause and then the remedy. */
export interface Finding {
  readonly level: 'ok' | 'warning' | 'failed';
  readonly text: string;
}

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const warning = (text: string): Finding => ({ level: 'warning', text });
export const failed = (text: string): Finding => ({ level: 'failed', text });

export const PATIENCE_MS = 10 * SECOND;

const MODEL_REMEDIES: Readonly<Record<ModelFailure, string>> = {
  unavailable: "Check the model's address, name and key, and LLM_CA_FILE or LLM_PROXY if your site needs them.",
  timeout: 'Check the address and LLM_PROXY, or choose a faster model.',
  refused: 'Choose another model.',
  filtered: "Check the provider's content filter.",
  nonsense: 'Try another LLM_OUTPUT_MODE, or raise LLM_MAX_TOKENS.',
  limited: 'Try again in a minute.',
};

/** Gives up waiting, though the work itself goes on. */
export function promptly<Result>(work: Promise<Result>, ms = PATIENCE_MS): Promise<Result> {
  const late = setTimeout(ms, new Error(`no answer within ${ms / SECOND} seconds`), { ref: false });
  return Promise.race([work, late.then((error) => Promise.reject(error))]);
}

export async function examineRulebook(dir: string, now: number): Promise<ValidRulebook & { findings: Finding[] }> {
  const { files, rulebook } = await requireValidRulebook(readRulebookFiles(dir), now);
  const summary = `It passes check: ${rulebook.playbooks.size} playbooks, ${rulebook.people.size} people.`;
  return { files, rulebook, findings: [ok(summary), ...warningsOf(rulebook, now).map(warning)] };
}

export async function examineAwx(awx: Awx, rulebook: Rulebook | undefined): Promise<Finding[]> {
  const signedIn = ok(`Signed in as ${(await promptly(awx.me())).username}.`);
  if (!rulebook) return [signedIn, warning('The templates were not checked. Mend the rulebook first.')];
  // Each call has its own deadline, and a large catalog needs thousands of them.
  const findings = (await checkAgainstAwx(rulebook, awx)).map(({ severity, subject, message }) =>
    (severity === 'error' ? failed : warning)(`${subject}: ${message}`),
  );
  return [signedIn, ...(findings.length > 0 ? findings : [ok('It agrees with the rulebook.')])];
}

/** One call, with nothing of the site's in it. `cause` gives what the model's client has logged. */
export async function examineModel(model: Model | undefined, cause: () => string): Promise<Finding[]> {
  if (!model) return [ok("None is set, so the bot reads only the catalog's own phrases.")];
  const example = {
    action: 'none',
    playbook_alias: '',
    target_scope: { environment: '', targets: [] },
    extra_vars: [],
  };
  const reply = await model({
    version: 'doctor',
    system: `Record in JSON which playbook a message asks to run. For a greeting: ${JSON.stringify(example)}`,
    user: 'Good morning!',
    schema: ANSWER_JSON_SCHEMA,
  });
  if ('failure' in reply) return [failed(`No usable answer (${cause()}). ${MODEL_REMEDIES[reply.failure]}`)];
  return answerSchema.safeParse(reply.answer).success
    ? [ok(`${reply.call.model} answered in ${reply.call.durationMs} ms.`)]
    : [failed(`The answer does not follow the schema. ${MODEL_REMEDIES.nonsense}`)];
}

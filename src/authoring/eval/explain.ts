import type { ModelFailure } from '../../domain/request/question.js';
import { codesOf, type ReasonCode } from '../../domain/request/refusal.js';
import { nameOfMissing, type RunRequest, type Vars } from '../../domain/request/request.js';
import type { Interpretation, Utterance } from '../../intent/interpretation.js';
import { authorize } from '../../policy/authorize.js';
import { readValue } from '../../rulebook/value.js';

export interface ExplainedReading {
  readonly playbook: string | null;
  readonly environment: string | null;
  /** The targets, an implied one too; or only the hosts, if any are named. */
  readonly targets: readonly string[];
  readonly extra_vars: Vars;
  readonly check_mode: boolean;
  readonly except?: readonly string[];
  readonly ticket?: string;
}

/** One line of `explain --json`. */
export interface MessageExplanation extends ExplainedReading {
  readonly outcome: 'plan' | 'ask' | 'deny' | 'none';
  readonly reasons: readonly ReasonCode[];
  /** `playbook`, `environment`, `target`, `ticket`, `time`, or a variable's name. */
  readonly missing: readonly string[];
  readonly read_by: 'lexicon' | 'model';
  /** The readings that a question offers. */
  readonly options?: readonly ExplainedReading[];
  readonly error?: ModelFailure;
}

const NO_READING: ExplainedReading = {
  playbook: null,
  environment: null,
  targets: [],
  extra_vars: {},
  check_mode: false,
};
export const NO_REQUEST: MessageExplanation = {
  outcome: 'none',
  ...NO_READING,
  reasons: [],
  missing: [],
  read_by: 'lexicon',
};

export function explainInterpretation(utterance: Utterance, found: Interpretation): MessageExplanation {
  const base = { ...NO_REQUEST, read_by: found.readBy };
  const reading = (request: RunRequest | undefined): ExplainedReading =>
    request ? explainReading(utterance, request) : NO_READING;
  switch (found.outcome) {
    case 'plan': {
      const plan: MessageExplanation = { ...base, outcome: 'plan', ...reading(found.request) };
      return found.request.later ? { ...plan, outcome: 'ask', missing: ['time'] } : plan;
    }
    case 'deny':
      return { ...base, outcome: 'deny', ...reading(found.request), reasons: codesOf(found.refusals) };
    case 'ask': {
      const { draft, missing, doubt, options } = found.question;
      return {
        ...base,
        outcome: 'ask',
        ...reading(draft),
        missing: [...missing.map(nameOfMissing), ...(doubt.kind === 'time' || draft?.later ? ['time'] : [])],
        options: options.map(({ request }) => reading(request)),
      };
    }
    case 'none':
      return base;
    case 'error':
      return { ...base, error: found.why };
  }
}

function explainReading({ rulebook, person }: Utterance, request: RunRequest): ExplainedReading {
  const playbook = rulebook.playbooks.get(request.playbook);
  const result = authorize(rulebook, person, request);
  const said = request.vars.map(({ name, value }) => {
    const variable = playbook?.vars.get(name);
    return [name, (variable && readValue(variable, value)) ?? value] as const;
  });
  const hosts = request.targets.filter((name) => !rulebook.targets.has(name));
  const implied = request.targets.length === 0 && playbook?.targets.length === 1 ? playbook.targets : request.targets;
  return {
    playbook: request.playbook,
    environment: request.environment ?? null,
    targets: hosts.length > 0 ? hosts : implied,
    extra_vars: result.verdict === 'authorized' ? result.authorized.vars : Object.fromEntries(said),
    check_mode: request.checkMode,
    ...(request.except.length > 0 ? { except: request.except } : {}),
    ...(request.ticket === undefined ? {} : { ticket: request.ticket }),
  };
}

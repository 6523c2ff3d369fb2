import { LIMITS } from '../../domain/limits.js';
import type { QuestionOption } from '../../domain/request/question.js';
import type { Missing, RunRequest } from '../../domain/request/request.js';
import { authorize } from '../../policy/authorize.js';
import { withValue } from '../grammar/reading.js';
import type { Utterance } from '../interpretation.js';

export type Asker = Pick<Utterance, 'rulebook' | 'person' | 'previous'>;

const MOST_GAPS = 4;

/** Completes the drafts in the likeliest ways that the policy allows this person. Each draft gets its turn. */
export function optionsFor(asker: Asker, drafts: readonly QuestionOption[]): QuestionOption[] {
  const options = new Map<string, QuestionOption>();
  let turns = drafts.map(({ request, evidence }) => ({ evidence, requests: completions(asker, request, MOST_GAPS) }));
  while (turns.length > 0) {
    turns = turns.filter(({ requests, evidence }) => {
      const next = options.size < LIMITS.questionOptions ? requests.next() : undefined;
      if (!next || next.done) return false;
      if (!options.has(identity(next.value))) options.set(identity(next.value), { request: next.value, evidence });
      return true;
    });
  }
  const isProduction = ({ request }: QuestionOption): number =>
    Number(
      request.environment !== asker.previous?.environment &&
        asker.rulebook.environments.get(request.environment ?? '')?.production,
    );
  // A button that leaves a value to type would bring a second question. It is worth that only to choose a playbook.
  const isComplete = ({ request }: QuestionOption): boolean =>
    authorize(asker.rulebook, asker.person, request).verdict === 'authorized';
  const choosesPlaybook = new Set([...options.values()].map(({ request }) => request.playbook)).size > 1;
  return [...options.values()]
    .filter((option) => choosesPlaybook || isComplete(option))
    .sort((a, b) => isProduction(a) - isProduction(b));
}

function identity({ playbook, environment, targets, except, vars, checkMode, ticket, later }: RunRequest): string {
  const values = vars.map(({ name, value }) => `${name}=${value}`).sort();
  return JSON.stringify([
    playbook,
    environment,
    targets.toSorted(),
    except.toSorted(),
    values,
    checkMode,
    ticket,
    later,
  ]);
}

function* completions(asker: Asker, request: RunRequest, gapsLeft: number): Generator<RunRequest, void> {
  const result = authorize(asker.rulebook, asker.person, request);
  if (result.verdict === 'denied') return;
  const gaps = result.verdict === 'incomplete' && gapsLeft > 0 ? result.missing : [];
  const fillings = gaps.map((gap) => fill(asker, request, gap)).find((requests) => requests.length > 0);
  if (!fillings) yield request;
  for (const filled of fillings ?? []) yield* completions(asker, filled, gapsLeft - 1);
}

/** The ways to fill a gap, if they can be listed. */
function fill({ rulebook, previous }: Asker, request: RunRequest, gap: Missing): RunRequest[] {
  const hostWords = request.targets.flatMap((host) => host.toLowerCase().split(/[^a-z]+/));
  const likeliestFirst = (names: readonly string[], rank: (name: string) => number): string[] =>
    names.toSorted((a, b) => rank(a) - rank(b));
  switch (gap.what) {
    case 'environment':
      return likeliestFirst(gap.choices, (name) => {
        const { phrases = [], production } = rulebook.environments.get(name) ?? {};
        if ([name, ...phrases].some((phrase) => hostWords.includes(phrase))) return -2;
        return name === previous?.environment ? -1 : Number(production);
      }).map((environment) => ({ ...request, environment }));
    case 'target':
      return likeliestFirst(gap.choices, (name) => -Number(request.playbook.split('-').includes(name))).map(
        (target) => ({
          ...request,
          targets: [target],
        }),
      );
    case 'var': {
      const { choices, type } = gap.expected;
      const values = choices ?? (type === 'bool' ? ['true', 'false'] : []);
      return values.slice(0, LIMITS.questionOptions).map((value) => withValue(request, gap.name, value));
    }
    default:
      return [];
  }
}

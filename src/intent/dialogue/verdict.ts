// Turns finished readings into the one verdict: a plan, a refusal or a question.
import type { Doubt, QuestionOption } from '../../domain/request/question.js';
import type { Missing } from '../../domain/request/request.js';
import { accessEnded } from '../../policy/access.js';
import { authorize } from '../../policy/authorize.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Reading } from '../grammar/reading.js';
import { resolveTime } from '../grammar/resolve-time.js';
import type { ReadingResult, Utterance } from '../interpretation.js';
import { typed } from '../language/words.js';
import { optionsFor, type Asker } from './options.js';

const MOST_VARIANTS = 12;

/** A reading, ready for the policy. */
export interface Proposal {
  readonly draft: QuestionOption;
  /** The draft with each way of settling what is open in it. */
  readonly variants: readonly QuestionOption[];
  readonly doubt?: Doubt | undefined;
}

/** Refuses a person who may ask for nothing. */
export function refusePerson(rulebook: Rulebook, name: string, now: number): ReadingResult | undefined {
  const person = rulebook.people.get(name);
  const refusal = person ? accessEnded(person, now) : ({ code: 'unknown_user' } as const);
  return refusal && { outcome: 'deny', refusals: [refusal] };
}

/** `draft` is the reading's own, or that laid over an earlier request. */
export function propose({ rulebook, now }: Utterance, reading: Reading, draft = reading.draft): Proposal {
  const { time, conflicts, borrowed } = reading;
  const moments = time && resolveTime(time, now, rulebook.settings.timezone);
  let requests = moments?.at.map((at) => ({ ...draft.request, later: { at, remind: time?.remind === true } })) ?? [
    draft.request,
  ];
  const [timed] = moments?.sure ? requests : [];
  for (const { rivals, settle } of conflicts)
    requests = requests.flatMap((request) => rivals.map((rival) => settle(request, rival))).slice(0, MOST_VARIANTS);
  // In "web-01 is slow, restart nginx", the host may be where to run or only why.
  const reasons = reading.message.order.some(({ roles }) => roles.includes('it'))
    ? []
    : borrowed.flatMap(({ kind, name }) => (kind === 'host' ? (name ?? []) : []));
  if (reasons.length > 0)
    requests = [
      ...requests,
      ...requests.map((request) => ({
        ...request,
        targets: request.targets.filter((name) => !reasons.includes(name)),
      })),
    ];
  return {
    draft: timed ? { ...draft, request: timed } : draft,
    variants: requests.map((request) => ({ ...draft, request })),
    doubt: time && !timed ? { kind: 'time', words: [typed(time.words)] } : undefined,
  };
}

/** Puts a request to the policy. Every plan of the reader comes from here. */
export function judge(asker: Asker, proposal: Proposal, rivals: readonly Proposal[] = []): ReadingResult {
  const { request, evidence } = proposal.draft;
  if (proposal.doubt) return ask(asker, proposal.doubt, [proposal]);
  const result = authorize(asker.rulebook, asker.person, request);
  if (result.verdict === 'denied') return { outcome: 'deny', request, refusals: result.refusals };
  if (result.verdict === 'authorized') return { outcome: 'plan', request, evidence };
  return ask(asker, { kind: 'incomplete' }, [proposal, ...rivals]);
}

export const asProposal = (draft: QuestionOption): Proposal => ({ draft, variants: [draft] });

interface Asking {
  /** False if the message only hints at these playbooks. */
  readonly meant?: boolean;
  /** What to offer instead of the proposals' own variants. */
  readonly offered?: readonly QuestionOption[];
}

/** The one question. If the policy refuses every reading that is meant, the refusal comes instead. */
export function ask(
  asker: Asker,
  doubt: Doubt,
  proposals: readonly Proposal[],
  { meant = true, offered }: Asking = {},
): ReadingResult {
  const judged = proposals.map((proposal) => ({
    ...proposal,
    result: authorize(asker.rulebook, asker.person, proposal.draft.request),
  }));
  const open = judged.filter(({ result }) => result.verdict !== 'denied');
  const [first] = judged;
  if (meant && open.length === 0 && first?.result.verdict === 'denied')
    return { outcome: 'deny', request: first.draft.request, refusals: first.result.refusals };

  const [lead] = open;
  const gaps = lead?.result.verdict === 'incomplete' ? lead.result.missing : [];
  const isOne = open.every(({ draft }) => draft.request.playbook === lead?.draft.request.playbook);
  const isSettled = lead !== undefined && meant && (isOne || doubt.kind === 'incomplete');
  const unsettled: Missing[] =
    lead || doubt.kind === 'ambiguous'
      ? [{ what: 'playbook' }, ...gaps.filter(({ what }) => what === 'environment')]
      : [];
  const options = optionsFor(asker, offered ?? judged.flatMap(({ variants }) => variants));
  const draft = isSettled ? { draft: lead.draft.request } : {};
  return {
    outcome: 'ask',
    question: {
      doubt,
      ...draft,
      readings: open.map((each) => each.draft),
      missing: isSettled ? gaps : unsettled,
      options,
    },
  };
}

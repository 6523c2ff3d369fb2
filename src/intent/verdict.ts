import type { Doubt, QuestionOption } from '../domain/request/question.js';
import type { Missing, RunRequest } from '../domain/request/request.js';
import { accessEnded } from '../policy/access.js';
import { authorize } from '../policy/authorize.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { draftOf, variantsOf } from './draft.js';
import type { ReadingResult, Utterance } from './interpretation.js';
import { typed } from './message.js';
import { identity, optionsFor, type Asker } from './options.js';
import { resolveTime } from './resolve-time.js';
import type { PlaybookReading } from './sheet.js';

/** A reading, ready for the policy. */
export interface FinishedReading {
  readonly draft: QuestionOption;
  /** What to offer if there is a doubt. */
  readonly variants: readonly QuestionOption[];
  readonly doubt?: Doubt;
}

/** Refuses a person who may ask for nothing. */
export function refusePerson(rulebook: Rulebook, name: string, now: number): ReadingResult | undefined {
  const person = rulebook.people.get(name);
  const refusal = person ? accessEnded(person, now) : ({ code: 'unknown_user' } as const);
  return refusal && { outcome: 'deny', refusals: [refusal] };
}

/** `draft` is the sheet's own, or that laid over an earlier request. */
export function propose({ rulebook, now }: Utterance, sheet: PlaybookReading, draft = draftOf(sheet)): FinishedReading {
  const { time } = sheet;
  if (!time) return { draft, variants: variantsOf(sheet, draft) };
  const moments = resolveTime(time, now, rulebook.settings.timezone);
  const timed = moments.at.map((at) => ({
    ...draft,
    request: { ...draft.request, later: { at, remind: time.remind } },
  }));
  const variants = timed.flatMap((option) => variantsOf(sheet, option));
  if (moments.sure && timed[0]) return { draft: timed[0], variants };
  return { draft, variants, doubt: { kind: 'time', words: [typed(time.words)] } };
}

export function proposeAll(utterance: Utterance, sheets: readonly PlaybookReading[]): FinishedReading[] {
  return sheets.map((sheet) => propose(utterance, sheet));
}

/** Puts a request to the policy. Every plan of the reader comes from here. */
export function judge(asker: Asker, option: QuestionOption, rivals: readonly FinishedReading[] = []): ReadingResult {
  const { request, evidence } = option;
  const result = authorize(asker.rulebook, asker.person, request);
  if (result.verdict === 'denied') return { outcome: 'deny', request, refusals: result.refusals };
  if (result.verdict === 'authorized') return { outcome: 'plan', request, evidence };
  return ask(asker, { kind: 'incomplete' }, [{ draft: option, variants: [option] }, ...rivals]);
}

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
  proposals: readonly FinishedReading[],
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

  const [lead, rival] = open;
  const gaps = lead?.result.verdict === 'incomplete' ? lead.result.missing : [];
  const isSettled = lead !== undefined && meant && (!rival || doubt.kind === 'incomplete');
  const shared = gaps.filter(({ what }) => what === 'environment');
  const missing: readonly Missing[] = isSettled ? gaps : [{ what: 'playbook' }, ...shared];
  const options = optionsFor(asker, offered ?? judged.flatMap(({ variants }) => variants));
  // A button that only repeats the question helps nobody.
  const isEcho = (request: RunRequest): boolean =>
    doubt.kind === 'incomplete' && !rival && identity(request) === identity(lead?.draft.request ?? request);
  return {
    outcome: 'ask',
    question: {
      doubt,
      ...(isSettled ? { draft: lead.draft.request } : {}),
      readings: open.map(({ draft }) => draft),
      missing,
      options: options.filter(({ request }) => !isEcho(request)),
    },
  };
}

/** A plan if there is one reading and no doubt of it; otherwise the question. */
export function settle(
  asker: Asker,
  proposals: readonly FinishedReading[],
  doubt?: Doubt,
  rivals: readonly FinishedReading[] = [],
): ReadingResult {
  const [proposal, rival] = proposals;
  const found = proposal?.doubt ?? doubt;
  if (proposal && !rival && !found) return judge(asker, proposal.draft, rivals);
  return ask(asker, found ?? { kind: 'ambiguous' }, [...proposals, ...rivals]);
}

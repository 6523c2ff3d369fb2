// While it is not known which version of the rulebook is meant, a plan must pass each of them.
import type { Mask } from '../../domain/mask.js';
import type { Refusal } from '../../domain/request/refusal.js';
import { authorize, type Authorized } from '../../policy/authorize.js';
import type { AwxFacts } from '../../policy/facts.js';
import { isSameAccount } from '../../rulebook/narrow.js';
import type { Session } from '../../store/database.js';
import type { RulebookInForce } from '../../store/rulebooks.js';
import type { AwxReader, Freshness } from './awx-reader.js';
import { judge, readStoredFacts, type Judgement } from './judgement.js';

/** The request under one contested version, as far as that goes with no transaction. */
type Contest = { readonly version: number } & (
  { readonly refusals: readonly Refusal[] } | { readonly authorized: Authorized; readonly awxFacts: AwxFacts }
);

export function prepareContests(
  awxReader: AwxReader,
  { contested }: RulebookInForce,
  { person, request }: Authorized,
  freshness: Freshness,
): Promise<Contest[]> {
  return Promise.all(
    contested.map(async ({ version, rulebook }): Promise<Contest> => {
      const result = authorize(rulebook, person.name, request);
      if (!isSameAccount(person, rulebook.people.get(person.name)) || result.verdict === 'incomplete')
        return { version, refusals: [] };
      if (result.verdict === 'denied') return { version, refusals: result.refusals };
      const { authorized } = result;
      return { version, authorized, awxFacts: (await awxReader.facts(authorized, freshness)).facts };
    }),
  );
}

/** An allowed plan stays so only if each version allows the very same one. It then needs the most that any asks. */
export async function judgeContests(
  session: Session,
  contests: readonly Contest[],
  newest: Judgement,
  mask: Mask,
): Promise<Judgement> {
  const {
    decision,
    facts: { now, approvedBy },
    salt,
  } = newest;
  if (decision.verdict === 'denied') return newest;
  let { approvalsNeeded, passed } = decision;
  for (const contest of contests) {
    const { version } = contest;
    const deny = (reasons: readonly Refusal[]): Judgement => {
      const refusals = [{ code: 'rulebook_contested', version } as const, ...reasons];
      return { ...newest, decision: { verdict: 'denied', refusals, hosts: decision.plan.spec.hosts }, presets: [] };
    };
    if ('refusals' in contest) return deny(contest.refusals);
    const { authorized, awxFacts } = contest;
    const facts = { ...awxFacts, ...(await readStoredFacts(session, authorized, awxFacts, now)), now, approvedBy };
    const other = judge({ rulebookVersion: version, authorized, facts }, mask, salt).decision;
    if (other.verdict === 'denied') return deny(other.refusals);
    if (other.plan.hash !== decision.plan.hash) return deny([]);
    approvalsNeeded = Math.max(approvalsNeeded, other.approvalsNeeded);
    const shown = new Set(passed.map(({ code }) => code));
    passed = [...passed, ...other.passed.filter(({ code }) => !shown.has(code))];
  }
  return { ...newest, decision: { ...decision, approvalsNeeded, passed } };
}

import { AwxError, type LaunchReply } from '../../awx/awx.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import type { Mask } from '../../domain/mask.js';
import type { Run } from '../../domain/run/run.js';
import { authorize } from '../../policy/authorize.js';
import type { Plan } from '../../policy/decide.js';
import { codeSourceOf, passedCommits } from '../../policy/guards/promotion.js';
import { rateKeyOf } from '../../policy/guards/rate-limit.js';
import { addAttribution } from '../../policy/launch-body.js';
import { isTemplateLaunching } from '../../store/facts.js';
import { takeLaunchLock } from '../../store/locks.js';
import { isStillInForce } from '../../store/rulebooks.js';
import type { RunsContext } from '../context.js';
import { denyRun, expireRun, isOverdue } from '../end.js';
import { actorOf, moveRun, notifyOfOutage, runEvent } from '../move.js';
import { judgeContests, prepareContests } from '../propose/contested.js';
import {
  describeJudgement,
  describeRefusal,
  isPlanOf,
  judge,
  readStoredFacts,
  type Judgement,
} from '../propose/judgement.js';
import { breakGlassWouldPass, openRun } from '../propose/propose.js';
import { commitLaunchReply } from './reply.js';

/**
 * The only way to AWX's launch call. It reads AWX afresh, decides again under the launch lock, commits `launching`,
 * and POSTs once. A run that cannot go yet stays queued, and the loop brings it back.
 */
export async function launchThroughGate(context: RunsContext, run: Run<'queued'>): Promise<void> {
  const claimed = await claimLaunch(context, run).catch(async (error: unknown) => {
    const warning = error instanceof AwxError ? notifyOfOutage(run, error.why) : undefined;
    if (warning) await context.store.commit(warning);
    throw error;
  });
  if (!claimed) return;

  // A process that was frozen after the commit must not launch when everybody has stopped expecting it.
  const stalled = isOverdue(run, context.now()) || isOverdue(claimed, context.now());
  const reply: LaunchReply = stalled
    ? { kind: 'rejected', why: 'Interlock stalled before the launch call' }
    : await context.awx.launch(claimed.plan.template.id, claimed.launch.body);
  await commitLaunchReply(context, claimed, reply);
}

/** Returns the run once it is committed as `launching`. Otherwise it has been ended, or must wait. */
async function claimLaunch(context: RunsContext, run: Run<'queued'>): Promise<Run<'launching'> | undefined> {
  const { store, awx, awxReader } = context;
  const current = await store.rulebooks.current();
  const request = { ...run.request, later: undefined };
  const authorization = authorize(current.rulebook, run.person, request);
  if (authorization.verdict !== 'authorized') {
    const refusals = authorization.verdict === 'denied' ? authorization.refusals : [{ code: 'plan_changed' } as const];
    await store.commit(
      denyRun(run, refusals, actorOf(run), { ...describeRefusal(current, request, refusals), stage: 'gate' }),
    );
    return undefined;
  }

  const { authorized } = authorization;
  const templateId = run.plan.template.id;
  // The watermark of a deleted template cannot be read, and that must end as a refusal, not as an outage.
  const watermarkRead = awx.watermark(templateId);
  const [{ facts: awxFacts }, contests] = await Promise.all([
    awxReader.facts(authorized, 'fresh'),
    prepareContests(awxReader, current, authorized, 'fresh'),
    watermarkRead.catch(() => undefined),
  ]);
  const watermark =
    typeof awxFacts.template !== 'string' && awxFacts.template.id === templateId ? await watermarkRead : 0;

  return store.transaction(async (transaction) => {
    await takeLaunchLock(transaction);
    if (!(await isStillInForce(transaction, current))) return undefined;
    const now = context.now();
    const stored = await readStoredFacts(transaction, authorized, awxFacts, now);
    const facts = { ...awxFacts, ...stored, now, approvedBy: run.approvedBy };
    const newest = judge({ rulebookVersion: current.version, authorized, facts }, context.mask, run.salt);
    const judgement = await judgeContests(transaction, contests, newest, context.mask);
    const { decision } = judgement;

    const ending = isOverdue(run, now) ? expireRun(run) : endUnlessAsShown(run, judgement);
    if (ending) await transaction.commit(ending);
    if (ending || decision.verdict !== 'allowed') return undefined;
    // A lost reply is sought by template, so each has one launch in flight at a time.
    if (await isTemplateLaunching(transaction, templateId)) return undefined;

    const { next, change } = beginLaunch(run, decision.plan, judgement, watermark, context.mask);
    await transaction.commit(change);
    return next;
  });
}

/** What ends the run here, unless the policy allows exactly what was shown. */
function endUnlessAsShown(run: Run<'queued'>, judgement: Judgement): Change | undefined {
  const { decision, authorized } = judgement;
  const data = { ...describeJudgement(judgement), stage: 'gate' } as const;
  if (decision.verdict === 'denied')
    return denyRun(
      run,
      decision.refusals,
      actorOf(run),
      data,
      breakGlassWouldPass(authorized.person, decision.refusals),
    );
  const passesMore = decision.passed.some(({ code }) => !run.passed.some((shown) => shown.code === code));
  if (isPlanOf(run, judgement) && !passesMore) return undefined;

  // After a wait for approvers or for its time, the new card no longer answers the person's last message.
  const buttonOnly = run.buttonOnly || run.later !== undefined || run.approvedBy.length > 0;
  const { evidence, likelySkips } = run;
  const options = { origin: run, evidence, likelySkips, buttonOnly, occasion: 'changed', replaces: run } as const;
  return mergeChanges(
    denyRun(run, [{ code: 'plan_changed' }], actorOf(run), data),
    openRun(options, judgement, decision).change,
  );
}

function beginLaunch(
  run: Run<'queued'>,
  { spec }: Plan,
  judgement: Judgement,
  watermark: number,
  mask: Mask,
): { next: Run<'launching'>; change: Change } {
  const { authorized, facts } = judgement;
  const { template, inventory, now } = facts;
  const code = typeof template === 'string' ? undefined : codeSourceOf(authorized, template);
  const body =
    typeof template === 'string' ? spec.body : addAttribution(spec.body, template, run.person, run.requestId);
  const next = moveRun(run, {
    state: 'launching',
    confirmedAt: run.confirmedAt,
    deadline: now + LIMITS.lostLaunchMs,
    launch: {
      at: now,
      body,
      watermark,
      rateKey: rateKeyOf(authorized),
      telegram: authorized.person.telegram,
      machines: facts.machines,
      absent: typeof inventory === 'string' ? undefined : inventory.absent,
      targets: spec.checkMode || spec.readOnly ? {} : facts.targetHosts,
      code: code && { ...code, branch: mask(code.branch) },
      passed: passedCommits(authorized, facts),
    },
    toldOfOutage: false,
  });
  const actor = actorOf(run);
  const events = [
    runEvent(next, {
      kind: 'decision',
      actor,
      data: { ...describeJudgement(judgement), stage: 'gate', plan_hash: run.planHash },
    }),
    runEvent(next, {
      kind: 'launch',
      actor,
      data: { plan_hash: run.planHash, template_id: spec.template.id, body, watermark },
    }),
  ];
  return { next, change: { runs: [next], events } };
}

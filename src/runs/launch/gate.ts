import { AwxError } from '../../awx/awx.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import type { Run } from '../../domain/run/run.js';
import { authorize } from '../../policy/authorize.js';
import { decide, type Plan } from '../../policy/decide.js';
import { rateKeyOf } from '../../policy/guards/rate-limit.js';
import { addAttribution } from '../../policy/launch-body.js';
import { readStoredFacts, takeLaunchLock } from '../../store/facts.js';
import type { RunsContext } from '../context.js';
import { denyRun, expireRun, isOverdue } from '../end.js';
import { actorOf, moveRun, runEvent } from '../move.js';
import { tellingOfOutage } from '../progress.js';
import { openRun } from '../propose/card.js';
import { judgedData, refusedData, type Judgement } from '../propose/judgement.js';
import { breakGlassWouldPass } from '../propose/propose.js';
import { factsWanted } from '../stored-facts.js';
import { recordReply } from './reply.js';

type Launching = Run & Required<Pick<Run, 'launch'>>;

/**
 * The only way to AWX's launch call. It reads AWX afresh, decides again under the launch lock, commits `launching`,
 * and POSTs once. A run that cannot go yet stays queued, and the loop brings it back.
 */
export async function launchThroughGate(context: RunsContext, run: Run): Promise<void> {
  if (run.state !== 'queued' || run.confirmedAt === undefined)
    throw new Error('only a confirmed, queued run reaches the gate');
  const claimed = await claim(context, run).catch(async (error: unknown) => {
    const warning = error instanceof AwxError ? tellingOfOutage(run, error.why) : undefined;
    if (warning) await context.store.commit(warning);
    throw error;
  });
  if (!claimed) return;

  // A process that was frozen after the commit must not launch when everybody has stopped expecting it.
  const reply = [run, claimed].some((stage) => isOverdue(stage, context.now()))
    ? ({ kind: 'rejected', why: 'Interlock stalled before the launch call' } as const)
    : await context.awx.launch(claimed.plan.template.id, claimed.launch.body);
  await recordReply(context, claimed, reply);
}

async function claim(context: RunsContext, run: Run): Promise<Launching | undefined> {
  const { store, awx, awxReader } = context;
  const current = await store.rulebooks.current();
  const request = { ...run.request, later: undefined };
  const authorization = authorize(current.rulebook, run.person, request);
  if (authorization.verdict !== 'authorized') {
    const refusals = authorization.verdict === 'denied' ? authorization.refusals : [{ code: 'plan_changed' } as const];
    await store.commit(
      denyRun(run, refusals, actorOf(run), { ...refusedData(current, request, refusals), stage: 'gate' }),
    );
    return undefined;
  }

  const { authorized } = authorization;
  const templateId = run.plan.template.id;
  // The watermark of a deleted template cannot be read, and that must end as a refusal, not as an outage.
  const watermarkRead = awx.watermark(templateId);
  const [{ facts: awxFacts }] = await Promise.all([
    awxReader.facts(authorized, 'fresh'),
    watermarkRead.catch(() => undefined),
  ]);
  const watermark =
    typeof awxFacts.template !== 'string' && awxFacts.template.id === templateId ? await watermarkRead : 0;

  return store.transaction(async (transaction) => {
    await takeLaunchLock(transaction);
    const now = context.now();
    const { rulebookVersion, templateBusy, ...stored } = await readStoredFacts(transaction, {
      ...factsWanted(authorized, awxFacts, now),
      templateId,
    });
    if (rulebookVersion !== current.version) return undefined;

    const facts = { ...awxFacts, ...stored, now, approvedBy: run.approvedBy };
    const judgement = { version: current.version, authorized, facts, decision: decide(authorized, facts) };
    const stop = isOverdue(run, now) ? expireRun(run) : stopping(run, judgement);
    if (stop) await transaction.commit(stop);
    // A lost reply is sought by template, so each has one launch in flight at a time.
    if (stop || templateBusy || judgement.decision.verdict !== 'allowed') return undefined;

    const { next, change } = launching(run, judgement.decision.plan, judgement, watermark);
    await transaction.commit(change);
    return next;
  });
}

/** What ends the run here, unless the policy allows exactly what was shown. */
function stopping(run: Run, judgement: Judgement): Change | undefined {
  const { decision, authorized } = judgement;
  const data = (): ReturnType<typeof judgedData> => ({ ...judgedData(judgement), stage: 'gate' });
  if (decision.verdict === 'denied') {
    return denyRun(
      run,
      decision.refusals,
      actorOf(run),
      data(),
      breakGlassWouldPass(authorized.person, decision.refusals),
    );
  }
  const passesMore = decision.passed.some(({ code }) => !run.passed.some((shown) => shown.code === code));
  if (decision.plan.hash === run.planHash && !passesMore) return undefined;

  // After a wait for approvers or for its time, the new card no longer answers the person's last message.
  const buttonOnly = run.buttonOnly === true || run.later !== undefined || run.approvedBy.length > 0;
  const { change } = openRun(
    { origin: run, evidence: run.evidence, buttonOnly, occasion: 'changed', replaces: run },
    judgement,
    decision,
  );
  return mergeChanges(denyRun(run, [{ code: 'plan_changed' }], actorOf(run), data()), change);
}

function launching(
  run: Run,
  { spec }: Plan,
  judgement: Judgement,
  watermark: number,
): { next: Launching; change: Change } {
  const { template, now } = judgement.facts;
  const body =
    typeof template === 'string' ? spec.body : addAttribution(spec.body, template, run.person, run.requestId);
  const record = {
    at: now,
    body,
    watermark,
    rateKey: rateKeyOf(judgement.authorized),
  };
  const next = {
    ...moveRun(run, 'launching', { deadline: now + LIMITS.lostLaunchMs, toldOfOutage: false }),
    launch: record,
  };
  const actor = actorOf(run);
  const events = [
    runEvent(next, { kind: 'decision', actor, data: { ...judgedData(judgement), stage: 'gate' } }),
    runEvent(next, {
      kind: 'launch',
      actor,
      data: { plan_hash: run.planHash, template_id: spec.template.id, body, watermark },
    }),
  ];
  return { next, change: { runs: [next], events } };
}

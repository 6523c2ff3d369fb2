import { UNFINISHED, type Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { holdsRight, isOwnRun } from '../../policy/access.js';
import { mayApprove } from '../../policy/guards/approval.js';
import { approvalCard } from '../../runs/consent/confirm.js';
import { reviseRun } from '../../runs/move.js';
import { readPauses } from '../../store/pauses.js';
import { findLaunchesBy, findRunsIn } from '../../store/runs.js';
import { mergeEffects, replyAbout, type Effects, type Turn } from '../dialogue/turn.js';
import { findOwnRuns } from './cancel.js';

const IN_STATUS = 20;
const IN_HISTORY = 6;

/** Their own runs, and everybody's for those whose rights concern others' runs. */
export async function status(turn: Turn): Promise<Effects> {
  const { context, current, person, act } = turn;
  const seesAll = (['approve', 'cancel', 'operate', 'audit'] as const).some((right) =>
    holdsRight(person, right, act.at),
  );
  const [runs, pauses] = await Promise.all([
    seesAll ? findRunsIn(context.store.db, UNFINISHED) : findOwnRuns(turn),
    readPauses(context.store.db),
  ]);
  const ownFirst = runs.toSorted((a, b) => Number(b.person === person.name) - Number(a.person === person.name));
  const notice = {
    kind: 'status',
    runs: ownFirst.slice(0, IN_STATUS).map(summarizeRun),
    more: Math.max(0, runs.length - IN_STATUS),
    pauses,
    strayPause: pauses.some(
      ({ environment }) => environment !== undefined && !current.rulebook.environments.has(environment),
    ),
    contested: current.contested.length > 0,
  } as const;
  return mergeEffects(replyAbout(turn, runs, notice), ...runs.map((run) => askMissedApprover(turn, run)));
}

export async function history(turn: Turn): Promise<Effects> {
  const launches = await findLaunchesBy(turn.context.store.db, turn.person.name, IN_HISTORY);
  const runs = launches.filter((run) => isOwnRun(run, turn.person));
  return replyAbout(turn, runs, { kind: 'history', runs: runs.map(summarizeRun) });
}

/** An approver whom we could not reach has now opened the chat, and can be asked after all. */
function askMissedApprover({ current: { rulebook }, person: { name }, item, act }: Turn, run: Run): Effects {
  const missed =
    run.state === 'awaiting_approval' && !run.asked.includes(name) && mayApprove(rulebook, name, run.plan, act.at);
  if (!missed || item.place.group) return {};
  return {
    runs: [reviseRun(run, { asked: [...run.asked, name] })],
    notices: [approvalCard(rulebook, run, name, item.place.chat)],
  };
}

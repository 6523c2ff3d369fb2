import { SYSTEM, type AuditEvent } from '../../domain/audit/event.js';
import type { Change } from '../../domain/change.js';
import type { Environment, Rulebook } from '../../rulebook/rulebook.js';
import type { Session } from '../../store/database.js';
import { readPauses, removePause, storePause } from '../../store/pauses.js';

/**
 * A pause holds a name, and must follow its hosts when they get another. Call it under the launch lock. One whose
 * name goes with no heir stays as it is, and then stops everything.
 */
export async function carryPauses(transaction: Session, before: Rulebook, after: Rulebook): Promise<Change> {
  const events: AuditEvent[] = [];
  for (const pause of await readPauses(transaction)) {
    const old = pause.environment === undefined ? undefined : before.environments.get(pause.environment);
    if (!old) continue;
    const heirs = [...after.environments.values()].filter(
      (one) => one.name !== old.name && isSamePlace(one, old) && takesHostsOf(old, one, before, after),
    );
    for (const { name: environment } of heirs) {
      await storePause(transaction, { ...pause, environment });
      events.push({ kind: 'pause', actor: SYSTEM, data: { environment }, text: `carried over from ${old.name}` });
    }
    if (heirs.length > 0 && !after.environments.has(old.name))
      await removePause(transaction, old.name, Number.MAX_SAFE_INTEGER);
  }
  return { events };
}

function isSamePlace(one: Environment, other: Environment): boolean {
  return one.inventory === other.inventory && one.group === other.group;
}

/** Whether this name is new in that place, or has been given a group that was the old environment's. */
function takesHostsOf(old: Environment, environment: Environment, before: Rulebook, after: Rulebook): boolean {
  const { name } = environment;
  const was = before.environments.get(name);
  if (!was || !isSamePlace(was, environment)) return true;
  return [...after.targets.values()].some((target) => {
    const group = target.groups.get(name);
    const oldGroups = before.targets.get(target.name)?.groups;
    return group !== undefined && group !== oldGroups?.get(name) && group === oldGroups?.get(old.name);
  });
}

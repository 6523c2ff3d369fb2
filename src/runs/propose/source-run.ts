// The run that a refusal for want of promotion offers.
import { AwxError } from '../../awx/awx.js';
import type { RunRequest } from '../../domain/request/request.js';
import { weighPromotion } from '../../history/promotion.js';
import { authorize, type Authorized } from '../../policy/authorize.js';
import { groupOf } from '../../policy/facts.js';
import { sourceOf } from '../../policy/guards/promotion.js';
import { targetsTouched } from '../../policy/target-hosts.js';
import type { RunsContext } from '../context.js';

/** The request, in the source environment, for what this one lacks now. Undefined if it lacks nothing. */
export async function requestInSource(context: RunsContext, authorized: Authorized): Promise<RunRequest | undefined> {
  const { rulebook, person, playbook, request } = authorized;
  const source = sourceOf(authorized);
  if (!source) return undefined;
  const read = await context.awxReader.facts(authorized, 'fresh').catch((error: unknown) => {
    // The new request then meets the same trouble, and its refusal says so.
    if (error instanceof AwxError) return undefined;
    throw error;
  });
  const weighed = read && (await weighPromotion(context.store.db, authorized, read.facts, context.now()));
  const unpassed = new Map([...(weighed?.weighings ?? [])].filter(([, { proof }]) => proof.length === 0));
  if (weighed && unpassed.size === 0) return undefined;

  const there = { ...authorized, placement: source };
  const targets = targetsTouched(authorized, read?.facts.inventory ?? 'missing').filter(
    (target) => !weighed || unpassed.has(groupOf(there, target)),
  );
  const rest = new Set([...unpassed.values()].flatMap((weighing) => weighing.rest));
  const isWhole = [...unpassed.keys()].every((group) =>
    read?.facts.sourceHosts?.[group]?.every((host) => rest.has(host)),
  );
  const offered: RunRequest = {
    playbook: playbook.alias,
    environment: source.environment.name,
    targets,
    except: [],
    exactHosts: isWhole || targets.length === 0 ? undefined : [...rest].sort(),
    vars: request.vars,
    checkMode: false,
  };
  // The source may take tickets of another pattern.
  const withTicket = { ...offered, ticket: request.ticket };
  return authorize(rulebook, person.name, withTicket).verdict === 'denied' ? offered : withTicket;
}

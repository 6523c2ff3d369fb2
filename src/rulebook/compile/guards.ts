import type { z } from 'zod';
import { readInstant, readRecurring } from '../calendar.js';
import { quote } from '../problem.js';
import type { Freeze, Guards } from '../rulebook.js';
import { freezeSchema, type overrideSchema } from '../schema/schema.js';
import { readFields } from '../schema/shape.js';
import type { SourceNode } from '../yaml/source-node.js';
import { compilePattern, type CompileContext } from './context.js';

interface GuardScope {
  readonly environment: string;
  /** Under which a rate limit set here is counted. */
  readonly rateKey: string;
  readonly inherited: Guards;
}

/** Lays the guards written on an environment or an override over those that it inherits. */
export function compileGuards(
  context: CompileContext,
  node: SourceNode,
  raw: z.output<typeof overrideSchema>,
  { environment, rateKey, inherited }: GuardScope,
): Guards {
  const { rate_limit: rate, promote_from: source, require_ticket: ticket } = raw;
  const [sourceNode, ticketNode] = [node.at('promote_from'), node.at('require_ticket')];
  if (source === environment)
    sourceNode.report(`${quote(source)} cannot be promoted from itself. Name another environment.`);
  else if (source !== 'none') context.definitions.checkName('environments', sourceNode);
  if (typeof ticketNode.typed === 'boolean')
    ticketNode.report(`"require_ticket" takes the ticket's pattern, such as 'OPS-\\d+', or none.`);
  context.definitions.checkNames('roles', node.at('approvers'));
  const freezes = node.at('freezes').items();
  return {
    ...inherited,
    ...(rate !== undefined && { rateLimit: rate ? { key: rateKey, ...rate } : undefined }),
    maxHosts: raw.max_hosts ?? inherited.maxHosts,
    approvals: raw.approvals ?? inherited.approvals,
    approvers: raw.approvers ?? inherited.approvers,
    ...(source && { promoteFrom: source === 'none' || source === environment ? undefined : source }),
    promoteWithinMs: raw.promote_within ?? inherited.promoteWithinMs,
    ...(ticket && { ticket: ticket === 'none' ? undefined : compilePattern(context, ticketNode, ticket) }),
    freezes: [...inherited.freezes, ...freezes.flatMap((item) => compileFreeze(item, context.timezone) ?? [])],
  };
}

function compileFreeze(node: SourceNode, defaultZone: string): Freeze | undefined {
  const { timezone = defaultZone, reason = '', ...raw } = readFields(node, freezeSchema);
  const [from, until] = (['from', 'until'] as const).map((key) => {
    const text = raw[key];
    if (text === undefined) return undefined;
    const at = readInstant(text, timezone);
    const edge = at === undefined ? readRecurring(text) : { kind: 'once' as const, at };
    if (!edge) node.at(key).report(`${quote(text)} is not a time. Write 2027-03-01T00:00Z, "fri 18:00" or "22:00".`);
    return edge;
  });
  if (!from || !until) return undefined;

  if (from.kind !== until.kind) {
    node.at('until').report('"from" and "until" differ in form. Give both a date, both a weekday, or both neither.');
  } else if (from.kind === 'once' ? until.at <= from.at : until.at === from.at) {
    node.at('until').report('This freeze covers no time. Make "until" later than "from".');
  }
  const span = { from: from.at, until: until.at, reason };
  return from.kind === 'once' ? { kind: 'once', ...span } : { kind: from.kind, ...span, timezone };
}

import type { z } from 'zod';
import { readInstant, readRecurring } from './calendar.js';
import type { Context } from './context.js';
import { quote } from './problem.js';
import type { Freeze, Guards } from './rulebook.js';
import { freezeSchema, type overrideSchema } from './schema.js';
import { readFields } from './shape.js';
import type { SourceNode } from './source.js';

interface Scope {
  readonly environment: string;
  /** Under which a rate limit set here is counted. */
  readonly rateKey: string;
  readonly inherited: Guards;
}

/** Lays the guards written on an environment or an override over those that it inherits. */
export function compileGuards(
  context: Context,
  spot: SourceNode,
  raw: z.output<typeof overrideSchema>,
  { environment, rateKey, inherited }: Scope,
): Guards {
  const { rate_limit: rate, promote_from: source, require_ticket: ticket } = raw;
  if (source === environment) {
    spot.at('promote_from').report(`${quote(source)} cannot be promoted from itself. Name another environment.`);
  } else if (source !== 'none') {
    context.definitions.checkName('environments', spot.at('promote_from'));
  }
  if (typeof spot.at('require_ticket').typed === 'boolean') {
    spot.at('require_ticket').report(`"require_ticket" takes the ticket's pattern, such as 'OPS-\\d+', or none.`);
  }
  const freezes = spot
    .at('freezes')
    .items()
    .flatMap((item) => compileFreeze(item, context.timezone) ?? []);
  return {
    ...inherited,
    ...(rate !== undefined && { rateLimit: rate ? { key: rateKey, ...rate } : undefined }),
    ...(raw.max_hosts !== undefined && { maxHosts: raw.max_hosts }),
    ...(raw.approvals !== undefined && { approvals: raw.approvals }),
    ...(source !== undefined && { promoteFrom: source === 'none' || source === environment ? undefined : source }),
    ...(ticket !== undefined && {
      ticket: ticket === 'none' ? undefined : context.patterns.read(ticket, spot.at('require_ticket')),
    }),
    freezes: [...inherited.freezes, ...freezes],
  };
}

function compileFreeze(spot: SourceNode, defaultZone: string): Freeze | undefined {
  const { timezone = defaultZone, reason = '', ...raw } = readFields(spot, freezeSchema);
  const [from, until] = (['from', 'until'] as const).map((key) => {
    const text = raw[key];
    if (text === undefined) return undefined;
    const at = readInstant(text, timezone);
    const edge = at === undefined ? readRecurring(text) : { kind: 'once' as const, at };
    if (!edge) spot.at(key).report(`${quote(text)} is not a time. Write 2027-03-01T00:00Z, "fri 18:00" or "22:00".`);
    return edge;
  });
  if (!from || !until) return undefined;

  if (from.kind !== until.kind) {
    spot.at('until').report('"from" and "until" differ in form. Give both a date, both a weekday, or both neither.');
  } else if (from.kind === 'once' ? until.at <= from.at : until.at === from.at) {
    spot.at('until').report('This freeze covers no time. Make "until" later than "from".');
  }
  const span = { from: from.at, until: until.at, reason };
  return from.kind === 'once' ? { kind: 'once', ...span } : { kind: from.kind, ...span, timezone };
}

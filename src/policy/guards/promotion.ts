import type { Vars } from '../../domain/request/request.js';
import { digest } from '../../lib/digest.js';
import type { Guard } from './guard.js';

/** The same for the same playbook and chosen variables in one environment, in whatever order a list was given. */
export function promotionKey(playbook: string, environment: string, vars: Vars): string {
  const sorted = Object.entries(vars).map(
    ([name, value]) => [name, typeof value === 'object' ? value.toSorted() : value] as const,
  );
  return digest([playbook, environment, Object.fromEntries(sorted)]);
}

export const promotion: Guard = ({ playbook, placement }, { promoted }) => {
  const from = placement.guards.promoteFrom;
  return from === undefined || playbook.readOnly || promoted ? undefined : { code: 'not_promoted', from };
};

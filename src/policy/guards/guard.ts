import type { Refusal } from '../../domain/request/refusal.js';
import type { Authorized } from '../authorize.js';
import type { Facts } from '../facts.js';

export type Guard = (authorized: Authorized, facts: Facts, hosts: readonly string[]) => Refusal | undefined;

/** A later run is judged for its own time at the card, and again at the gate when that time comes. */
export function startTime({ request }: Authorized, { now }: Facts): number {
  return request.later?.at ?? now;
}

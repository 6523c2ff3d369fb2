// When hosts of two inventories are one machine.
import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';

/** Every host of an inventory, with its `ansible_host` if it has one. */
export type HostAddresses = ReadonlyMap<string, string | undefined>;

export const machinesSchema = z.object({
  /** Their environment says that no other inventory has them. */
  isolated: z.boolean(),
  /** By host, for those that have an `ansible_host`. */
  addresses: z.record(z.string(), z.string()),
});
/** What tells a run's hosts from their namesakes. It is only compared, and so never chained. */
export type Machines = Parsed<typeof machinesSchema>;

/** To Ansible, each of these is the machine that runs the job. */
const LOCALHOST = ['localhost', '127.0.0.1', '::1'];

/** Of hosts that share a name. With no address, a host is wherever its name leads, which may be the other's address. */
export function isSameMachine(name: string, address: string | undefined, other: string | undefined): boolean {
  return !LOCALHOST.includes(name) && (address === undefined || other === undefined || address === other);
}

/** Whether two runs in different inventories mean one machine by this name. Release 0.1.0 recorded no machines. */
export function shareMachine(name: string, one: Machines | undefined, other: Machines | undefined): boolean {
  return !one?.isolated && !other?.isolated && isSameMachine(name, addressIn(one, name), addressIn(other, name));
}

function addressIn(machines: Machines | undefined, name: string): string | undefined {
  return machines && Object.hasOwn(machines.addresses, name) ? machines.addresses[name] : undefined;
}

import type { Awx } from '../../awx/awx.js';
import { LIMITS } from '../../domain/limits.js';
import type { Clock } from '../../lib/time.js';
import type { Authorized } from '../../policy/authorize.js';
import { inventoryFacts, machinesOf, type AwxFacts } from '../../policy/facts.js';
import { productionInventories } from '../../policy/production-hosts.js';

/** `recent` may be up to a minute old, which only a card may rest on. */
export type Freshness = 'fresh' | 'recent';

interface Read {
  readonly at: number;
  readonly value: Promise<unknown>;
}

/** Reads what a decision needs from AWX. It throws `AwxError`: a fact that cannot be read means no plan. */
export class AwxReader {
  readonly #awx: Awx;
  readonly #now: Clock;
  /** Oldest first. */
  readonly #reads = new Map<string, Read>();

  constructor(awx: Awx, now: Clock) {
    this.#awx = awx;
    this.#now = now;
  }

  async facts(authorized: Authorized, freshness: Freshness): Promise<{ facts: AwxFacts; fresh: boolean }> {
    const { rulebook, person, placement } = authorized;
    let fresh = true;
    const read = <Value>(key: string, ask: () => Promise<Value>): Promise<Value> => {
      const known = freshness === 'recent' ? this.#recent(key) : undefined;
      if (known) fresh = false;
      return (known ?? this.#remember(key, ask())) as Promise<Value>;
    };
    const templateAndRole = async (): Promise<Omit<AwxFacts, 'inventory'>> => {
      const template = await read(`template ${placement.template}`, () => this.#awx.template(placement.template));
      if (typeof template === 'string') return { template };
      const user = rulebook.settings.awxRoles ? person.awx : undefined;
      const awxRole =
        user === undefined
          ? undefined
          : await read(`role ${template.id} ${user}`, () => this.#awx.mayExecute(template.id, user));
      return { template, awxRole };
    };

    const name = placement.environment.inventory;
    const [inventory, rest, ...censuses] = await Promise.all([
      read(`inventory ${name}`, () => this.#awx.inventory(name)),
      templateAndRole(),
      ...productionInventories(placement.environment).map(
        async (other) => [other, await read(`census ${other}`, () => this.#awx.census(other))] as const,
      ),
    ]);
    if (typeof inventory === 'string') return { facts: { ...rest, inventory }, fresh };
    const hosts = inventoryFacts(authorized, inventory, new Map(censuses));
    return {
      facts: { ...rest, inventory: hosts, machines: machinesOf(authorized, inventory, hosts.candidates) },
      fresh,
    };
  }

  #recent(key: string): Promise<unknown> | undefined {
    const read = this.#reads.get(key);
    return read && this.#isRecent(read) ? read.value : undefined;
  }

  #remember(key: string, value: Promise<unknown>): Promise<unknown> {
    for (const [oldKey, read] of this.#reads) {
      if (this.#isRecent(read)) break;
      this.#reads.delete(oldKey);
    }
    this.#reads.delete(key);
    this.#reads.set(key, { at: this.#now(), value });
    value.catch(() => this.#reads.get(key)?.value === value && this.#reads.delete(key));
    return value;
  }

  #isRecent({ at }: Read): boolean {
    const age = this.#now() - at;
    return age >= 0 && age < LIMITS.cardFactsMs;
  }
}

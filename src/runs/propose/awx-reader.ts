import { AwxError, type Awx } from '../../awx/awx.js';
import { LIMITS } from '../../domain/limits.js';
import type { Found, Inventory } from '../../domain/run/awx-facts.js';
import type { Clock } from '../../lib/time.js';
import type { Authorized } from '../../policy/authorize.js';
import { inventoryFacts, machinesOf, type AwxFacts } from '../../policy/facts.js';
import { sourceOf } from '../../policy/guards/promotion.js';
import { hostNamesIn } from '../../policy/known-hosts.js';
import { productionInventories } from '../../policy/production-hosts.js';
import { hostsOfTargets, targetsTouched } from '../../policy/target-hosts.js';
import type { Rulebook } from '../../rulebook/rulebook.js';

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

    const readInventory = (name: string): Promise<Found<Inventory>> =>
      read(`inventory ${name}`, () => this.#awx.inventory(name));
    const own = readInventory(placement.environment.inventory);
    const source = sourceOf(authorized);
    const sourceName = source?.environment.inventory;
    const [inventory, sourceInventory, rest, ...censuses] = await Promise.all([
      own,
      sourceName === undefined
        ? undefined
        : sourceName === placement.environment.inventory
          ? own
          : readInventory(sourceName).catch(forbiddenAsMissing),
      templateAndRole(),
      ...productionInventories(placement.environment).map(
        async (other) => [other, await read(`census ${other}`, () => this.#awx.census(other))] as const,
      ),
    ]);
    const here = typeof inventory === 'string' ? inventory : inventoryFacts(authorized, inventory, new Map(censuses));
    const targets = targetsTouched(authorized, here);
    const sourceHosts =
      source && typeof sourceInventory === 'object'
        ? hostsOfTargets(authorized, source, targets, sourceInventory)
        : undefined;
    const facts = { ...rest, inventory: here, sourceHosts };
    if (typeof inventory === 'string' || typeof here === 'string') return { facts, fresh };
    const machines = machinesOf(authorized, inventory, here.candidates);
    return {
      facts: { ...facts, machines, targetHosts: hostsOfTargets(authorized, placement, targets, inventory) },
      fresh,
    };
  }

  /** By environment, from the reads that a card shares. A message can be read without them, so a failure is `undefined`. */
  async hostNames(rulebook: Rulebook, environments: readonly string[]): Promise<Map<string, Set<string>> | undefined> {
    const reads = environments.map(async (name) => {
      const environment = rulebook.environments.get(name);
      if (!environment) return undefined;
      const key = `inventory ${environment.inventory}`;
      const read = this.#recent(key) ?? this.#remember(key, this.#awx.inventory(environment.inventory));
      const inventory = (await read) as Found<Inventory>;
      return typeof inventory === 'string' ? undefined : ([name, hostNamesIn(environment, inventory)] as const);
    });
    try {
      const found = await Promise.all(reads);
      return found.every((entry) => entry !== undefined) ? new Map(found) : undefined;
    } catch (error) {
      if (error instanceof AwxError) return undefined;
      throw error;
    }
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

/** A source that the bot may not read fails the promotion, which break-glass can pass. It is no outage. */
function forbiddenAsMissing(error: unknown): 'missing' {
  if (error instanceof AwxError && error.why === 'forbidden') return 'missing';
  throw error;
}

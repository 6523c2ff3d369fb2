import { createHash } from 'node:crypto';

/** Seeded choices. Each actor has its own stream, so that the order in which actors run does not change them. */
export class Dice {
  #rolls = 0;

  constructor(private readonly seed: string) {}

  for(actor: string): Dice {
    return new Dice(`${this.seed}/${actor}`);
  }

  between(low: number, high: number): number {
    const fraction = createHash('sha256').update(`${this.seed}#${this.#rolls++}`).digest().readUInt32BE() / 2 ** 32;
    return low + fraction * (high - low);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.between(0, items.length))];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.between(0, 1) }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** One of the names, each with its probability, or none. */
  among<Name extends string>(odds: Partial<Record<Name, number>>): Name | undefined {
    let roll = this.between(0, 1);
    return (Object.keys(odds) as Name[]).find((name) => (roll -= odds[name]!) < 0);
  }
}

/** What the run did and how long recovery took, by name. */
export class Tally {
  readonly counts = new Map<string, number>();
  readonly seconds = new Map<string, number[]>();

  count(what: string): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }

  time(what: string, seconds: number): void {
    this.seconds.set(what, [...(this.seconds.get(what) ?? []), seconds]);
  }
}

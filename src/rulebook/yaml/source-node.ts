import type { Position } from '../problem.js';
import type { YamlTree } from './tree.js';

export interface SourceFile {
  readonly locate: (offset: number) => Position;
  readonly report: (offset: number, message: string) => void;
}

/** A value in a YAML file, at whose position problems can be reported. One that is absent stands at its nearest parent's key. */
export class SourceNode {
  /** Plain data in which every scalar is its text as written (`1.10`, `no`), or null. Undefined if absent. */
  readonly data: unknown;
  /** Plain data with YAML's own booleans and numbers. */
  readonly typed: unknown;
  readonly unquoted: boolean;

  constructor(
    private readonly source: SourceFile,
    private readonly tree: YamlTree | undefined,
    /** Its key or, for an item, its list's key. Empty at the top of the file. */
    readonly name = '',
    private readonly keyOffset = 0,
  ) {
    this.data = tree?.data;
    this.typed = tree?.typed;
    this.unquoted = tree?.unquoted ?? false;
  }

  get keyPosition(): Position {
    return this.source.locate(this.keyOffset);
  }

  at(...path: readonly PropertyKey[]): SourceNode {
    return path.reduce<SourceNode>((node, step) => node.child(step), this);
  }

  has(key: string): boolean {
    return this.tree?.entries?.has(key) ?? false;
  }

  /** A map's values in the order written, each under its key's name. */
  entries(): SourceNode[] {
    return [...(this.tree?.entries?.keys() ?? [])].map((key) => this.child(key));
  }

  items(): SourceNode[] {
    return this.tree?.items?.map((_, index) => this.child(index)) ?? [];
  }

  /** Reports at a scalar itself, and at the key of anything else. */
  report(message: string): void {
    this.source.report(typeof this.tree?.data === 'string' ? this.tree.offset : this.keyOffset, message);
  }

  reportKey(message: string): void {
    this.source.report(this.keyOffset, message);
  }

  private child(step: PropertyKey): SourceNode {
    if (typeof step === 'number') {
      const item = this.tree?.items?.[step];
      return new SourceNode(this.source, item, this.name, item?.offset ?? this.keyOffset);
    }
    const entry = this.tree?.entries?.get(String(step));
    return new SourceNode(this.source, entry?.tree, String(step), entry?.keyOffset ?? this.keyOffset);
  }
}

import type { Position, Problem } from '../problem.js';
import type { YamlTree } from './tree.js';

/** The file that a node is in: where its problems go, and how an offset becomes a line and column. */
export interface SourceFile {
  readonly problems: Problem[];
  locate(offset: number): Position;
}

/** A value in a YAML file, at whose position problems can be reported. One that is absent stands at its nearest parent's key. */
export class SourceNode {
  /** Its key or, for an item, its list's key. Empty at the top of the file. */
  readonly name: string;
  private readonly source: SourceFile;
  private readonly tree: YamlTree | undefined;
  private readonly keyOffset: number;

  constructor(source: SourceFile, tree: YamlTree | undefined, name: string, keyOffset: number) {
    this.source = source;
    this.tree = tree;
    this.name = name;
    this.keyOffset = keyOffset;
  }

  /** Plain data in which every scalar is its text as written (`1.10`, `no`), or null. Undefined if absent. */
  get data(): unknown {
    return this.tree?.data;
  }

  /** Plain data with YAML's own booleans and numbers. */
  get typed(): unknown {
    return this.tree?.typed;
  }

  get unquoted(): boolean {
    return this.tree?.unquoted ?? false;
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
    const offset = typeof this.tree?.data === 'string' ? this.tree.offset : this.keyOffset;
    this.source.problems.push({ ...this.source.locate(offset), message });
  }

  reportKey(message: string): void {
    this.source.problems.push({ ...this.keyPosition, message });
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

import { isAlias, isMap, isScalar, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import { quote, suggestName } from '../problem.js';

export const MAX_DEPTH = 50;
/** Of a file with every alias written out, in characters. */
const MAX_EXPANDED_SIZE = 20_000_000;
const SIZE_OF_NODE = 10;

/** A YAML value with aliases and merges resolved. An alias shares its anchor's tree, so nothing is copied. */
export interface YamlTree {
  readonly offset: number;
  readonly depth: number;
  /** Plain data in which every scalar is its text as written, or null. */
  readonly data: unknown;
  /** Plain data with YAML's own booleans and numbers. */
  readonly typed: unknown;
  readonly unquoted?: boolean;
  readonly items?: readonly YamlTree[];
  readonly entries?: ReadonlyMap<string, MapEntry>;
}

export interface MapEntry {
  readonly keyOffset: number;
  readonly tree: YamlTree;
}

/** Ends the reading of a file. */
export class UnreadableYamlError extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

export function depthError(offset: number): UnreadableYamlError {
  return new UnreadableYamlError(offset, `The YAML is nested more than ${MAX_DEPTH} levels deep. Flatten it.`);
}

/** The yaml package's own alias resolution and duplicate check take quadratic time, so both are done here. */
export class TreeBuilder {
  private readonly anchors = new Map<string, { readonly tree: YamlTree; readonly size: number }>();
  private readonly report: (offset: number, message: string) => void;
  private size = 0;

  constructor(report: (offset: number, message: string) => void) {
    this.report = report;
  }

  build(node: ParsedNode | null, near: number): YamlTree {
    if (node === null) return { offset: near, depth: 0, data: null, typed: null };
    const offset = node.range[0];
    if (isAlias(node)) return this.follow(node, offset);

    const sizeBefore = this.size;
    this.size += SIZE_OF_NODE;
    // An alias inside its own anchor must not find an earlier anchor of that name.
    if (node.anchor) this.anchors.delete(node.anchor);
    let tree: YamlTree;
    if (isScalar(node)) {
      this.size += node.source.length;
      const unquoted = node.type === 'PLAIN' && node.tag === undefined;
      tree = { offset, depth: 0, data: node.value === null ? null : node.source, typed: node.value, unquoted };
    } else if (isMap(node)) {
      tree = this.map(node, offset);
    } else {
      const items = node.items.map((item) => this.build(item, offset));
      const [data, typed] = [items.map((item) => item.data), items.map((item) => item.typed)];
      tree = { offset, depth: items.reduce((most, item) => Math.max(most, item.depth), 0) + 1, data, typed, items };
    }
    if (tree.depth > MAX_DEPTH) throw depthError(offset);
    if (node.anchor) this.anchors.set(node.anchor, { tree, size: this.size - sizeBefore });
    return tree;
  }

  private follow({ source }: Alias, offset: number): YamlTree {
    const anchor = this.anchors.get(source);
    if (!anchor) {
      const hint = suggestName(source, this.anchors.keys());
      throw new UnreadableYamlError(
        offset,
        `No anchor ${quote(source)} ends above this alias in the same file. ${hint}`,
      );
    }
    this.size += anchor.size;
    if (this.size > MAX_EXPANDED_SIZE) {
      throw new UnreadableYamlError(
        offset,
        'The aliases expand to over 20 million characters. Use fewer aliases of aliases.',
      );
    }
    return anchor.tree;
  }

  private map(node: YAMLMap.Parsed, offset: number): YamlTree {
    const entries = new Map<string, MapEntry>();
    const own = new Set<string>();
    for (const pair of node.items) {
      const key = this.build(pair.key, offset);
      const tree = this.build(pair.value, key.offset);
      const name = key.data;
      if (typeof name !== 'string') {
        this.report(key.offset, 'A key must be text. Put it in quotes, as also any value that starts with "{{".');
      } else if (name === '__proto__') {
        this.report(key.offset, 'The name "__proto__" is reserved. Choose another.');
      } else if (own.has(name)) {
        this.report(key.offset, `${quote(name)} is defined twice here. Remove or rename one.`);
      } else {
        own.add(name);
        if (name === '<<' && key.unquoted) this.merge(tree, entries);
        else entries.set(name, { keyOffset: key.offset, tree });
      }
    }
    const data: Record<string, unknown> = {};
    const typed: Record<string, unknown> = {};
    let depth = 0;
    for (const [name, { tree }] of entries) {
      data[name] = tree.data;
      typed[name] = tree.typed;
      depth = Math.max(depth, tree.depth);
    }
    return { offset, depth: depth + 1, data, typed, entries };
  }

  private merge(merged: YamlTree, into: Map<string, MapEntry>): void {
    for (const source of merged.items ?? [merged]) {
      if (!source.entries) this.report(source.offset, '"<<" merges maps only. Give it an alias of a map.');
      for (const [name, entry] of source.entries ?? []) if (!into.has(name)) into.set(name, entry);
    }
  }
}

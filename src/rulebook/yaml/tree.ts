import { isAlias, isMap, isScalar, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import { quote, suggestName } from '../problem.js';

export const MAX_DEPTH = 50;
export const TOO_DEEP = `The YAML is nested more than ${MAX_DEPTH} levels deep. Flatten it.`;
/** Of a file with every alias written out, in characters. */
const MAX_EXPANDED_SIZE = 20_000_000;
const TOO_EXPANDED = 'The aliases expand to over 20 million characters. Use fewer aliases of aliases.';
const SIZE_OF_NODE = 10;

/** What a `SourceNode` shows, with aliases and merges resolved. An alias shares its anchor's tree, and copies none. */
export interface YamlTree {
  readonly offset: number;
  readonly depth: number;
  readonly data: unknown;
  readonly typed: unknown;
  readonly unquoted?: boolean;
  readonly items?: readonly YamlTree[];
  readonly entries?: ReadonlyMap<string, MapEntry>;
}

interface MapEntry {
  readonly keyOffset: number;
  readonly tree: YamlTree;
}

/** Ends the reading of a file. */
export class UnreadableYamlError extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** The yaml package's own alias resolution and duplicate check take quadratic time, so both are done here. */
export function buildTree(root: ParsedNode | null, report: (offset: number, message: string) => void): YamlTree {
  const anchors = new Map<string, { readonly tree: YamlTree; readonly size: number }>();
  let size = 0;
  return build(root, 0);

  function build(node: ParsedNode | null, near: number): YamlTree {
    if (node === null) return { offset: near, depth: 0, data: null, typed: null };
    const offset = node.range[0];
    if (isAlias(node)) return follow(node, offset);

    const sizeBefore = size;
    size += SIZE_OF_NODE;
    // An alias inside its own anchor must not find an earlier anchor of that name.
    if (node.anchor) anchors.delete(node.anchor);
    let tree: YamlTree;
    if (isScalar(node)) {
      size += node.source.length;
      const unquoted = node.type === 'PLAIN' && node.tag === undefined;
      tree = { offset, depth: 0, data: node.value === null ? null : node.source, typed: node.value, unquoted };
    } else if (isMap(node)) {
      tree = buildMap(node, offset);
    } else {
      const items = node.items.map((item) => build(item, offset));
      const [data, typed] = [items.map((item) => item.data), items.map((item) => item.typed)];
      tree = { offset, depth: items.reduce((most, item) => Math.max(most, item.depth), 0) + 1, data, typed, items };
    }
    if (tree.depth > MAX_DEPTH) throw new UnreadableYamlError(offset, TOO_DEEP);
    if (node.anchor) anchors.set(node.anchor, { tree, size: size - sizeBefore });
    return tree;
  }

  function follow({ source }: Alias, offset: number): YamlTree {
    const anchor = anchors.get(source);
    if (!anchor) {
      const cause = `No anchor ${quote(source)} ends above this alias in the same file.`;
      throw new UnreadableYamlError(offset, `${cause} ${suggestName(source, anchors.keys())}`);
    }
    size += anchor.size;
    if (size > MAX_EXPANDED_SIZE) throw new UnreadableYamlError(offset, TOO_EXPANDED);
    return anchor.tree;
  }

  function buildMap(node: YAMLMap.Parsed, offset: number): YamlTree {
    const entries = new Map<string, MapEntry>();
    const own = new Set<string>();
    for (const pair of node.items) {
      const key = build(pair.key, offset);
      const tree = build(pair.value, key.offset);
      const name = key.data;
      if (typeof name !== 'string') {
        report(key.offset, 'A key must be text. Put it in quotes, as also any value that starts with "{{".');
      } else if (name === '__proto__') {
        report(key.offset, 'The name "__proto__" is reserved. Choose another.');
      } else if (own.has(name)) {
        report(key.offset, `${quote(name)} is defined twice here. Remove or rename one.`);
      } else {
        own.add(name);
        if (name === '<<' && key.unquoted) merge(tree, entries);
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

  function merge(merged: YamlTree, into: Map<string, MapEntry>): void {
    for (const source of merged.items ?? [merged]) {
      if (!source.entries) report(source.offset, '"<<" merges maps only. Give it an alias of a map.');
      for (const [name, entry] of source.entries ?? []) if (!into.has(name)) into.set(name, entry);
    }
  }
}

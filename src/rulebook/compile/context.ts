import { RE2JS, RE2JSException } from 're2js';
import type { Pattern } from '../rulebook.js';
import type { SourceNode } from '../yaml/source-node.js';
import type { Definitions } from './definitions.js';

/** What every part of a rulebook is compiled with. */
export interface CompileContext {
  readonly definitions: Definitions;
  /** Each is compiled once, however many playbooks share it. */
  readonly patterns: Map<string, RE2JS>;
  readonly timezone: string;
}

export function compilePattern({ patterns }: CompileContext, node: SourceNode, source: string): Pattern | undefined {
  try {
    const expression = patterns.get(source) ?? RE2JS.compile(source);
    patterns.set(source, expression);
    return { source, matches: (value) => expression.matches(value) };
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    node.report(`This is not a valid pattern (${error.message}). Use RE2 syntax: no lookaround or backreferences.`);
    return undefined;
  }
}

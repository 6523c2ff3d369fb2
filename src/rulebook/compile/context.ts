import { RE2JS, RE2JSException } from 're2js';
import type { Pattern } from '../rulebook.js';
import type { SourceNode } from '../yaml/source-node.js';
import type { Definitions } from './definitions.js';

/** What every part of a rulebook is compiled with. */
export interface CompileContext {
  readonly definitions: Definitions;
  readonly patterns: PatternCompiler;
  readonly timezone: string;
}

/** Compiles the patterns of one rulebook, each once however many playbooks share it. */
export class PatternCompiler {
  private readonly compiled = new Map<string, Pattern>();

  compile(source: string, node: SourceNode): Pattern | undefined {
    try {
      const pattern = this.compiled.get(source) ?? compilePattern(source);
      this.compiled.set(source, pattern);
      return pattern;
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
      node.report(`This is not a valid pattern (${error.message}). Use RE2 syntax: no lookaround or backreferences.`);
      return undefined;
    }
  }
}

function compilePattern(source: string): Pattern {
  const expression = RE2JS.compile(source);
  return { source, matches: (value) => expression.matches(value) };
}

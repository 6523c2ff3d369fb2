import { RE2JS, RE2JSException } from 're2js';
import type { Pattern } from './rulebook.js';
import type { SourceNode } from './source.js';

/** Compiles the patterns of one rulebook, each once however many playbooks share it. */
export class Patterns {
  private readonly compiled = new Map<string, Pattern>();

  read(source: string, spot: SourceNode): Pattern | undefined {
    try {
      const pattern = this.compiled.get(source) ?? compile(source);
      this.compiled.set(source, pattern);
      return pattern;
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error;
      spot.report(`This is not a valid pattern (${error.message}). Use RE2 syntax: no lookaround or backreferences.`);
      return undefined;
    }
  }
}

function compile(source: string): Pattern {
  const expression = RE2JS.compile(source);
  return { source, matches: (value) => expression.matches(value) };
}

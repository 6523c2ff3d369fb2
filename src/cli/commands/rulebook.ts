import type { Command } from 'commander';

export function registerRulebook(program: Command): void {
  void program;
}

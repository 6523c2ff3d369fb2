import type { Command } from 'commander';

export function registerExplain(program: Command): void {
  void program;
}

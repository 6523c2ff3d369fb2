import type { Command } from 'commander';

export function registerConsole(program: Command): void {
  void program;
}

import type { Command } from 'commander';

export function registerAwx(program: Command): void {
  void program;
}

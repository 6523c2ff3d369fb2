import type { Command } from 'commander';

export function registerService(program: Command): void {
  void program;
}

import type { Command } from 'commander';
import type { EvalOptions } from '../actions/eval.js';

export function registerEval(program: Command): void {
  program
    .command('eval')
    .description('score how messages are read, with the configured model or none')
    .argument('[cases]', "a file of cases (default: the rulebook's policies/tests.yaml)")
    .option('--dir <folder>', "the rulebook's folder (default: INTERLOCK_DIR)")
    .option('--no-model', 'ask no model, even if one is configured')
    .option('--json', 'print the scores and the misses as one JSON object')
    .action(async (cases: string | undefined, options: EvalOptions) => {
      const { evaluate } = await import('../actions/eval.js');
      await evaluate(cases, options);
    });
}

import type { Command } from 'commander';

export function registerExplain(program: Command): void {
  program
    .command('explain')
    .description('show how a message would be read and authorized, with no database or AWX')
    .argument('[text...]', 'the message; without it, one message a line from stdin')
    .requiredOption('--as <person>', 'who sends it, by their name in the rulebook')
    .option('--json', 'print one JSON object for each message')
    .action(async (words: string[], options: { as: string; json?: boolean }) => {
      const { explainMessages } = await import('../actions/explain.js');
      await explainMessages(words, options);
    });
}

import { InvalidArgumentError, type Command } from 'commander';

export function registerAwx(program: Command): void {
  program
    .command('import')
    .description('draft catalog entries from an awx export, config-as-code YAML, a survey or argument_specs.yml')
    .argument('[FILE...]', 'YAML or JSON files')
    .option('--awx', 'read the templates of the live AWX', false)
    .action(async (files: string[], options: { awx: boolean }) => {
      const { importDrafts } = await import('../actions/import.js');
      await importDrafts(files, options);
    });

  program
    .command('sandbox-awx')
    .description("run a simulated AWX on loopback, with the rulebook's templates and about 200 hosts")
    .requiredOption('--port <N>', 'the port; 0 takes any free one', numberUpTo(65535, /^\d+$/))
    .option('--job-seconds <S>', 'how long a job runs', numberUpTo(86400, /^\d*\.?\d+$/), 3)
    .option('--simultaneous', "let a template's jobs run side by side", false)
    .action(async (options: { port: number; jobSeconds: number; simultaneous: boolean }) => {
      const { sandboxAwx } = await import('../actions/sandbox-awx.js');
      await sandboxAwx(options);
    });
}

function numberUpTo(max: number, shape: RegExp): (text: string) => number {
  return (text) => {
    if (!shape.test(text) || Number(text) > max) throw new InvalidArgumentError(`Give a number from 0 to ${max}.`);
    return Number(text);
  };
}

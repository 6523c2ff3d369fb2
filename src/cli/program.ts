import { Command } from 'commander';

interface CommandModule {
  readonly register: (program: Command) => void;
}

/** In the order of `--help`. */
const COMMANDS: Readonly<Record<string, () => Promise<CommandModule>>> = {
  serve: () => import('./commands/serve.js'),
  demo: () => import('./commands/demo.js'),
  init: () => import('./commands/init.js'),
  check: () => import('./commands/check.js'),
  import: () => import('./commands/import.js'),
  'sandbox-awx': () => import('./commands/sandbox-awx.js'),
  explain: () => import('./commands/explain.js'),
  eval: () => import('./commands/eval.js'),
  audit: () => import('./commands/audit/audit.js'),
  console: () => import('./commands/console.js'),
  token: () => import('./commands/token.js'),
  doctor: () => import('./commands/doctor.js'),
  impact: () => import('./commands/impact.js'),
  reload: () => import('./commands/reload.js'),
  pause: () => import('./commands/stop-switch.js'),
  resume: () => import('./commands/stop-switch.js'),
  runs: () => import('./commands/runs.js'),
  db: () => import('./commands/db.js'),
};

/** Loads only the named command, so that it starts quickly. The help and an unknown name need them all. */
export async function createProgram(name: string | undefined): Promise<Command> {
  const program = new Command('interlock')
    .description('Run Ansible playbooks on AWX from Telegram, behind a policy and an audit log.')
    .showHelpAfterError('Try --help.')
    .exitOverride();

  const all = Object.entries(COMMANDS);
  const named = all.filter(([command]) => command === name);
  const modules = await Promise.all((named.length > 0 ? named : all).map(([, load]) => load()));
  // Two commands may share a module.
  for (const { register } of new Set(modules)) register(program);
  return program;
}

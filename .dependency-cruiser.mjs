// A folder imports only from floors below its own: see docs/architecture.md.
const floors = [
  ['lib'],
  ['domain'],
  ['rulebook'],
  ['policy', 'awx', 'llm', 'store'],
  ['history'],
  ['intent', 'runs', 'audit', 'wording'],
  ['programs'],
  ['chat', 'authoring'],
  ['telegram', 'terminal', 'mcp', 'console', 'http', 'sandbox'],
  ['cli'],
];
const under = (folders) => `^src/(${folders.join('|')})/`;

export default {
  forbidden: [
    ...floors.flatMap((folders, floor) =>
      folders.map((folder) => ({
        name: `${folder}-imports-downward`,
        severity: 'error',
        from: { path: under([folder]) },
        to: { path: '^src/', pathNot: under([folder, ...floors.slice(0, floor).flat()]) },
      })),
    ),
    {
      name: 'every-folder-has-a-floor',
      severity: 'error',
      from: { path: '^src/', pathNot: under(floors.flat()) },
      to: {},
    },
    {
      name: 'intent-only-reads',
      severity: 'error',
      from: { path: under(['intent']) },
      to: { path: under(['store', 'awx', 'history']) },
    },
    {
      name: 'policy-is-pure',
      severity: 'error',
      from: { path: under(['policy']) },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?crypto$' },
    },
    {
      // It judges the bot, so it must share no code, and no mistake, with it.
      name: 'chaos-checker-stands-alone',
      severity: 'error',
      from: { path: '^chaos/checker/' },
      to: { pathNot: '^chaos/checker/', dependencyTypesNot: ['core'] },
    },
    {
      name: 'only-cli-imports-lazily',
      severity: 'error',
      from: { path: '^src/', pathNot: under(['cli']) },
      to: { dynamic: true },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};

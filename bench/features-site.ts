// One installation: a rulebook that fits the seeded log, a simulated AWX, a fake Bot API, and the built CLI set to them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse, stringify } from 'yaml';
import { rulebookFrom } from '../src/rulebook/load.js';
import { openPostgres } from '../src/store/drivers/postgres.js';
import { startFakeTelegram } from '../test/support/fake-telegram.js';
import { startSandbox } from '../test/support/sandbox.js';
import { seededLog, using } from './audit-log.js';
import { loggedPlaybook } from './audit-requests.js';
import { ENVIRONMENTS, generateMessage, generateRulebook, picker, writeFiles } from './generate.js';
import { botSettings, CLI } from './stage.js';

const PERSON = 'person0';
const MESSAGES = 1000;
/** An export of the large log would not fit in a string. */
const OUTPUT_KEPT = 50_000_000;

export async function onSite(server, size, seed, play) {
  const generated = generateRulebook(size, { seed });
  const files = fittedToLog(generated.files);
  const dir = mkdtempSync(join(tmpdir(), 'interlock-bench-'));
  writeFiles(dir, files);
  writeFiles(join(dir, 'proposed'), tightened(files));
  const rulebook = rulebookFrom(files);
  const pick = picker(seed);
  const messages = Array.from({ length: MESSAGES }, () => generateMessage(generated, pick));

  const database = await seededLog(server, size);
  const awx = await startSandbox({ rulebook, port: 0, hostCount: size.hosts, allowSimultaneous: true });
  const telegram = await startFakeTelegram();
  const cli = cliIn(dir, botSettings(telegram, awx, database));
  try {
    await using(openPostgres(database), async (db) => {
      await forgetEarlierRuns(db);
      await cli.run(['reload'], /in force/);
      await play({ server, size, dir, rulebook, messages, person: PERSON, db, awx, telegram, ...cli });
    });
  } finally {
    await Promise.all([awx.close(), telegram.close()]);
    rmSync(dir, { recursive: true });
  }
}

function cliIn(cwd, settings) {
  const start = (args, env = {}) => spawn(process.execPath, [CLI, ...args], { cwd, env: { ...settings, ...env } });

  /** Resolves with the start of the command's output, if that is as `expected`. */
  async function run(args, expected, { env = {}, input = '', exit = 0 } = {}) {
    const child = start(args, env);
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (piece) => output.length < OUTPUT_KEPT && (output += piece));
    child.stdin.on('error', () => child.kill()).end(input);
    const [errors, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    const said = `${output.slice(-400)}\n${errors.slice(-400)}`;
    assert.equal(code, exit, `${args.join(' ')} ended with ${code}: ${said}`);
    assert.match(output, expected, `${args.join(' ')} did not print ${expected}: ${said}`);
    return output;
  }
  return { start, run };
}

/** Resolves when a running command prints this. */
export function printed(child, pattern) {
  return new Promise((resolve, reject) => {
    let output = '';
    const hear = (piece) => {
      const found = pattern.exec((output = output.slice(-2000) + piece));
      if (found) resolve(found);
    };
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', hear);
    child.on('close', () => reject(new Error(`It ended without printing ${pattern}: ${output.slice(-800)}`)));
  });
}

/** The playbooks take the names, targets and variable that the log speaks of, and one person may do everything. */
function fittedToLog(files) {
  const withCatalog = edited(files, 'playbook-catalog.yaml', (catalog) => {
    const entries = Object.values(catalog.playbooks).map((entry, index) => {
      const { playbook, verb, service } = loggedPlaybook(index);
      catalog.targets[service] = { group: `${service}_servers` };
      const version = { type: 'str', pattern: '\\d+\\.\\d+(\\.\\d+)?' };
      const vars = entry.vars || verb === 'deploy' ? { ...entry.vars, version } : undefined;
      return [
        playbook,
        { ...entry, vars, targets: [...entry.targets, service], environments: Object.keys(ENVIRONMENTS) },
      ];
    });
    catalog.playbooks = Object.fromEntries(entries);
  });
  return edited(withCatalog, 'policies/people.yaml', ({ people }) => (people[PERSON].roles = ['senior', 'security']));
}

function tightened(files) {
  return edited(files, 'policies/environments.yaml', ({ environments: { staging, prod } }) => {
    staging.roles = ['senior'];
    prod.max_hosts = 5;
  });
}

function edited(files, path, edit) {
  const data = parse(files[path], { uniqueKeys: false });
  edit(data);
  return { ...files, [path]: stringify(data, { aliasDuplicateObjects: false }) };
}

/** The database is kept, but this Telegram and this AWX number everything from one again. */
async function forgetEarlierRuns(db) {
  const tables = await db.query(
    `select tablename from pg_tables where schemaname = 'public' and tablename !~ '^(audit_|rulebooks$)'`,
  );
  await db.query(`truncate ${tables.map(({ tablename }) => tablename).join(', ')}`);
}

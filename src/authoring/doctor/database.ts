import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { digest } from '../../lib/digest.js';
import type { RulebookFiles } from '../../rulebook/rulebook.js';
import type { Session } from '../../store/database.js';
import { readPauses } from '../../store/facts.js';
import { newestVersion } from '../../store/rulebooks.js';
import { findRunsIn } from '../../store/runs.js';
import { failed, ok, warning, type Finding } from './doctor.js';

const OLDEST_POSTGRES = 15;

const SERVER = `select current_setting('server_version_num')::int / 10000 as major,
  current_setting('transaction_read_only')::boolean as read_only,
  has_database_privilege(current_database(), 'create') and has_schema_privilege(current_schema(), 'create') as may_create,
  exists (select from pg_available_extensions where name = 'pg_trgm') as has_trigrams,
  current_setting('server_encoding') as encoding,
  to_regclass('audit_events') is not null as migrated`;

interface Server {
  readonly major: number;
  readonly read_only: boolean;
  readonly may_create: boolean | null;
  readonly has_trigrams: boolean;
  readonly encoding: string;
  readonly migrated: boolean;
}

/** It only reads. */
export async function examinePostgres(db: Session, files: RulebookFiles | undefined): Promise<Finding[]> {
  const [server] = await db.query<Server>(SERVER);
  if (!server || server.major < OLDEST_POSTGRES)
    return [failed(`Interlock needs PostgreSQL ${OLDEST_POSTGRES} or later.`)];
  if (server.read_only) return [failed('This connection is read-only. Point DATABASE_URL at the primary.')];
  if (!server.may_create) return [failed("This user cannot apply migrations. Make it the database's owner.")];
  if (!server.has_trigrams) return [failed("The extension pg_trgm is missing. Install PostgreSQL's contrib package.")];
  if (server.encoding !== 'UTF8')
    return [failed(`The database's encoding is ${server.encoding}. Create one with: createdb -T template0 -E UTF8`)];
  const answers = `PostgreSQL ${server.major} answers.`;
  if (!server.migrated) return [ok(`${answers} The bot will create its tables.`)];

  const findings = [ok(answers)];
  const version = await newestVersion(db);
  if (files && version > 0 && version !== (await newestVersion(db, digest(files))))
    findings.push(
      warning(`Version ${version} of the rulebook is in force, not these files. To adopt them, run interlock reload.`),
    );
  for (const { environment = 'all environments', by } of await readPauses(db))
    findings.push(warning(`${by} has paused ${environment}. To allow launches, run interlock resume.`));
  const unknown = await findRunsIn(db, ['unknown']);
  if (unknown.length > 0) findings.push(warning(`Runs to settle: ${unknown.length}. See interlock runs list.`));
  return findings;
}

export function examineDataFolder(dataDir: string): Finding {
  let nearest = dataDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(`${nearest}/.`, constants.W_OK);
    return ok(`The data folder is ${dataDir}.`);
  } catch {
    return failed(`The data folder ${dataDir} cannot be written. Give it to this user, or set INTERLOCK_DATA_DIR.`);
  }
}

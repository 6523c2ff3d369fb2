import type { Command } from 'commander';
import { registerCases } from './cases.js';
import { registerExport } from './export.js';
import { registerFindings } from './findings.js';
import { registerList } from './list.js';
import { registerReconcile } from './reconcile.js';
import { registerRedact } from './redact.js';
import { registerShow } from './show.js';
import { registerRecordRestore, registerVerify } from './verify.js';

export function register(program: Command): void {
  const audit = program.command('audit').description('search, export and verify the audit log');
  registerList(audit);
  registerShow(audit);
  registerExport(audit);
  registerVerify(audit);
  registerRedact(audit);
  registerRecordRestore(audit);
  registerReconcile(audit);
  registerFindings(audit);
  registerCases(audit);
}

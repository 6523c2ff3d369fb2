import { z } from 'zod';
import type { AwxHttp } from './http.js';
import { fallBackOnStatus } from './reply.js';

const grants = z.array(z.object({ descendant_roles: z.array(z.string()) })).default([]);
const accessRow = z.object({
  username: z.string(),
  summary_fields: z.object({ direct_access: grants, indirect_access: grants }),
});

/**
 * The roles that a user holds on a template or an inventory, such as `execute_role`. Undefined if AWX cannot tell:
 * it answers 500 for a custom role, and lists some teams' members with no role at all.
 */
export async function readRoles(http: AwxHttp, resource: string, username: string): Promise<string[] | undefined> {
  const request = http.list(accessRow, `${resource}access_list/`, { username });
  const rows = await fallBackOnStatus([400, 403, 404, 500], undefined, request);
  if (!rows) return undefined;
  const access = rows.find((row) => row.username === username)?.summary_fields;
  if (!access) return [];
  const roles = [...access.direct_access, ...access.indirect_access].flatMap((grant) => grant.descendant_roles);
  return roles.length > 0 ? roles : undefined;
}

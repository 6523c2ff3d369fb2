import { z } from 'zod';
import type { RoleAnswer } from '../domain/run/awx-facts.js';
import { confirmAtGateway, roleSource } from './gateway.js';
import type { AwxHttp } from './http.js';
import { fallBackOnStatus } from './reply.js';

/** One way in which a user holds roles: directly, through a team or an organization, or as a superuser. */
const grant = z.object({ descendant_roles: z.array(z.string()), role: roleSource.default({}) });
type Grant = z.infer<typeof grant>;

const grants = z.array(grant).default([]);
const accessRow = z.object({
  username: z.string(),
  summary_fields: z.object({ direct_access: grants, indirect_access: grants }),
});

/**
 * What gives a user roles on a template or an inventory. Undefined if AWX cannot tell:
 * it answers 500 for a custom role, and lists some teams' members with no role at all.
 */
async function readGrants(http: AwxHttp, resource: string, username: string): Promise<Grant[] | undefined> {
  const request = http.list(accessRow, `${resource}access_list/`, { username });
  const rows = await fallBackOnStatus([400, 403, 404, 500], undefined, request);
  if (!rows) return undefined;
  const access = rows.find((row) => row.username === username)?.summary_fields;
  if (!access) return [];
  const held = [...access.direct_access, ...access.indirect_access].filter((one) => one.descendant_roles.length > 0);
  return held.length > 0 ? held : undefined;
}

/** The roles' names, such as `execute_role`. */
export async function readRoles(http: AwxHttp, resource: string, username: string): Promise<string[] | undefined> {
  return (await readGrants(http, resource, username))?.flatMap((one) => one.descendant_roles);
}

/** Behind a gateway, the controller's yes is not enough. */
export async function mayExecute(
  http: AwxHttp,
  gateway: AwxHttp | undefined,
  resource: string,
  username: string,
): Promise<RoleAnswer> {
  const held = await readGrants(http, resource, username);
  if (!held) return 'cannot_tell';
  const sources = held.filter((one) => one.descendant_roles.includes('execute_role')).map(({ role }) => role);
  if (sources.length === 0) return 'no';
  return gateway ? confirmAtGateway(gateway, username, sources) : 'yes';
}

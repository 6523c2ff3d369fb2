// On AAP 2.5 the gateway owns teams, organizations' admins and superusers. The controller copies a person's
// memberships only from that person's own requests (`process_rbac_permissions` in django-ansible-base), so it goes on
// listing somebody who was removed and has not come back.
import { z } from 'zod';
import type { RoleAnswer } from '../domain/run/awx-facts.js';
import { AwxHttp, PAGE_SIZE, type AwxAddress } from './http.js';
import { fallBackOnStatus } from './reply.js';

/** Where the controller says that a role comes from. */
export const roleSource = z
  .object({
    name: z.string(),
    resource_type: z.string(),
    resource_name: z.string(),
    team_name: z.string(),
    team_organization_name: z.string(),
  })
  .partial();
type RoleSource = z.infer<typeof roleSource>;

const named = z.object({ name: z.string() });
const userRow = z.object({ id: z.int(), username: z.string(), is_superuser: z.boolean() });
const groupRow = named.extend({ id: z.int(), summary_fields: z.object({ organization: named.optional() }).optional() });
const assignmentRow = z.object({
  user: z.int(),
  object_id: z.union([z.string(), z.int()]).nullable(),
  summary_fields: z.object({ role_definition: named }),
});

/** Roles on an organization that the controller itself keeps. */
const CONTROLLERS_OWN = ['Execute', 'Job Template Admin', 'Workflow Admin'];

/** The gateway's API, if the controller is behind one. */
export function gatewayOf(address: AwxAddress): AwxHttp | undefined {
  const apiPrefix = address.apiPrefix.replace(/\/controller\/.*/, '/gateway/v1/');
  return apiPrefix === address.apiPrefix ? undefined : new AwxHttp({ ...address, apiPrefix });
}

/** Whether any of these sources of a role still holds. */
export async function confirmAtGateway(
  gateway: AwxHttp,
  username: string,
  sources: readonly RoleSource[],
): Promise<RoleAnswer> {
  if (sources.some(isControllersOwn)) return 'yes';
  return fallBackOnStatus([400, 403, 404], 'cannot_tell', askGateway(gateway, username, sources));
}

function isControllersOwn({ team_name: team, resource_type: type, name = '' }: RoleSource): boolean {
  if (team !== undefined || type === undefined) return false;
  return type !== 'organization' || CONTROLLERS_OWN.includes(name);
}

async function askGateway(gateway: AwxHttp, username: string, sources: readonly RoleSource[]): Promise<RoleAnswer> {
  // The gateway leaves out of its lists what the bot may not see, so a missing user or team is not a no.
  const user = (await gateway.list(userRow, 'users/', { username })).find((row) => row.username === username);
  if (!user) return 'cannot_tell';
  if (user.is_superuser) return 'yes';
  const query = { user: user.id, page_size: PAGE_SIZE };
  const assignments = await gateway.list(assignmentRow, 'role_user_assignments/', query);

  async function holds(roles: string[], list: string, name: string, organization?: string): Promise<RoleAnswer> {
    const group = (await gateway.list(groupRow, list, { name })).find(
      (row) => row.name === name && row.summary_fields?.organization?.name === organization,
    );
    if (!group) return 'cannot_tell';
    const there = assignments.filter((row) => row.user === query.user && String(row.object_id) === String(group.id));
    return there.some((row) => roles.includes(row.summary_fields.role_definition.name)) ? 'yes' : 'no';
  }

  const answers = await Promise.all(
    sources.map(async ({ team_name: team, team_organization_name: itsOrganization, resource_name: organization }) => {
      if (team !== undefined) return holds(['Team Member', 'Team Admin'], 'teams/', team, itsOrganization);
      // A role on nothing is a superuser's.
      return organization === undefined ? 'no' : holds(['Organization Admin'], 'organizations/', organization);
    }),
  );
  return answers.includes('yes') ? 'yes' : answers.includes('cannot_tell') ? 'cannot_tell' : 'no';
}

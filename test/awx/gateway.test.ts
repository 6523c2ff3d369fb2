import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { expect, onTestFinished, test } from 'vitest';
import { connectAwx } from '../../src/awx/client.js';

// The controller's entries are as AWX sends them. The gateway's follow django-ansible-base's serializers.
const DIRECT = { name: 'Execute', resource_name: 'Restart nginx', resource_type: 'job_template' };
const TEAM = { ...DIRECT, team_id: 1, team_name: 'On call', team_organization_name: 'Ops' };
const ADMIN = { name: 'Admin', resource_name: 'Ops', resource_type: 'organization' };
const SUPERUSER = { id: null, name: 'System Administrator' };

const team = (id, organization) => ({ id, name: 'On call', summary_fields: { organization: { name: organization } } });
const holds = (name, id, user = 5) => ({
  role_user_assignments: [{ user, object_id: String(id), summary_fields: { role_definition: { name } } }],
});

/** `lists` replaces the gateway's lists: with rows, or with a status. */
async function ask(roles, lists) {
  const gateway = {
    users: [{ id: 5, username: 'anna', is_superuser: false }],
    teams: [team(6, 'Shop'), team(7, 'Ops')],
    organizations: [{ id: 3, name: 'Ops', summary_fields: {} }],
    role_user_assignments: [],
    ...lists,
  };
  const direct_access = roles.map((role) => ({ role, descendant_roles: ['execute_role', 'read_role'] }));
  const app = new Hono()
    .get('/api/controller/v2/job_templates/10/access_list/', (c) =>
      c.json({ results: [{ username: 'anna', summary_fields: { direct_access } }] }),
    )
    .get('/api/gateway/v1/:list/', (c) => {
      const results = gateway[c.req.param('list')];
      return Array.isArray(results) ? c.json({ results }) : c.json({ detail: 'No.' }, results);
    });
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  return connectAwx({ url, token: 'token', apiPrefix: '/api/controller/v2/' }).mayExecute(10, 'anna');
}

test.each([
  ['a member of the team', [TEAM], holds('Team Member', 7), 'yes'],
  ['its admin', [TEAM], holds('Team Admin', 7), 'yes'],
  ['somebody removed from it', [TEAM], {}, 'no'],
  ['a member of its namesake elsewhere', [TEAM], holds('Team Member', 6), 'no'],
  ["an admin of the organization with the team's id", [TEAM], holds('Organization Admin', 7), 'no'],
  ['somebody whose colleague is in it', [TEAM], holds('Team Member', 7, 9), 'no'],
  ['somebody removed, who also holds the role directly', [TEAM, DIRECT], { users: 403 }, 'yes'],
  ["the organization's admin", [ADMIN], holds('Organization Admin', 3), 'yes'],
  ['its former admin', [ADMIN], holds('Organization Member', 3), 'no'],
  ['a superuser', [SUPERUSER], { users: [{ id: 5, username: 'anna', is_superuser: true }] }, 'yes'],
  ['a former superuser', [SUPERUSER], {}, 'no'],
  ['a user whom the gateway hides', [TEAM], { ...holds('Team Member', 7), users: [] }, 'cannot_tell'],
  ['a member of a team that it hides', [TEAM], { teams: [] }, 'cannot_tell'],
  ['anybody, if it refuses the bot', [TEAM], { role_user_assignments: 403 }, 'cannot_tell'],
])('on AAP, for %s', async (_who, roles, lists, answer) => {
  expect(await ask(roles, lists)).toBe(answer);
});

test('a gateway that is down is an outage, and no yes', async () => {
  await expect(ask([TEAM], { users: 503 })).rejects.toMatchObject({ why: 'down' });
});

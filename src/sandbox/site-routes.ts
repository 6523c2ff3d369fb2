import { Hono, type Context } from 'hono';
import { activeSurvey } from './launch.js';
import { forbidden, htmlPage, listPage, notFound, type ListFilters } from './replies.js';
import { BOT, botMayUse, byId, type Access, type SandboxInventory, type SandboxTemplate, type Site } from './site.js';

type Resource = SandboxTemplate | SandboxInventory;

const BY_NAME: ListFilters<Resource> = {
  name: (value) => (row) => row.name === value,
  organization__name: (value) => (row) => row.organization === value,
};
const ROLES = {
  execute: ['execute_role', 'read_role'],
  use: ['use_role', 'read_role'],
  admin: ['admin_role', 'execute_role', 'use_role', 'read_role'],
  read: ['read_role'],
};

/** Templates and inventories, as the bot's account sees them. */
export function siteRoutes(site: Site): Hono {
  const template = (c: Context): SandboxTemplate => findVisible(c, site.templates, 'JobTemplate');
  const inventory = (c: Context): SandboxInventory => findVisible(c, site.inventories, 'Inventory');
  const templates = (c: Context, workflow: boolean): Response => {
    const rows = seenByBot(c, site.templates).filter((each) => each.workflow === workflow);
    return listPage<SandboxTemplate>(c, 'JobTemplate', rows, BY_NAME, (row) => templateRow(site, row));
  };

  const app = new Hono();
  app
    .get('/me/', (c) => listPage(c, 'User', [BOT], {}, ({ id, name }) => ({ id, type: 'user', username: name })))
    .get('/job_templates/', (c) => templates(c, false))
    .get('/workflow_job_templates/', (c) => templates(c, true))
    .get('/job_templates/:id/', (c) => c.json(templateRow(site, template(c))))
    .get('/job_templates/:id/launch/', (c) => c.json(launchInfo(site, template(c))))
    .get('/job_templates/:id/survey_spec/', (c) => c.json(surveySpec(template(c))))
    .get('/job_templates/:id/access_list/', (c) => accessListPage(c, template(c)))
    .get('/inventories/', (c) =>
      listPage(c, 'Inventory', seenByBot(c, site.inventories), BY_NAME, ({ id, name, organization }) => ({
        id,
        type: 'inventory',
        name,
        kind: '',
        summary_fields: { organization: { name: organization } },
      })),
    )
    .get('/inventories/:id/script/', (c) => c.json(script(inventory(c), c.req.query())))
    .get('/inventories/:id/access_list/', (c) => accessListPage(c, inventory(c)));
  return app;
}

export function findVisible<T extends Resource>(c: Context, things: ReadonlyMap<string, T>, model: string): T {
  const thing = byId(things, Number(c.req.param('id')));
  if (!thing) throw notFound(model);
  if (!thing.access.has(BOT.name)) throw forbidden();
  return thing;
}

/** The name is tested first, so that a look-up touches one access list and not thousands. */
function seenByBot<T extends Resource>(c: Context, things: ReadonlyMap<string, T>): T[] {
  const name = c.req.query('name');
  return [...things.values()].filter((thing) => (name ?? thing.name) === thing.name && thing.access.has(BOT.name));
}

function templateRow(site: Site, template: SandboxTemplate): object {
  const { organization, survey, credentials, passwordsNeeded, workflow, hostsVar, commit, access, ...fields } =
    template;
  const inventory = byId(site.inventories, template.inventory);
  return {
    ...fields,
    type: workflow ? 'workflow_job_template' : 'job_template',
    summary_fields: {
      organization: { name: organization },
      inventory: inventory && { id: inventory.id, name: inventory.name },
      user_capabilities: { start: botMayUse(template) },
      credentials: credentials.map((id) => ({ id })),
    },
  };
}

function launchInfo(site: Site, template: SandboxTemplate): object {
  const { limit, job_type, job_tags, skip_tags, scm_branch, diff_mode, extra_vars, job_slice_count } = template;
  const inventory = { id: template.inventory, name: byId(site.inventories, template.inventory)?.name ?? null };
  return {
    ...Object.fromEntries(Object.entries(template).filter(([field]) => field.startsWith('ask_'))),
    survey_enabled: template.survey_enabled,
    passwords_needed_to_start: template.passwordsNeeded,
    variables_needed_to_start: activeSurvey(template).flatMap(({ required, variable }) => (required ? [variable] : [])),
    inventory_needed_to_start: template.inventory === null,
    defaults: { inventory, limit, job_type, job_tags, skip_tags, scm_branch, diff_mode, extra_vars, job_slice_count },
  };
}

/** Served even when the survey is switched off. */
function surveySpec({ survey }: SandboxTemplate): object {
  const spec = survey.map((question) => ({
    ...question,
    question_name: question.variable,
    default: question.type === 'password' && question.default ? '$encrypted$' : question.default,
  }));
  return spec.length > 0 ? { name: '', description: '', spec } : {};
}

/** Disabled hosts are absent without `all`, and an empty group is a child of `all` with no entry of its own. */
function script({ groups, disabled, hostVars }: SandboxInventory, query: Record<string, string>): object {
  const enabled = (hosts: readonly string[] = []): string[] => hosts.filter((host) => query.all || !disabled.has(host));
  const named = [...groups].filter(([name]) => name !== 'all');
  const entries = named.flatMap(([name, group]): [string, object][] => {
    const parts = Object.entries({ hosts: enabled(group.hosts), children: group.children });
    const present = parts.filter(([, names]) => names.length > 0);
    return present.length > 0 ? [[name, Object.fromEntries(present)]] : [];
  });
  const all = { hosts: enabled(groups.get('all')?.hosts), children: named.map(([name]) => name) };
  const hosts = query.hostvars ? enabled([...groups.values()].flatMap((group) => group.hosts)) : undefined;
  const _meta = hosts && { hostvars: Object.fromEntries(hosts.map((host) => [host, hostVars.get(host) ?? {}])) };
  return { all, ...Object.fromEntries(entries), _meta };
}

function accessListPage(c: Context, { access }: Resource): Response {
  const username = c.req.query('username');
  const users = [...access].filter(([name]) => (username ?? name) === name);
  if (users.some(([, how]) => how === 'custom_role')) return htmlPage(500, 'Server Error (500)');
  return listPage<[string, Access]>(c, 'User', users, { username: () => () => true }, ([name, how]) => {
    const grants = how === 'unexplained' || how === 'custom_role' ? [] : [{ descendant_roles: ROLES[how] }];
    const [direct_access, indirect_access] = how === 'admin' ? [[], grants] : [grants, []];
    return { username: name, summary_fields: { direct_access, indirect_access } };
  });
}

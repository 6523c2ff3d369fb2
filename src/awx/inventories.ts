import { z } from 'zod';
import type { Census, Found, Inventory } from '../domain/run/awx-facts.js';
import { readRoles } from './access.js';
import type { Awx } from './awx.js';
import { indexHosts } from './host-index.js';
import type { AwxHttp, AwxQuery } from './http.js';
import { createLookUp, namedRow, pickByName } from './look-up.js';
import { fallBackOnAwxError, fallBackOnStatus } from './reply.js';

const names = z.array(z.string()).default([]);
// Only names and `ansible_host` are kept: the variables beside them may be secrets.
const group = z.object({ hosts: names, children: names });
/** What a Jinja expression will become is not known, so it counts as no address. */
const address = z
  .object({
    ansible_host: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[^{]+$/),
  })
  .transform(({ ansible_host }): string | undefined => ansible_host)
  .catch(undefined);
const meta = z.object({ hostvars: z.record(z.string(), address).default({}) });
const script = z
  .looseObject({ _meta: meta.optional() })
  .transform(({ _meta, ...groups }): unknown => ({ addresses: _meta?.hostvars ?? {}, groups }))
  .pipe(
    z.object({
      addresses: z.record(z.string(), z.string().optional()),
      groups: z.object({ all: group }).catchall(group),
    }),
  );

async function readHosts(
  http: AwxHttp,
  id: number,
  query: AwxQuery = {},
): Promise<Pick<Inventory, 'groups' | 'hostsByName' | 'addresses'>> {
  const { groups, addresses } = await http.get(script, `inventories/${id}/script/`, { hostvars: 1, ...query });
  return indexHosts(new Map(Object.entries(groups)), new Map(Object.entries(addresses)));
}

async function findInventory(
  http: AwxHttp,
  name: string,
  organization?: string,
): Promise<Found<z.infer<typeof namedRow>>> {
  return pickByName(await http.list(namedRow, 'inventories/', { name }), name, organization);
}

export function createInventoryReader(http: AwxHttp, account: Awx['me'], organization?: string): Awx['inventory'] {
  /** Only a clear no counts. Where AWX cannot tell, it still refuses the launch itself, and nothing runs. */
  async function isUsable(id: number): Promise<boolean> {
    const roles = (await readRoles(http, `inventories/${id}/`, (await account()).username)) ?? [];
    return roles.length === 0 || roles.some((role) => role !== 'read_role' && role !== 'update_role');
  }

  const find = createLookUp(
    (name) => findInventory(http, name, organization),
    (id) => Promise.all([readHosts(http, id), fallBackOnAwxError(true, isUsable(id))]),
  );
  return async (name) => {
    const found = await find(name);
    if (typeof found === 'string') return found;
    const [hosts, usable] = found.details;
    return { id: found.row.id, name, usable, ...hosts };
  };
}

export function createCensusReader(http: AwxHttp, organization?: string): Awx['census'] {
  const find = createLookUp(
    (name) => findInventory(http, name, organization),
    (id) => fallBackOnStatus<Found<Census>>([403], 'missing', readHosts(http, id, { all: 1 })),
  );
  return async (name) => {
    const found = await find(name);
    return typeof found === 'string' ? found : found.details;
  };
}

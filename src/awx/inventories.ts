import { z } from 'zod';
import { readRoles } from './access.js';
import type { Awx } from './awx.js';
import { indexHosts } from './host-index.js';
import type { AwxHttp } from './http.js';
import { createLookUp, namedRow, pickByName } from './look-up.js';
import { fallBackOnAwxError } from './reply.js';

const names = z.array(z.string()).default([]);
// Only names are kept: the variables beside them may be secrets.
const group = z.object({ hosts: names, children: names });
const script = z.object({ all: group }).catchall(group);

export function createInventoryReader(http: AwxHttp, account: Awx['me'], organization?: string): Awx['inventory'] {
  /** Only a clear no counts. Where AWX cannot tell, it still refuses the launch itself, and nothing runs. */
  async function isUsable(id: number): Promise<boolean> {
    const roles = (await readRoles(http, `inventories/${id}/`, (await account()).username)) ?? [];
    return roles.length === 0 || roles.some((role) => role !== 'read_role' && role !== 'update_role');
  }

  const find = createLookUp(
    async (name) => pickByName(await http.list(namedRow, 'inventories/', { name }), name, organization),
    (id) => Promise.all([http.get(script, `inventories/${id}/script/`), fallBackOnAwxError(true, isUsable(id))]),
  );
  return async (name) => {
    const found = await find(name);
    if (typeof found === 'string') return found;
    const [groups, usable] = found.details;
    return { id: found.row.id, name, usable, ...indexHosts(new Map(Object.entries(groups))) };
  };
}

import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Inventory } from '../domain/run/awx-facts.js';
import { rolesOn } from './access.js';
import type { Awx } from './awx.js';
import { indexHosts, type HostIndex } from './host-index.js';
import type { AwxHttp } from './http.js';
import { lookUp, namedRow, theOne } from './look-up.js';
import { failureOf, orElse, readJson } from './reply.js';

const names = z.array(z.string()).default([]);
// Only names are kept: the variables beside them may be secrets.
const group = z.object({ hosts: names, children: names });
const script = z.object({ all: group }).catchall(group);

export function inventoryReader(http: AwxHttp, account: Awx['me'], organization?: string): Awx['inventory'] {
  const indexed = new Map<number, { hash: string; index: HostIndex }>();

  async function readHosts(id: number): Promise<HostIndex> {
    const reply = await http.ask(`inventories/${id}/script/`);
    if (reply.status !== 200) throw failureOf(reply);
    const hash = createHash('sha256').update(reply.text).digest('hex');
    const last = indexed.get(id);
    const index = last?.hash === hash ? last.index : indexHosts(new Map(Object.entries(readJson(script, reply))));
    indexed.set(id, { hash, index });
    return index;
  }

  /** Only a clear no counts. Where AWX cannot tell, it still refuses the launch itself, and nothing runs. */
  async function isUsable(id: number): Promise<boolean> {
    const roles = (await rolesOn(http, `inventories/${id}/`, (await account()).username)) ?? [];
    return roles.length === 0 || roles.some((role) => role !== 'read_role' && role !== 'update_role');
  }

  const find = lookUp(
    async (name) => theOne(await http.list(namedRow, 'inventories/', { name }), name, organization),
    (id) => Promise.all([readHosts(id), orElse(true, isUsable(id))]),
  );
  return async (name) => {
    const found = await find(name);
    if (typeof found === 'string') return found;
    const [index, usable] = found.details;
    return { id: found.row.id, name, usable, ...index } satisfies Inventory;
  };
}

import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Inventory } from '../domain/run/awx-facts.js';
import { readRoles } from './access.js';
import type { Awx } from './awx.js';
import { indexHosts, type HostIndex } from './host-index.js';
import type { AwxHttp } from './http.js';
import { createLookUp, namedRow, pickByName } from './look-up.js';
import { fallBackOnAwxError, parseReply, toStatusError } from './reply.js';

const names = z.array(z.string()).default([]);
// Only names are kept: the variables beside them may be secrets.
const group = z.object({ hosts: names, children: names });
const script = z.object({ all: group }).catchall(group);

export function createInventoryReader(http: AwxHttp, account: Awx['me'], organization?: string): Awx['inventory'] {
  const indexed = new Map<number, { sha256: string; index: HostIndex }>();

  async function readHosts(id: number): Promise<HostIndex> {
    const reply = await http.getRaw(`inventories/${id}/script/`);
    if (reply.status !== 200) throw toStatusError(reply);
    const sha256 = hash('sha256', reply.text);
    const last = indexed.get(id);
    const index = last?.sha256 === sha256 ? last.index : indexHosts(new Map(Object.entries(parseReply(script, reply))));
    indexed.set(id, { sha256, index });
    return index;
  }

  /** Only a clear no counts. Where AWX cannot tell, it still refuses the launch itself, and nothing runs. */
  async function isUsable(id: number): Promise<boolean> {
    const roles = (await readRoles(http, `inventories/${id}/`, (await account()).username)) ?? [];
    return roles.length === 0 || roles.some((role) => role !== 'read_role' && role !== 'update_role');
  }

  const find = createLookUp(
    async (name) => pickByName(await http.list(namedRow, 'inventories/', { name }), name, organization),
    (id) => Promise.all([readHosts(id), fallBackOnAwxError(true, isUsable(id))]),
  );
  return async (name) => {
    const found = await find(name);
    if (typeof found === 'string') return found;
    const [index, usable] = found.details;
    return { id: found.row.id, name, usable, ...index } satisfies Inventory;
  };
}

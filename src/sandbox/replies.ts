// AWX's error replies and paged lists.
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** For each query parameter that a list knows, the test that its value makes. */
export type ListFilters<Row> = Readonly<Record<string, (value: string) => (row: Row) => boolean>>;

const PAGING = ['page', 'page_size', 'order_by'];

export function apiError(status: ContentfulStatusCode, detail: string): HTTPException {
  return new HTTPException(status, { res: Response.json({ detail }, { status }) });
}

export function forbidden(): HTTPException {
  return apiError(403, 'You do not have permission to perform this action.');
}

export function notFound(model: string): HTTPException {
  return apiError(404, `No ${model} matches the given query.`);
}

export function htmlPage(status: number, title: string, headers: Record<string, string> = {}): Response {
  const page = `<!doctype html>\n<html lang="en"><head><title>${title}</title></head><body><h1>${title}</h1></body></html>\n`;
  return new Response(page, { status, headers: { 'content-type': 'text/html; charset=utf-8', ...headers } });
}

/** One page of a list. The rows come in their natural order, which a descending `order_by` reverses. */
export function listPage<Row>(
  c: Context,
  model: string,
  rows: readonly Row[],
  filters: ListFilters<Row>,
  show: (row: Row) => unknown = (row) => row,
): Response {
  const { pathname, searchParams } = new URL(c.req.url);
  const tests = [...searchParams]
    .filter(([name]) => !PAGING.includes(name))
    .map(([name, value]) => {
      const filter = Object.hasOwn(filters, name) ? filters[name] : undefined;
      if (!filter) throw apiError(400, `${model} has no field named '${name}'`);
      return filter(value);
    });
  const matching = rows.filter((row) => tests.every((test) => test(row)));
  if (searchParams.get('order_by')?.startsWith('-')) matching.reverse();

  const size = Math.min(Math.max(Number(searchParams.get('page_size')), 0) || 25, 200);
  const page = Number(searchParams.get('page') ?? 1);
  const pages = Math.max(1, Math.ceil(matching.length / size));
  if (!Number.isInteger(page) || page < 1 || page > pages) throw apiError(404, 'Invalid page.');
  const link = (to: number): string | null => {
    searchParams.set('page', String(to));
    return to < 1 || to > pages ? null : `${pathname}?${searchParams.toString()}`;
  };
  const results = matching.slice((page - 1) * size, page * size).map(show);
  return c.json({ count: matching.length, next: link(page + 1), previous: link(page - 1), results });
}

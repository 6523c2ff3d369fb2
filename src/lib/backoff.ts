/** How long to wait before the next try: `firstMs` when `failures` is 0, then doubled each time, up to `longestMs`. */
export function backoffMs(failures: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** failures, longestMs);
}

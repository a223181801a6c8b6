/** The lines of a Markdown text that are not in fenced code, each with its index from 0. */
export function proseLines(markdown: string): { text: string; index: number }[] {
  let open: string | undefined;
  return markdown.split('\n').flatMap((text, index) => {
    const [, fence = '', rest = ''] = /^\s*(`{3,}|~{3,})(.*)$/.exec(text) ?? [];
    if (open) {
      if (fence.startsWith(open) && !rest.trim()) open = undefined;
      return [];
    }
    if (fence && !rest.includes('`')) open = fence;
    return open ? [] : [{ text, index }];
  });
}

const NOTION_ID = / [\da-f]{32}(?=(?:_all)?\.(?:md|html|csv)$)/;
const NOTION_EXPORT_ID = /(?<=^Export)-[\da-f-]{36}(?=(?:-Part-\d+)?\.zip$)/;
const BUNDLE_TEXT = /([^\\/]*)\.textbundle[\\/]text(\.(?:md|markdown|txt))$/i;

export function isNotionPage(path: string): boolean {
  return NOTION_ID.test(path) && !path.endsWith('.csv');
}

export function isBundleText(path: string): boolean {
  return path.includes('.textbundle') && BUNDLE_TEXT.test(path);
}

/** A file's name as its app shows it: without Notion's id, and a TextBundle's in place of `text.md`. */
export function shownName(name: string, path: string): string {
  if (isBundleText(path)) return BUNDLE_TEXT.exec(path)!.slice(1).join('');
  return name.replace(NOTION_ID, '').replace(NOTION_EXPORT_ID, '');
}

import { createHash } from 'node:crypto';
import { escapeMarkup } from '../markup.js';
import style from './page/style.css?raw';

/** A browser hashes an element's text after turning its line ends into line feeds. */
function allowed(source: string): string {
  return `'sha256-${createHash('sha256').update(source.replaceAll('\r\n', '\n')).digest('base64')}'`;
}

/** The start of a page that loads nothing, and runs no script but `script`. */
export function headHtml(title: string, script?: string): string {
  const policy = `default-src 'none'; script-src ${script ? allowed(script) : "'none'"}; style-src ${allowed(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${style}</style>
</head>`;
}

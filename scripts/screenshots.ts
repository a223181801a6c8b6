// Makes the pictures in docs/images from the demo's real output: npm run bundle && npx tsx scripts/screenshots.ts
// It needs Chromium and an emoji font (on Debian: chromium and fonts-noto-color-emoji).
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import type { Page } from 'playwright-core';
import { launchChromium } from '../__tests__/support/chromium.js';
import { AGENTS, CLI, PROJECT } from '../__tests__/support/paths.js';

const IMAGES = join(PROJECT, 'docs/images');
const COMMENT_STYLE = `
  body { margin: 0; padding: 4px 20px; color: #1c2229; font: 14px / 1.5 system-ui, sans-serif; }
  h3, h4, p, ul, pre, table { margin: 12px 0; }
  table { border-collapse: collapse; }
  th, td { padding: 5px 12px; border: 1px solid #d8dee5; }
  code { padding: 2px 5px; border-radius: 5px; background: #eef1f4; font-size: 12px; }
  pre { padding: 10px; border-radius: 5px; background: #f5f7f9; white-space: pre-wrap; }
  pre code { padding: 0; background: none; }`;

/** The page from its top to where the element starts. */
async function shootAbove(page: Page, selector: string, name: string): Promise<void> {
  const box = await page.locator(selector).boundingBox();
  const width = page.viewportSize()?.width;
  if (!box || !width) throw new Error(`The demo's ${name} has no ${selector}.`);
  const clip = { x: 0, y: 0, width, height: box.y };
  await page.screenshot({ path: join(IMAGES, `${name}.png`), fullPage: true, clip });
}

const home = mkdtempSync(join(tmpdir(), 'screenshots-'));
const browser = await launchChromium();
try {
  const output = join(home, 'run');
  const env = { PATH: process.env.PATH, HOME: home, SKILL_EVALS_AGENTS: AGENTS };
  const comment = execFileSync(process.execPath, [CLI, 'demo', '--output', output], { cwd: home, env, stdio: 'pipe' });
  mkdirSync(IMAGES, { recursive: true });

  const page = await browser.newPage({ viewport: { width: 860, height: 600 } });
  const html = micromark(comment, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  await page.setContent(`<!doctype html><style>${COMMENT_STYLE}</style>${html}`);
  await shootAbove(page, 'h4 >> nth=1', 'comment');

  await page.setViewportSize({ width: 1000, height: 600 });
  await page.goto(pathToFileURL(join(output, 'report.html')).href);
  await shootAbove(page, '.row >> nth=5', 'report');
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}

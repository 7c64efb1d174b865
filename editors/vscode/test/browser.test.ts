// One session in a real browser. Each step leaves the stack free of errors for the next.
// With SCREENSHOTS set to a folder, a picture of each step is kept there.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { test } from 'node:test';
import type { Core } from 'cytoscape';
import { eventually, Workbench } from './workbench';

const bench = new Workbench();
const impostor = path.join(bench.folder, 'impostor');

const statusItem = () => bench.page.locator('[id="heat-ls.heat-ls.status"]');
const squiggles = (name: string) => bench.editor(name).locator('.squiggly-error');
const graph = () => bench.page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('#graph');

async function picture(name: string): Promise<void> {
  if (process.env.SCREENSHOTS) {
    await bench.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), animations: 'disabled' });
  }
}

async function expectErrors(name: string, count: number): Promise<void> {
  await eventually(async () => {
    assert.equal(await squiggles(name).count(), count, `squiggles in ${name}`);
  });
}

async function expectHover(name: string, line: string, word: string, text: RegExp): Promise<void> {
  await eventually(async () => {
    const { x, y } = await bench.pointAt(bench.editor(name), line, word);
    await bench.page.mouse.move(0, 0);
    await bench.page.mouse.move(x, y, { steps: 4 });
    await bench.page.locator('.monaco-hover:visible', { hasText: text }).waitFor({ timeout: 5000 });
  });
}

/** Returns where the graph draws a resource. Cytoscape keeps itself on its container. */
function drawnAt(name: string): Promise<{ x: number; y: number }> {
  return eventually(async () => {
    const nodes = await graph().evaluate((container: { _cyreg: { cy: Core } }) =>
      container._cyreg.cy.nodes().map((node) => ({ label: String(node.data('label')), position: node.renderedPosition() })),
    );
    const node = nodes.find(({ label }) => label.startsWith(`${name}\n`));
    assert.ok(node, `the graph has no "${name}"`);
    return node.position;
  });
}

const steps: Record<string, () => Promise<void>> = {
  async 'starts its own server, whatever an untrusted workspace says'() {
    await statusItem().waitFor();
    await bench.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    assert.equal(bench.serverPids().length, 1);
    assert.ok(!fs.existsSync(`${impostor}.ran`));
    await bench.run('View: Toggle Primary Side Bar Visibility');
  },

  async 'describes a property on hover'() {
    await expectHover('main.yaml', 'https_port: 443', 'https_port', /Where the site listens/);
    await picture('hover');
  },

  async 'mends a misspelt property with a quick fix'() {
    await bench.retype('main.yaml', 'ip_version: 4', 'ip_version', 'ip_verison');
    await expectErrors('main.yaml', 1);
    await eventually(async () => {
      await bench.page.keyboard.press('Escape');
      await bench.page.keyboard.press('Control+.');
      await bench.page.locator('.action-widget .monaco-list-row.focused', { hasText: 'ip_version' }).waitFor({ timeout: 5000 });
    });
    await picture('quick-fix');
    await bench.page.keyboard.press('Enter');
    await bench.editor('main.yaml').locator('.view-line', { hasText: 'ip_version: 4' }).waitFor();
    await expectErrors('main.yaml', 0);
  },

  async 'underlines a value that a nested template refuses, beside the graph'() {
    await bench.run('Heat: Show Graph');
    await drawnAt('server');
    await bench.retype('main.yaml', 'https_port: 443', '443', '84430');
    await expectErrors('main.yaml', 1);
    await expectHover('main.yaml', 'https_port: 84430', '84430', /out-of-range/);
    await picture('squiggle');
    await bench.retype('main.yaml', 'https_port: 84430', '84430', '443');
    await expectErrors('main.yaml', 0);
  },

  async 'jumps from the graph to a nested resource, and follows an edit'() {
    await graph().click({ position: await drawnAt('firewall') });
    await bench.editor('web.yaml').waitFor();
    await bench.page.locator('.statusbar-item', { hasText: /Ln 17, .*\(8 selected\)/ }).waitFor();
    await bench.page.keyboard.insertText('<b>wall</b>');
    await drawnAt('<b>wall</b>');
    await picture('graph');
    await bench.run('File: Revert File');
    await drawnAt('firewall');
    await bench.run('View: Close Editors in Other Groups');
    await bench.open('main.yaml');
  },

  async 'shows the resolved template, which follows the variant and edits and leads back'() {
    const resolved = bench.page.locator('.editor-instance .monaco-editor[data-uri^="heat-resolved:"]');
    const shows = (text: string) => resolved.locator('.view-line', { hasText: text }).first().waitFor();
    await bench.run('Heat: Show Resolved Template');
    await shows('flavor: m1.small');
    await statusItem().click();
    await bench.pick('Select Variant');
    await bench.pick('large');
    await statusItem().filter({ hasText: 'large' }).waitFor();
    await shows('flavor: m1.xlarge');
    await bench.retype('main.yaml', 'https_port: 443', '443', '8443');
    await shows('https_port: 8443');
    await picture('resolved');
    const { x, y } = await bench.pointAt(resolved, 'ip_version: 4', 'ip_version');
    await bench.page.mouse.click(x, y);
    await bench.run('Go to Definition');
    await bench.page.locator('.editor-group-container.active .tab.active[data-resource-name="main.yaml"]').waitFor();
    await bench.page.locator('.statusbar-item', { hasText: 'Ln 19,' }).waitFor();
    await bench.run('View: Close Editors in Other Groups');
  },

  async 'changes the release'() {
    await bench.run('Heat: Select Release');
    await bench.pick('zed');
    await statusItem().filter({ hasText: 'zed' }).waitFor();
  },

  async 'restarts a server that has crashed'() {
    const [pid] = bench.serverPids();
    assert.ok(pid);
    process.kill(pid, 'SIGKILL');
    await bench.retype('main.yaml', 'ip_version: 4', 'ip_version', 'ip_verison');
    await expectErrors('main.yaml', 1);
    await bench.retype('main.yaml', 'ip_verison: 4', 'ip_verison', 'ip_version');
    await expectErrors('main.yaml', 0);
  },

  async 'notices a change on disk in a file that is not open'() {
    const noErrors = bench.page.locator('[id="status.problems"]', { hasText: /^\s*0\s+0\s*$/ });
    await noErrors.waitFor();
    bench.write('typo.template', 'heat_template_version: wallaby\nresources:\n  box:\n    type: OS::Nova::Servr\n');
    await noErrors.waitFor({ state: 'hidden' });
  },

  async 'serves a template under another name, and leaves foreign YAML alone'() {
    await bench.open('typo.template');
    await bench.page.locator('.statusbar-item', { hasText: /^\s*YAML\s*$/ }).waitFor();
    await expectErrors('typo.template', 1);
    await bench.open('pod.yaml');
    await statusItem().waitFor({ state: 'hidden' });
    await expectErrors('pod.yaml', 0);
  },
};

void test('the packaged extension', async (t) => {
  t.after(() => bench.stop());
  bench.write('impostor', '#!/bin/sh\ntouch "$0.ran"\n', 0o755);
  bench.write('.vscode/settings.json', JSON.stringify({ 'heat-ls.server.path': impostor }));
  await bench.start('main.yaml');
  const run = { failed: false };
  for (const [name, step] of Object.entries(steps)) {
    await t.test(name, { skip: run.failed && 'an earlier step failed' }, async () => {
      try {
        await step();
      } catch (error) {
        run.failed = true;
        t.diagnostic(bench.logs());
        await picture('failure');
        throw error;
      }
    });
  }
});

// The graph and the resolved template.
import assert from 'node:assert/strict';
import { GraphPane } from '../graph-pane';
import { eventually, type Job, type Workbench } from '../workbench';

function resolved(bench: Workbench) {
  return bench.page.locator('.editor-instance .monaco-editor[data-uri^="heat-resolved:"]');
}

async function expectResolved(bench: Workbench, text: string): Promise<void> {
  await resolved(bench).locator('.view-line', { hasText: text }).first().waitFor();
}

/** Has 40 resources that each nest a template and wait for two earlier ones. */
function largeStack(): string {
  const properties = '{subnet: s, image: i, flavor: f, https_port: 443}';
  const resources = Array.from({ length: 40 }, (_, i) => {
    const earlier = i < 2 ? '' : `web${String(i >> 1)}, web${String(Math.floor(i / 5))}`;
    return `  web${String(i)}: {type: web.yaml, depends_on: [${earlier}], properties: ${properties}}\n`;
  });
  return `heat_template_version: wallaby\nresources:\n${resources.join('')}`;
}

/** The size of the graph's text once a step has zoomed, which later steps expect to stay. */
let zoomed = 0;

export const views: Job = {
  async 'draws a small stack whole, beside a value that a nested template refuses'(bench) {
    bench.copySite();
    bench.write('large.yaml', largeStack());
    await bench.start('main.yaml');
    await bench.run('Heat: Show Graph');
    const graph = new GraphPane(bench);
    await graph.box('web/server').waitFor();
    assert.equal(await graph.scrolls(), false);
    await graph.frame.getByLabel('Legend').getByText('depends on').waitFor();
    await bench.retype('main.yaml', 'https_port: 443', '443', '84430');
    await bench.run('View: Toggle Primary Side Bar Visibility');
    await graph.drawn();
    await bench.hover('main.yaml', 'https_port: 84430', '84430', /out-of-range/);
    await bench.picture('squiggle');
    await bench.run('View: Toggle Primary Side Bar Visibility');
    await bench.retype('main.yaml', 'https_port: 84430', '84430', '443');
  },

  async 'leads to a nested resource, and keeps the zoom through an edit'(bench) {
    const graph = new GraphPane(bench);
    const before = await graph.smallestText();
    await graph.click('Zoom out');
    zoomed = await graph.smallestText();
    assert.ok(zoomed < before);
    await graph.box('web/firewall').click();
    await bench.expectStatus(/Ln 17, .*\(8 selected\)/);
    await bench.page.keyboard.insertText('<b>wall');
    await graph.box('web/<b>wall').getByText('<b>wall').waitFor();
    assert.equal(await graph.smallestText(), zoomed);
    await bench.press('Control+z');
    await graph.box('web/firewall').waitFor();
    await bench.press('Control+s');
    await bench.run('View: Close Editor');
  },

  async "folds by a click, and opens a nested stack's file from its title"(bench) {
    const graph = new GraphPane(bench);
    await graph.box('web').getByTitle('Fold').click();
    await graph.box('web/server').waitFor({ state: 'detached' });
    await graph.box('web').getByText('web.yaml').click();
    await bench.expectTabs(['main.yaml', 'web.yaml'], ['main.yaml (graph)']);
    await bench.open('main.yaml');
  },

  async 'shows the resolved template, which follows the variant and edits'(bench) {
    await bench.run('Heat: Show Resolved Template');
    await expectResolved(bench, 'flavor: m1.small');
    await bench.statusItem().click();
    await bench.pick('Select Variant');
    await bench.pick('large');
    await expectResolved(bench, 'flavor: m1.xlarge');
    await bench.retype('main.yaml', 'https_port: 443', '443', '8443');
    await expectResolved(bench, 'https_port: 8443');
    await bench.picture('resolved');
  },

  async "goes back from it to the source's pane"(bench) {
    const { x, y } = await bench.pointAt(resolved(bench), 'ip_version: 4', 'ip_version');
    await bench.page.mouse.click(x, y);
    await bench.expectLanguage('Heat');
    await bench.run('Go to Definition');
    await bench.expectStatus('Ln 19,');
    await bench.expectTabs(['main.yaml', 'web.yaml'], ['main.yaml (graph)', 'main.yaml (resolved)']);
    await bench.page.locator('.editor-group-container.active .tab.active[data-resource-name="main.yaml"]').waitFor();
  },

  async 'keeps both views through a rename and a reload'(bench) {
    const graph = new GraphPane(bench);
    await bench.renameFile('main.yaml', 'site.yaml');
    await bench.expectTabs(['site.yaml', 'web.yaml'], ['site.yaml (graph)', 'site.yaml (resolved)']);
    await bench.run('File: Save All Files');
    await bench.reload();
    await expectResolved(bench, 'https_port: 8443');
    await bench.page.locator('.tab', { hasText: 'site.yaml (graph)' }).click();
    await graph.drawn();
    assert.equal(await graph.box('web/server').count(), 0, 'the folded stack stays folded');
    assert.equal(await graph.smallestText(), zoomed);
    await bench.retype('site.yaml', 'web:', 'web', 'shop');
    await graph.box('shop').waitFor();
    await bench.run('View: Close Editors in Other Groups');
  },

  async 'opens a large stack readable and folded, with no arrow through a box'(bench) {
    await bench.open('large.yaml');
    await bench.run('Heat: Show Graph');
    const graph = new GraphPane(bench);
    await graph.drawn();
    assert.equal(await graph.frame.locator('.box').count(), 40);
    assert.ok((await graph.smallestText()) >= 11);
    await bench.picture('large-graph');
    await graph.click('Unfold all');
    await graph.frame.getByLabel('All arrows').check();
    await eventually(async () => {
      assert.equal(await graph.frame.locator('polyline').count(), 2 * 38 + 40);
    });
    assert.deepEqual(await graph.spoiltBoxes(), []);
    assert.equal(await graph.scrolls(), true);
    await graph.click('Fit');
    assert.equal(await graph.scrolls(), false);
  },
};

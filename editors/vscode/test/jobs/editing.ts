// Hover, fixes, rename and the menus. Each step leaves the stack free of errors for the next.
import { eventually, type Job } from '../workbench';

export const editing: Job = {
  async 'describes a property on hover'(bench) {
    bench.copySite();
    await bench.start('main.yaml');
    await bench.expectLanguage('Heat');
    await bench.hover('main.yaml', 'https_port: 443', 'https_port', /Where the site listens/);
    await bench.picture('hover');
  },

  async 'mends a misspelt property with a quick fix'(bench) {
    await bench.retype('main.yaml', 'ip_version: 4', 'ip_version', 'ip_verison');
    await bench.expectErrors('main.yaml', 1);
    await eventually(async () => {
      await bench.press('Escape', 'Control+.');
      await bench.page.locator('.action-widget .monaco-list-row.focused', { hasText: 'ip_version' }).waitFor({ timeout: 5000 });
    });
    await bench.picture('quick-fix');
    await bench.press('Enter');
    await bench.editor('main.yaml').locator('.view-line', { hasText: 'ip_version: 4' }).waitFor();
    await bench.expectErrors('main.yaml', 0);
  },

  async 'renames a resource, and says that Heat will replace it'(bench) {
    await bench.select('main.yaml', 'web:', 'web');
    await bench.press('F2');
    await bench.page.locator('.rename-box input:focus').fill('shop');
    await bench.press('Enter');
    await bench.editor('main.yaml').locator('.view-line', { hasText: '[shop, address]' }).waitFor();
    await bench.page.locator('.notification-toast', { hasText: 'will delete "web" and create "shop"' }).waitFor();
    await bench.expectErrors('main.yaml', 0);
  },

  async 'comments and folds as YAML does'(bench) {
    await bench.select('main.yaml', 'ip_version: 4', 'ip_version');
    await bench.press('Control+/');
    const commented = bench.editor('main.yaml').locator('.view-line', { hasText: '# ip_version: 4' });
    await commented.waitFor();
    await bench.run('Fold Level 1');
    await bench.editor('main.yaml').locator('.view-line', { hasText: 'default: m1.small' }).waitFor({ state: 'hidden' });
    await bench.run('Unfold All');
  },

  async 'changes the release, which the menu gives with its code name'(bench) {
    await bench.run('Heat: Select Release');
    await bench.pick('2024.1 (caracal)');
    await bench.statusItem().filter({ hasText: '2024.1' }).waitFor();
  },

  async "opens a rule's page from a finding's code"(bench) {
    await bench.retype('main.yaml', 'https_port: 443', '443', '84430');
    const hover = await bench.hover('main.yaml', 'https_port: 84430', '84430', /out-of-range/);
    await hover.locator('a', { hasText: 'out-of-range' }).click();
    await bench.editor('out-of-range.md').locator('.view-line', { hasText: '# out-of-range' }).waitFor();
    await bench.picture('rule');
    await bench.open('main.yaml');
    await bench.retype('main.yaml', 'https_port: 84430', '84430', '443');
  },

  async 'keeps the language that the user chooses'(bench) {
    await bench.statusItem('status.editor.mode').click();
    await bench.page.locator('.quick-input-box input').fill('yaml');
    await bench.pick('(yaml)');
    await bench.expectLanguage('YAML');
    await bench.retype('main.yaml', 'https_port: 443', '443', '84430');
    await bench.expectErrors('main.yaml', 1);
    await bench.open('web.yaml');
    await bench.expectLanguage('Heat');
    await bench.open('main.yaml');
    await bench.hover('main.yaml', 'https_port: 84430', '84430', /out-of-range/);
    await bench.expectLanguage('YAML');
  },
};

// Boot scripts: in blocks, in their own files, and as a server gets them.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { eventually, testdata, type Job, type Workbench } from '../workbench';

function userData(bench: Workbench) {
  return bench.page.locator('.editor-instance .monaco-editor[data-uri^="heat-user-data:"]');
}

async function colourOf(bench: Workbench, line: string, word: string): Promise<string> {
  const token = bench.editor('shop.yaml').locator('.view-line', { hasText: line }).first().getByText(word).last();
  return token.evaluate((element) => getComputedStyle(element).color);
}

/** Only heat-ls offers to rename in a shell script here. */
async function expectServed(bench: Workbench, served: boolean): Promise<void> {
  await eventually(async () => {
    await bench.page.locator('.command-center-center').click();
    await bench.page.locator('.quick-input-box input').fill('>Rename');
    const rows = bench.page.locator('.quick-input-list .monaco-list-row:visible');
    await rows.filter({ hasText: 'Rename' }).first().waitFor();
    const found = await rows.filter({ hasText: 'Rename Symbol' }).count();
    await bench.press('Escape');
    assert.equal(found > 0, served);
  });
}

async function locate(bench: Workbench, offered: string, typed?: string): Promise<void> {
  await bench.run('Heat: Locate Error');
  await bench.page.locator('.quick-input-title', { hasText: 'error messages' }).waitFor();
  const input = bench.page.locator('.quick-input-box input');
  await eventually(async () => {
    assert.equal(await input.inputValue(), offered);
  });
  if (typed) {
    await input.fill(typed);
  }
  await bench.press('Enter');
}

export const boot: Job = {
  async 'colours a cloud-config in a block, and a script in that'(bench) {
    fs.cpSync(path.join(testdata, 'boot'), bench.folder, { recursive: true });
    await bench.start('shop.yaml');
    await bench.expectLanguage('Heat');
    await bench.hover('shop.yaml', 'packages:', 'packages', /cloud-config/);
    await eventually(async () => {
      const text = await colourOf(bench, 'hello', 'hello');
      assert.notEqual(await colourOf(bench, 'packages:', 'packages'), text);
      assert.notEqual(await colourOf(bench, 'while true', 'while'), text);
    });
    await bench.picture('boot-colours');
  },

  async 'serves a script that a template reads, which keeps its language'(bench) {
    await bench.open('boot.sh');
    await bench.hover('boot.sh', 'enrol', '__name__', /front-0/);
    await bench.expectLanguage('Shell Script');
    await bench.retype('boot.sh', 'enrol', 'enrol', 'fi');
    await bench.editor('boot.sh').locator('.squiggly-warning').waitFor();
    await bench.retype('boot.sh', '__name__', 'fi', 'enlist');
    await bench.editor('boot.sh').locator('.squiggly-warning').waitFor({ state: 'detached' });
  },

  async "shows one server's user data without its secret, and follows unsaved edits"(bench) {
    await bench.run('Heat: Show User Data');
    await bench.pick('front/1/machine');
    await userData(bench).locator('.view-line', { hasText: 'enlist front-1 <hidden>' }).waitFor();
    await bench.retype('boot.sh', 'enlist', 'enlist', 'register');
    await userData(bench).locator('.view-line', { hasText: 'register front-1 <hidden>' }).waitFor();
    await bench.picture('user-data');
  },

  async 'renames a placeholder from inside boot.sh'(bench) {
    await bench.select('boot.sh', 'register', '__name__');
    await bench.press('F2');
    await bench.page.locator('.rename-box input:focus').fill('__host__');
    await bench.press('Enter');
    await bench.editor('boot.sh').locator('.view-line', { hasText: 'register __host__' }).waitFor();
    await bench.open('node.yaml');
    await bench.editor('node.yaml').locator('.view-line', { hasText: '__host__: {get_param: name}' }).waitFor();
  },

  async 'leaves a script that no template reads, and takes it up when one does'(bench) {
    await bench.retype('node.yaml', 'get_file', 'boot', 'other');
    await bench.retype('node.yaml', '__host__', '__host__', '__name__');
    await bench.open('other.sh');
    await bench.hover('other.sh', 'echo', '__name__', /front-0/);
    await expectServed(bench, true);
    await bench.open('boot.sh');
    await expectServed(bench, false);
  },

  async "goes to what one of Heat's messages is about"(bench) {
    await locate(bench, '', 'Resource CREATE failed: ResourceInError: resources.front.resources[1].resources.machine: Went to status ERROR');
    await bench.editor('node.yaml').and(bench.page.locator('.focused')).waitFor();
    await bench.expectStatus('Ln 10,');
  },

  async 'offers the selection or the clipboard, and says where an address ends'(bench) {
    await bench.open('shop.yaml');
    await bench.retype('shop.yaml', 'hello', 'hello', 'tools');
    await bench.press('Control+Shift+ArrowLeft');
    await locate(bench, 'tools');
    await bench.expectStatus('Ln 20,');
    await bench.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await bench.page.evaluate(() => navigator.clipboard.writeText('front/0/gone\n'));
    await bench.press('Home');
    await locate(bench, 'front/0/gone');
    await bench.page.locator('.notification-toast', { hasText: 'gone' }).waitFor();
  },
};

// One window of the editor, on a folder of its own.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { extension } from '../scripts/layout';
import type { CodeServer } from './code-server';

export const testdata = path.join(extension, '..', 'testdata');

/** Steps that run in their order in one window, which the first of them opens. */
export type Job = Record<string, (bench: Workbench) => Promise<void>>;

/** Long enough for a slow and busy machine. Nothing waits this long when all is well. */
const patience = Number(process.env.PATIENCE ?? 120) * 1000;

/** Retries a check, or an action that the workbench may drop while it is busy. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }
}

/** The window does not trust its folder. */
export class Workbench {
  readonly folder: string;
  page!: Page;

  constructor(
    readonly host: CodeServer,
    name: string,
  ) {
    this.folder = path.join(host.scratch, 'folders', name);
    fs.mkdirSync(this.folder, { recursive: true });
  }

  copySite(): void {
    fs.cpSync(path.join(testdata, 'site'), this.folder, { recursive: true });
  }

  write(name: string, text: string, mode?: number): void {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
  }

  async start(firstFile?: string): Promise<void> {
    const address = new URL(this.host.address);
    this.page = await this.host.browser.newPage({ viewport: { width: 1360, height: 800 }, colorScheme: 'dark' });
    this.page.setDefaultTimeout(patience);
    // A web view's files have a made-up host, for which VS Code's service worker answers.
    await this.page.route(
      (url) => url.protocol !== 'blob:' && url.host !== address.host && !url.hostname.includes('vscode-resource'),
      (route) => route.abort(),
    );
    address.searchParams.set('folder', this.folder);
    await this.page.goto(address.href);
    await this.statusItem('status.problems').waitFor();
    if (firstFile) {
      await this.open(firstFile);
    }
  }

  async stop(): Promise<void> {
    await (this.page as Page | undefined)?.close();
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
  }

  /** Keeps a picture of the window, if SCREENSHOTS names a folder. */
  async picture(name: string): Promise<void> {
    if (process.env.SCREENSHOTS) {
      await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), animations: 'disabled' });
    }
  }

  statusItem(id = 'heat-ls.heat-ls.status'): Locator {
    return this.page.locator(`[id="${id}"]`);
  }

  async expectStatus(text: string | RegExp): Promise<void> {
    await this.page.locator('.statusbar-item', { hasText: text }).waitFor();
  }

  async expectLanguage(name: string): Promise<void> {
    await this.statusItem('status.editor.mode').getByText(name, { exact: true }).waitFor();
  }

  async expectErrors(name: string, count: number): Promise<void> {
    await eventually(async () => {
      assert.equal(await this.editor(name).locator('.squiggly-error').count(), count, `squiggles in ${name}`);
    });
  }

  /** Waits until the whole workspace has that many errors. */
  async expectProblems(errors: number): Promise<void> {
    await this.statusItem('status.problems')
      .filter({ hasText: new RegExp(`^\\s*${String(errors)}\\s`) })
      .waitFor();
  }

  /** Saves the active file and compares it. */
  async expectText(name: string, text: string): Promise<void> {
    await this.press('Control+s');
    await eventually(() => {
      assert.equal(fs.readFileSync(path.join(this.folder, name), 'utf8'), text);
    });
  }

  /** Waits until the panes have these tabs, from the left. */
  async expectTabs(...panes: string[][]): Promise<void> {
    await eventually(async () => {
      const groups = await this.page.locator('.editor-group-container').all();
      assert.deepEqual(await Promise.all(groups.map((group) => group.locator('.tab .label-name').allInnerTexts())), panes);
    });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  editor(name: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
  }

  /** Chooses an entry of the list that is open. */
  async pick(label: string): Promise<void> {
    await this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: label }).first().click({ timeout: 10_000 });
  }

  private async quickOpen(typed: string, label: string): Promise<void> {
    await eventually(async () => {
      await this.page.locator('.command-center-center').click({ timeout: 10_000 });
      try {
        await this.page.locator('.quick-input-box input').fill(typed, { timeout: 10_000 });
        await this.pick(label);
      } catch (error) {
        await this.page.keyboard.press('Escape');
        throw error;
      }
    });
  }

  async run(command: string): Promise<void> {
    await this.quickOpen(`>${command}`, command);
  }

  /** Opens a file from the explorer, in a tab that stays. */
  async open(name: string): Promise<void> {
    await this.explorerRow(name).dblclick();
    await this.editor(name).and(this.page.locator('.focused')).waitFor();
  }

  /** Renames a file that another refers to, and lets that reference follow. */
  async renameFile(name: string, newName: string): Promise<void> {
    const accept = this.page.locator('.monaco-dialog-box').getByRole('button', { name: 'OK' });
    // The click opens the file too, and that may take the focus from the name's box, which closes it.
    await eventually(async () => {
      if (!(await accept.isVisible())) {
        const box = this.page.locator('.explorer-folders-view input');
        await this.explorerRow(name).click({ timeout: 5000 });
        await this.press('F2');
        await box.fill(newName, { timeout: 5000 });
        await box.press('Enter', { timeout: 5000 });
        await accept.waitFor({ timeout: 20_000 });
      }
    });
    await accept.click();
    await this.explorerRow(newName).waitFor();
  }

  private explorerRow(name: string): Locator {
    return this.page.locator('.explorer-folders-view').getByText(name, { exact: true });
  }

  async hover(name: string, line: string, word: string, text: RegExp): Promise<Locator> {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: text });
    await eventually(async () => {
      const { x, y } = await this.pointAt(this.editor(name), line, word);
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x, y, { steps: 4 });
      await hover.waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Returns the middle of a word on the screen, on the first line that holds the given text. */
  async pointAt(editor: Locator, line: string, word: string): Promise<{ x: number; y: number }> {
    const row = editor.locator('.view-line', { hasText: line }).first();
    return row.evaluate((element, word) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        const start = text.textContent?.indexOf(word) ?? -1;
        if (start >= 0) {
          const range = new Range();
          range.setStart(text, start);
          range.setEnd(text, start + word.length);
          const { x, y, width, height } = range.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2 };
        }
      }
      throw new Error(`"${word}" is not on the screen`);
    }, word);
  }

  /** Selects a word with a double click. */
  async select(name: string, line: string, word: string): Promise<void> {
    await eventually(async () => {
      const { x, y } = await this.pointAt(this.editor(name), line, word);
      await this.page.mouse.dblclick(x, y);
      await this.page.locator('.statusbar-item', { hasText: `(${String(word.length)} selected)` }).waitFor({ timeout: 5000 });
    });
  }

  async retype(name: string, line: string, word: string, text: string): Promise<void> {
    await this.select(name, line, word);
    await this.page.keyboard.insertText(text);
  }
}

// Runs the packaged extension in code-server, and opens it in Chromium.
// CODE_SERVER and CHROMIUM name the two programs if they are not on PATH.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { extension, hostTarget, vsixPath } from '../scripts/layout';

/** Long enough for a slow and busy machine. Nothing waits this long when all is well. */
export const patience = 120_000;

const userSettings = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.editor.enablePreview': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'json.schemaDownload.enable': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'workbench.activityBar.location': 'hidden',
  'editor.hover.above': false,
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: 'off', strings: 'off' },
  'editor.suggestOnTriggerCharacters': false,
  'files.autoSave': 'off',
};

function findProgram(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  if (!found) {
    throw new Error(`cannot find ${names.join(' or ')} on PATH, and ${variable} is not set`);
  }
  return found;
}

function addressOf(codeServer: ChildProcess): Promise<URL> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      const address = /listening on (http:\S+)\s/.exec(output)?.[1];
      if (address) {
        resolve(new URL(address));
      }
    };
    codeServer.stdout?.on('data', read);
    codeServer.stderr?.on('data', read);
    codeServer.on('exit', () => {
      reject(new Error(`code-server ended:\n${output}`));
    });
  });
}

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

/** A window on a copy of the editors' test stack, which is not trusted. */
export class Workbench {
  private readonly scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heat-ls-browser-')));
  readonly folder = path.join(this.scratch, 'site');
  page!: Page;
  private codeServer: ChildProcess | undefined;
  private browser: Browser | undefined;

  constructor() {
    fs.cpSync(path.join(extension, '..', 'testdata'), this.folder, { recursive: true });
  }

  write(name: string, text: string, mode?: number): void {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
  }

  async start(firstFile: string): Promise<void> {
    const address = await this.startCodeServer();
    this.browser = await chromium.launch({
      executablePath: findProgram('CHROMIUM', 'chromium', 'chromium-browser'),
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1360, height: 800 }, colorScheme: 'dark' });
    this.page.setDefaultTimeout(patience);
    // A web view's files have a made-up host, for which VS Code's service worker answers.
    await this.page.route(
      (url) => url.host !== address.host && !url.hostname.includes('vscode-resource'),
      (route) => route.abort(),
    );
    address.searchParams.set('folder', this.folder);
    address.searchParams.set('payload', JSON.stringify([['openFile', `vscode-remote://${address.host}${this.folder}/${firstFile}`]]));
    await this.page.goto(address.href);
    await this.editor(firstFile).waitFor();
  }

  private startCodeServer(): Promise<URL> {
    const program = findProgram('CODE_SERVER', 'code-server');
    const data = path.join(this.scratch, 'data');
    fs.mkdirSync(path.join(data, 'User'), { recursive: true });
    fs.writeFileSync(path.join(data, 'User', 'settings.json'), JSON.stringify(userSettings));
    const env = {
      ...process.env,
      // Its launcher takes the first node that it finds, and needs its own.
      PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
      EXTENSIONS_GALLERY: '{}',
      XDG_DATA_HOME: this.scratch,
      XDG_CONFIG_HOME: this.scratch,
    };
    const common = ['--config', `${this.scratch}/config.yaml`, '--user-data-dir', data, '--extensions-dir', `${this.scratch}/extensions`];
    // Its launcher also splits arguments at spaces, which the checkout's path may have.
    const vsix = path.join(this.scratch, 'heat-ls.vsix');
    fs.copyFileSync(vsixPath(hostTarget), vsix);
    execFileSync(program, [...common, '--install-extension', vsix], { env, stdio: 'pipe' });
    const serve = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    this.codeServer = spawn(program, [...common, ...serve], { env, detached: true });
    return addressOf(this.codeServer);
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.codeServer?.pid && this.codeServer.exitCode === null) {
      process.kill(-this.codeServer.pid, 'SIGKILL');
      await once(this.codeServer, 'exit');
    }
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Lists the heat-ls processes that this window's extension has started. */
  serverPids(): number[] {
    return execFileSync('ps', ['-e', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(`${this.scratch}/extensions/`) && line.endsWith('heat-ls serve'))
      .map((line) => parseInt(line, 10));
  }

  /** Returns what the extension and its host have logged. */
  logs(): string {
    const folder = path.join(this.scratch, 'data', 'logs');
    return fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /(remoteexthost|OpenStack Heat)\.log$/.test(name))
      .map((name) => fs.readFileSync(path.join(folder, name), 'utf8'))
      .join('\n');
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

  async open(name: string): Promise<void> {
    await this.quickOpen(name, name);
    await this.editor(name).waitFor();
  }

  /** Returns the middle of a word on the screen, on the first line that holds the given text. */
  async pointAt(editor: Locator, line: string, word: string): Promise<{ x: number; y: number }> {
    const row = editor.locator('.view-line', { hasText: line }).first();
    const box = await row.locator('span > span', { hasText: word }).first().boundingBox();
    if (!box) {
      throw new Error(`"${word}" is not on the screen`);
    }
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Selects a word with a double click, and types over it. */
  async retype(name: string, line: string, word: string, text: string): Promise<void> {
    await eventually(async () => {
      const { x, y } = await this.pointAt(this.editor(name), line, word);
      await this.page.mouse.dblclick(x, y);
      await this.page.locator('.statusbar-item', { hasText: `(${String(word.length)} selected)` }).waitFor({ timeout: 5000 });
    });
    await this.page.keyboard.insertText(text);
  }
}

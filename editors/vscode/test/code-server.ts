// Runs the packaged extension in code-server, and opens it in Chromium.
// CODE_SERVER and CHROMIUM name the two programs if they are not on PATH.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { hostTarget, vsixPath } from '../scripts/layout';

/** These keep the test offline, and dialogs out of its way. How the editor edits stays at its defaults. */
const userSettings = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'json.schemaDownload.enable': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
};

const offline = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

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

export class CodeServer {
  readonly scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heat-ls-browser-')));
  address!: URL;
  browser!: Browser;
  private codeServer: ChildProcess | undefined;

  async start(): Promise<void> {
    this.address = await this.startCodeServer();
    this.browser = await chromium.launch({
      executablePath: findProgram('CHROMIUM', 'chromium', 'chromium-browser'),
      args: ['--disable-gpu', ...offline],
      ignoreDefaultArgs: ['--hide-scrollbars'],
    });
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
      XDG_CACHE_HOME: this.scratch,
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
    await (this.browser as Browser | undefined)?.close();
    if (this.codeServer?.pid && this.codeServer.exitCode === null) {
      process.kill(-this.codeServer.pid, 'SIGKILL');
      await once(this.codeServer, 'exit');
    }
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Lists the heat-ls processes that the extension has started. */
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
}

import * as vscode from 'vscode';
import { LanguageClient, State, type DocumentSelector, type StaticFeature } from 'vscode-languageclient/node';
import { Attachments } from './attachments';
import type { Graph, Location, Match, Plan, ServerName, Status } from './protocol';

// Heat files have any name, and other extensions give them any language. The
// server looks at the content, and says nothing about what is not Heat's.
export const documentSelector = ['file', 'untitled'].flatMap((scheme) => [
  ...['heat', 'yaml', 'json', 'plaintext'].map((language) => ({ scheme, language })),
  { scheme, pattern: '**/*.{yaml,yml,json,template,hot,env}' },
]) satisfies DocumentSelector;

/** Lets the server open the list of completions again, after one such as "type: ". */
const triggerSuggest: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { triggerSuggest: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: 'static' }),
  clear: () => undefined,
};

interface Answers {
  'heat-ls/status': Status;
  'heat-ls/resolved': { text: string };
  'heat-ls/resolvedSource': Location | null;
  'heat-ls/graph': Graph;
  'heat-ls/plan': Plan;
  'heat-ls/scripts': string[];
  'heat-ls/servers': ServerName[];
  'heat-ls/userData': { text: string };
  'heat-ls/locate': { matches: Match[] };
}

/** The heat-ls process. */
export class Server {
  private client: LanguageClient | undefined;
  private attachments: Attachments | undefined;
  private launched: Promise<void> | undefined;
  private restarting = Promise.resolve();
  readonly output = vscode.window.createOutputChannel('OpenStack Heat', { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when earlier answers may be out of date. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.output,
      this.changed,
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (this.client && event.affectsConfiguration('heat-ls.server.path')) {
          void this.restart();
        }
      }),
      vscode.commands.registerCommand('heat-ls.restart', () => this.restart()),
    );
  }

  get started(): boolean {
    return this.launched !== undefined;
  }

  /** Starts the server unless that was done, and waits until it runs or has failed. */
  start(): Promise<void> {
    return (this.launched ??= this.launch());
  }

  /** Asks about a file. */
  ask<Method extends keyof Answers>(method: Method, uri: vscode.Uri, position?: vscode.Position): Promise<Answers[Method]> {
    return this.request(method, { textDocument: { uri: uri.toString() }, position: position && { line: position.line, character: position.character } });
  }

  async request<Method extends keyof Answers>(method: Method, params: object): Promise<Answers[Method]> {
    await this.launched;
    if (!this.client?.isRunning()) {
      throw new Error('heat-ls is not running');
    }
    return this.client.sendRequest(method, params);
  }

  /** Serves just these files, beside those of the selector. */
  attachTo(paths: string[]): void {
    if (this.client?.isRunning()) {
      (this.attachments ??= new Attachments(this.client)).set(paths);
    }
  }

  async stop(): Promise<void> {
    if (!this.client?.needsStop()) {
      return;
    }
    try {
      await this.client.start(); // One that is still starting cannot be stopped.
      await this.client.dispose();
    } catch (error) {
      this.output.warn(`heat-ls did not stop by itself: ${messageOf(error)}`);
    }
  }

  private restart(): Promise<void> {
    this.restarting = this.restarting.then(async () => {
      await this.stop();
      await (this.launched = this.launch());
    });
    return this.restarting;
  }

  private async launch(): Promise<void> {
    const settings = () => vscode.workspace.getConfiguration('heat-ls');
    // VS Code hides an untrusted workspace's value, as package.json asks it to.
    const chosen = settings().get<string>('server.path', '');
    const command = chosen || this.context.asAbsolutePath(process.platform === 'win32' ? 'dist/heat-ls.exe' : 'dist/heat-ls');
    this.client = new LanguageClient(
      'heat-ls',
      'OpenStack Heat',
      // Windows looks for a bare name in the working folder, which must not be the workspace.
      { command, args: ['serve'], options: { cwd: this.context.extensionPath } },
      {
        documentSelector,
        outputChannel: this.output,
        initializationOptions: () => ({
          release: settings().get('release'),
          variant: settings().get('variant'),
          planFrom: settings().get('planFrom'),
          notifyAnalyzed: true,
        }),
        // The client restarts a crashed server, unless it crashes this often in three minutes.
        connectionOptions: { maxRestartCount: 4 },
      },
    );
    this.client.registerFeature(triggerSuggest);
    this.client.onNotification('heat-ls/analyzed', () => {
      this.changed.fire();
    });
    this.client.onDidChangeState(({ newState }) => {
      this.attachments = undefined;
      if (newState === State.Stopped) {
        // The next server knows nothing of these, and so would never take them back.
        this.client?.diagnostics?.clear();
        this.changed.fire();
      }
    });
    try {
      await this.client.start();
    } catch (error) {
      const advice = chosen ? 'Check the setting heat-ls.server.path.' : 'Install the package made for this platform.';
      void vscode.window.showErrorMessage(`Cannot start ${command}: ${messageOf(error)} ${advice}`);
    }
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import type * as vscode from 'vscode';
import { registerGraph } from './graph';
import { registerResolved } from './resolved';
import { Server } from './server';
import { registerStatus } from './status';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  context.subscriptions.push(...registerStatus(server), ...registerResolved(server), ...registerGraph(server, context.extensionUri));
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

import type * as vscode from 'vscode';
import { registerGraph } from './graph';
import { registerLanguage } from './language';
import { registerLocate } from './locate';
import { registerPlan } from './plan';
import { registerResolved } from './resolved';
import { registerScripts } from './scripts';
import { Server } from './server';
import { registerStartup } from './startup';
import { registerStatus } from './status';
import { registerUserData } from './user-data';

/** Each part of the extension registers its commands and listeners, and returns them. */
const parts: ((server: Server, context: vscode.ExtensionContext) => vscode.Disposable[])[] = [
  registerStartup,
  registerLanguage,
  registerStatus,
  registerResolved,
  registerGraph,
  registerPlan,
  registerScripts,
  registerUserData,
  registerLocate,
];

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  for (const register of parts) {
    context.subscriptions.push(...register(server, context));
  }
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

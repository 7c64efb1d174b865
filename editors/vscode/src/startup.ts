import * as fs from 'node:fs/promises';
import * as vscode from 'vscode';
import { documentSelector, type Server } from './server';

const heatKey = /\b(heat_template_version|HeatTemplateFormatVersion|resource_registry|parameter_defaults)["']?\s*:/;
/** Other tools have these keys too, so they count only in a file that is opened. */
const sharedKey = /\bAWSTemplateFormatVersion["']?\s*:|^(\{\s*")?parameters"?:/m;

/** The search of a folder reads the heads of this many files for each pattern, at most. */
const maxFiles = 2000;
const headSize = 16 * 1024;
const patterns = ['**/*.{hot,template}', '**/*.{yaml,yml}', '**/*.json'];
const toolFolders = '**/{.*,node_modules,site-packages}/**';

/** Starts the server once there is a Heat file, in an editor or in the workspace. */
export function registerStartup(server: Server): vscode.Disposable[] {
  const startFor = (document: vscode.TextDocument) => {
    if (!server.started && mayBeHeat(document)) {
      void server.start();
    }
  };
  const search = async () => {
    for (const pattern of patterns) {
      for (const file of server.started ? [] : await vscode.workspace.findFiles(pattern, toolFolders, maxFiles)) {
        if (server.started || file.path.endsWith('/.heat-ls.yaml') || heatKey.test(await headOf(file))) {
          return server.start();
        }
      }
    }
    if (!server.started) {
      server.output.info('The workspace has no Heat file. The server starts when one is opened.');
    }
  };
  vscode.workspace.textDocuments.forEach(startFor);
  void search();
  return [
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      startFor(document);
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
  ];
}

function mayBeHeat(document: vscode.TextDocument): boolean {
  if (vscode.languages.match(documentSelector, document) === 0) {
    return false;
  }
  const text = document.getText();
  const wantsSkeleton = document.languageId === 'yaml' && /^(h\w*)?$/i.test(text.replace(/^#.*/gm, '').trim());
  return document.languageId === 'heat' || wantsSkeleton || heatKey.test(text) || sharedKey.test(text);
}

async function headOf(file: vscode.Uri): Promise<string> {
  let handle: fs.FileHandle | undefined;
  try {
    handle = await fs.open(file.fsPath);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(headSize));
    return buffer.toString('utf8', 0, bytesRead);
  } catch {
    return '';
  } finally {
    await handle?.close();
  }
}

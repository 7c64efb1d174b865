import * as vscode from 'vscode';
import { messageOf, type Server } from './server';
import { asLabel, toLocation } from './sources';

/** Offers to go to what one of Heat's error messages, or an address, is about. */
export function registerLocate(server: Server): vscode.Disposable[] {
  return [
    vscode.commands.registerCommand('heat-ls.locate', () =>
      locate(server).catch((error: unknown) => void vscode.window.showErrorMessage(messageOf(error))),
    ),
  ];
}

function askForText(): Promise<string | undefined> {
  const box = vscode.window.createInputBox();
  box.title = "One of Heat's error messages, or an address";
  box.placeholder = 'web/0/server';
  box.ignoreFocusOut = true;
  // The box has one line, but a message that is taken as it is keeps its own.
  const oneLine = (text: string) => text.trim().replace(/\s*\n\s*/g, ' ');
  let offered = '';
  const offer = (text: string) => {
    if (box.value === '') {
      offered = text;
      box.value = oneLine(text);
      box.valueSelection = [0, box.value.length];
    }
  };
  const editor = vscode.window.activeTextEditor;
  if (editor && !editor.selection.isEmpty) {
    offer(editor.document.getText(editor.selection));
  } else {
    // A browser asks the user first, so the box does not wait.
    vscode.env.clipboard.readText().then(offer, () => undefined);
  }
  return new Promise((resolve) => {
    box.onDidAccept(() => {
      resolve(box.value === oneLine(offered) ? offered : box.value);
      box.hide();
    });
    box.onDidHide(() => {
      resolve(undefined);
      box.dispose();
    });
    box.show();
  });
}

async function locate(server: Server): Promise<void> {
  const started = server.start();
  const text = await askForText();
  if (!text) {
    return;
  }
  await started;
  const { matches } = await server.request('heat-ls/locate', { text });
  if (matches.length === 0) {
    void vscode.window.showInformationMessage('No stack of the workspace has what the text names.');
    return;
  }
  const items = matches.map((match) => ({
    label: asLabel(match.label),
    description: asLabel(vscode.workspace.asRelativePath(toLocation(match.location).uri)),
    detail: match.note && asLabel(match.note),
    match,
  }));
  const choice = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title: 'Go to', matchOnDescription: true });
  if (choice) {
    const { complete, note, location } = choice.match;
    const { uri, range } = toLocation(location);
    await vscode.window.showTextDocument(uri, { selection: range });
    if (!complete && note) {
      // In a notification, "[text](command:name)" would be a link.
      void vscode.window.showWarningMessage(note.replaceAll('](', '] ('));
    }
  }
}

import { randomUUID } from 'node:crypto';
import { TextDocumentSyncKind, type DynamicFeature, type LanguageClient } from 'vscode-languageclient/node';

/** All that a script gets. The rest is left to the extensions for its language. */
function featuresOf(client: LanguageClient): DynamicFeature<object>[] {
  return [
    client.getFeature('textDocument/didClose'),
    client.getFeature('textDocument/didChange'),
    client.getFeature('textDocument/didSave'),
    client.getFeature('textDocument/didOpen'),
    client.getFeature('textDocument/completion'),
    client.getFeature('textDocument/hover'),
    client.getFeature('textDocument/definition'),
    client.getFeature('textDocument/references'),
    client.getFeature('textDocument/rename'),
    client.getFeature('textDocument/codeAction'),
  ];
}

/** The single files that one run of the server serves, beside those of its selector. */
export class Attachments {
  private readonly ids = new Map<string, string>();

  constructor(private readonly client: LanguageClient) {}

  set(paths: string[]): void {
    const features = featuresOf(this.client);
    for (const [path, id] of this.ids) {
      if (!paths.includes(path)) {
        this.ids.delete(path);
        features.forEach((feature) => {
          feature.unregister(id);
        });
      }
    }
    for (const path of paths.filter((path) => !this.ids.has(path))) {
      const id = randomUUID();
      this.ids.set(path, id);
      // VS Code compares a pattern with the path before it reads it as a glob.
      const registerOptions = { documentSelector: [{ scheme: 'file', pattern: path }], syncKind: TextDocumentSyncKind.Incremental, prepareProvider: true };
      features.forEach((feature) => {
        feature.register({ id, registerOptions });
      });
    }
  }
}

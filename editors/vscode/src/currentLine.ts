// Shows the reason for the line that the cursor rests on, at the end of that line.

import { setTimeout } from "node:timers/promises";
import { CancellationTokenSource, Disposable, Range, ThemeColor, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

const REST_MILLISECONDS = 300;

export function showCurrentLine(client: LanguageClient): Disposable {
  const style = window.createTextEditorDecorationType({
    after: { color: new ThemeColor("editorCodeLens.foreground"), margin: "0 0 0 3em" },
  });
  let request = new CancellationTokenSource();
  let shownFor = "";

  async function update(): Promise<void> {
    const editor = window.activeTextEditor;
    const place = `${editor?.document.uri} ${editor?.document.version} ${editor?.selection.active.line}`;
    if (place === shownFor) {
      return;
    }
    shownFor = place;
    request.cancel();
    request = new CancellationTokenSource();
    const { token } = request;
    for (const each of window.visibleTextEditors) {
      each.setDecorations(style, []);
    }
    await setTimeout(REST_MILLISECONDS);
    if (!editor || token.isCancellationRequested || !workspace.getConfiguration("gitwhy").get("currentLine")) {
      return;
    }
    const { end } = editor.document.lineAt(editor.selection.active).range;
    const line = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, end);
    // The server logs its own errors, and a cancelled request is none.
    const reason = await client.sendRequest<string | null>("gitwhy/lineReason", line, token).catch(() => null);
    if (reason && !token.isCancellationRequested) {
      editor.setDecorations(style, [{ range: new Range(end, end), renderOptions: { after: { contentText: reason } } }]);
    }
  }

  void update();
  return Disposable.from(
    style,
    window.onDidChangeActiveTextEditor(update),
    window.onDidChangeTextEditorSelection(update),
    workspace.onDidChangeTextDocument(update),
  );
}

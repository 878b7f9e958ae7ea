// Starts git-why-lsp, which does all the work, and adds the one command that needs a text box.

import { commands, type ExtensionContext, ProgressLocation, window, workspace } from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { showCurrentLine } from "./currentLine";
import { findServer } from "./server";

const HOW_TO_INSTALL =
  'git why needs its language server. In a clone of gitwhy, run: pipx install --force ".[lsp]", and reload this window. ' +
  "If git-why-lsp is not on PATH, or is inside this workspace, give its absolute path in the user setting gitwhy.serverPath.";

const OPTIONS: LanguageClientOptions = {
  documentSelector: [{ scheme: "file" }],
  middleware: {
    async provideCodeLenses(document, token, next) {
      const lenses = await next(document, token);
      for (const { command } of lenses ?? []) {
        if (command) {
          command.title = withoutIcons(command.title);
        }
      }
      return lenses;
    },
  },
};

interface Quote {
  text: string;
  place: string;
}

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = await findServer(context.extensionPath);
  context.subscriptions.push(commands.registerCommand("gitwhy.askQuestion", askQuestion));
  if (!server) {
    void window.showWarningMessage(HOW_TO_INSTALL);
    return;
  }
  client = new LanguageClient("gitwhy", "git why", server, OPTIONS);
  await client.start();
  context.subscriptions.push(showCurrentLine(client));
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}

/** The server opens the best place. The list stays above it, with each quote and the other places. */
async function askQuestion(): Promise<void> {
  if (!client) {
    void window.showWarningMessage(HOW_TO_INSTALL);
    return;
  }
  const question = await window.showInputBox({ title: "Ask why", placeHolder: "Why do retries wait 7 seconds?" });
  if (!question) {
    return;
  }
  await client.start();
  const quotes = await window.withProgress({ location: ProgressLocation.Window, title: "Asking git why" }, () =>
    commands.executeCommand<Quote[] | undefined>("gitwhy.ask", question, placeToAsk()),
  );
  const items = (quotes ?? []).map((quote) => ({
    label: withoutIcons(quote.text),
    detail: withoutIcons(quote.place),
    quote,
  }));
  const picked = items.length > 0 && (await window.showQuickPick(items, { title: question }));
  if (picked) {
    await commands.executeCommand("gitwhy.open", picked.quote);
  }
}

/** The current file, unless that is outside the workspace, as a commit that the server opened is. */
function placeToAsk(): string {
  const file = window.activeTextEditor?.document.uri;
  const place = file && workspace.getWorkspaceFolder(file) ? file : (workspace.workspaceFolders?.[0]?.uri ?? file);
  return place?.toString() ?? "";
}

/** VS Code draws `$(name)` as an icon. An invisible word joiner keeps it text. */
function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u2060(");
}

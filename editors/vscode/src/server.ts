// Finds the language server. Nothing in a workspace may choose the program, or the git that it runs.

import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import * as path from "node:path";
import { workspace } from "vscode";
import type { Executable } from "vscode-languageclient/node";

const PROGRAM = process.platform === "win32" ? "git-why-lsp.exe" : "git-why-lsp";

/** Returns how to start the server in `cwd`, or undefined if it is not installed. */
export async function findServer(cwd: string): Promise<Executable | undefined> {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(isOutsideTheWorkspace);
  // The setting's scope is "machine", so VS Code reads it only from the user's own settings.
  const chosen = workspace.getConfiguration("gitwhy").get<string>("serverPath");
  const candidates = chosen ? [chosen] : folders.map((folder) => path.join(folder, PROGRAM));
  const command = candidates.find((file) => path.isAbsolute(file) && existsSync(file));
  if (!command) {
    return undefined;
  }
  const options = { cwd, env: { ...process.env, PATH: folders.join(path.delimiter) } };
  // The program comes with every installation of gitwhy, but works only with the lsp extra.
  const error = await new Promise((done) => execFile(command, ["--version"], options, done));
  return error ? undefined : { command, options };
}

/** A relative folder on PATH would be looked up in each repository that the server runs git in. */
function isOutsideTheWorkspace(folder: string): boolean {
  if (!path.isAbsolute(folder) || !existsSync(folder)) {
    return false;
  }
  return (workspace.workspaceFolders ?? []).every(({ uri }) => {
    const relative = path.relative(
      existsSync(uri.fsPath) ? realpathSync(uri.fsPath) : uri.fsPath,
      realpathSync(folder),
    );
    return relative.split(path.sep)[0] === ".." || path.isAbsolute(relative);
  });
}

// Starts and stops the server, and passes the settings on to it.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Disposable, type ExtensionContext, commands, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";

import { PICK_VARIANT, SHOW_SPIRV, type Settings } from "./protocol";
import { provideListings, showSpirv } from "./spirv";
import { pickVariant, showActiveVariant } from "./variants";

let running: { client: LanguageClient; views: Disposable } | undefined;
/** Starts and stops take turns, so that two servers never run at once. */
let lastTurn = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("hlslc.restartServer", restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("hlslc.serverPath")) {
        await restart();
      } else if (change.affectsConfiguration("hlslc") && running?.client.isRunning()) {
        await running.client.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
      }
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return inTurn(stop);
}

function restart(): Promise<void> {
  return inTurn(() => stop().then(start));
}

function inTurn(work: () => Promise<void>): Promise<void> {
  lastTurn = lastTurn.then(work, work);
  return lastTurn;
}

function settings(): Settings {
  const section = workspace.getConfiguration("hlslc");
  return { flags: section.get("flags", []), jobLists: section.get("jobLists", []) };
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration("hlslc").get("serverPath", "hlslc-lsp");
  const cwd = workspace.workspaceFolders?.find((folder) => folder.uri.scheme === "file")?.uri.fsPath;
  try {
    await promisify(execFile)(command, ["--version"], { cwd, timeout: 30_000 });
  } catch (error) {
    void reportUnusable(command, error as NodeJS.ErrnoException);
    return;
  }
  const client: LanguageClient = new LanguageClient("hlslc", { command, options: { cwd } }, {
    documentSelector: [{ language: "hlsl", scheme: "file" }],
    initializationOptions: settings,
    middleware: {
      // The client registers the server's commands. Those of the palette and the status bar name no file.
      executeCommand(name, args: unknown[], next): unknown {
        const uri = typeof args[0] === "string" ? args[0] : window.activeTextEditor?.document.uri.toString();
        if (uri !== undefined && name === SHOW_SPIRV) return showSpirv(uri);
        if (uri !== undefined && name === PICK_VARIANT && args.length < 2) return pickVariant(client, uri);
        return next(name, args);
      },
    },
  });
  client.onDidChangeState(({ newState }) => {
    void commands.executeCommand("setContext", "hlslc.isRunning", newState === State.Running);
  });
  running = { client, views: Disposable.from(showActiveVariant(client), provideListings(client)) };
  await client.start();
}

async function stop(): Promise<void> {
  const stopped = running;
  running = undefined;
  stopped?.views.dispose();
  if (stopped?.client.isRunning()) await stopped.client.dispose();
}

async function reportUnusable(command: string, error: NodeJS.ErrnoException): Promise<void> {
  const message =
    error.code === "ENOENT"
      ? `The language server "${command}" was not found. It is in the bin folder of hlslc's release archives. ` +
        "Put it on the PATH, or give its path in the setting hlslc.serverPath."
      : `The language server "${command}" does not run: ${error.message}`;
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "hlslc.serverPath");
  }
}

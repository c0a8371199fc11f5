// The variant as which a file is checked: shown in the status bar, and picked from a list.

import { Disposable, StatusBarAlignment, Uri, window, workspace } from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";

import { PICK_VARIANT, variantNotification, variantsRequest } from "./protocol";

export function showActiveVariant(client: LanguageClient): Disposable {
  const variants = new Map<string, string>();
  const item = window.createStatusBarItem("variant", StatusBarAlignment.Right);
  item.name = "hlslc variant";
  item.tooltip = "Pick the variant as which this file is checked";
  item.command = PICK_VARIANT;

  function update(): void {
    const variant = variants.get(window.activeTextEditor?.document.uri.toString() ?? "");
    if (variant === undefined) {
      item.hide();
    } else {
      item.text = `$(versions) ${variant}`;
      item.show();
    }
  }

  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(update),
    workspace.onDidCloseTextDocument((document) => {
      variants.delete(document.uri.toString());
      update();
    }),
    client.onNotification(variantNotification, ({ uri, variant }) => {
      // The server may escape other characters than the editor does.
      variants.set(Uri.parse(uri).toString(), variant);
      update();
    }),
  );
}

export async function pickVariant(client: LanguageClient, uri: string): Promise<void> {
  const items = client
    .sendRequest(variantsRequest, { uri })
    .then(({ active, variants }) => variants.map((label) => ({ label, description: label === active ? "active" : "" })));
  const picked = await window.showQuickPick(items, { placeHolder: "Check this file as" });
  if (picked) {
    await client.sendRequest(ExecuteCommandRequest.type, { command: PICK_VARIANT, arguments: [uri, picked.label] });
  }
}

// A file's SPIR-V, as a read-only document that follows its edits.

import { Disposable, EventEmitter, Uri, ViewColumn, languages, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { spirvRequest } from "./protocol";

const SCHEME = "hlslc-spirv";

function listingOf(source: Uri): Uri {
  return Uri.from({ scheme: SCHEME, path: `${source.path}.spvasm`, query: source.toString() });
}

export function provideListings(client: LanguageClient): Disposable {
  const changes = new EventEmitter<Uri>();
  return Disposable.from(
    changes,
    // The server publishes diagnostics after each compilation, even if they are the same.
    languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) changes.fire(listingOf(uri));
    }),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: (listing, token) =>
        client
          .sendRequest(spirvRequest, { uri: listing.query }, token)
          .catch((error: unknown) => `; ${error instanceof Error ? error.message : String(error)}\n`),
    }),
  );
}

export async function showSpirv(uri: string): Promise<void> {
  const options = { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false };
  await window.showTextDocument(listingOf(Uri.parse(uri)), options);
}

// What hlslc-lsp adds to the protocol.

import { NotificationType, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

export interface Settings {
  flags: string[];
  jobLists: string[];
}

export interface Variants {
  active: string;
  variants: string[];
}

export const PICK_VARIANT = "hlslc.pickVariant";
export const SHOW_SPIRV = "hlslc.showSpirv";

export const variantNotification = new NotificationType<{ uri: string; variant: string }>("hlslc/variant");
export const variantsRequest = new RequestType<TextDocumentIdentifier, Variants, void>("hlslc/variants");
export const spirvRequest = new RequestType<TextDocumentIdentifier, string, void>("hlslc/spirv");

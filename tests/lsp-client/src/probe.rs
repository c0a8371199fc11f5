//! Requests on a file that is cut off.

use std::path::Path;

use serde_json::json;

use crate::{Client, position_of, uri_of};

const AT_CURSOR: [&str; 6] =
    ["completion", "signatureHelp", "hover", "definition", "documentHighlight", "prepareRename"];
const FOR_DOCUMENT: [&str; 3] = ["semanticTokens/full", "documentSymbol", "inlayHint"];
/// The protocol's code for a refusal, which is an answer too.
const REQUEST_FAILED: i32 = -32803;

/// Lets the document at `path` grow to each of `cuts` of `text`, and sends all the requests for one
/// document at each position that is new. Returns their number.
pub fn probe_cut_file(
    client: &mut Client,
    path: &Path,
    text: &str,
    cuts: impl Iterator<Item = usize>,
) -> usize {
    client.open_with(path, String::new());
    let (mut length, mut count) = (0, 0);
    for cut in cuts.map(|cut| text.floor_char_boundary(cut)) {
        let context = format!("{} cut at {cut}", path.display());
        client.edit(path, length..length, &text[length..cut]);
        let positions = (length..=cut).filter(|&offset| text.is_char_boundary(offset));
        let mut requests = Vec::from_iter(
            positions.flat_map(|it| AT_CURSOR.map(|method| (method, client.at(path, it)))),
        );
        let range = json!({ "start": position_of(text, 0), "end": position_of(text, cut) });
        requests
            .extend(FOR_DOCUMENT.map(|it| {
                (it, json!({ "textDocument": { "uri": uri_of(path) }, "range": range }))
            }));
        count += requests.len();
        for (method, params) in requests {
            if let Err(error) = client.request(&format!("textDocument/{method}"), params) {
                let is_refusal = error.code == REQUEST_FAILED && method == "prepareRename";
                assert!(
                    is_refusal && !error.message.contains("E0099"),
                    "{context}, {method}: {}",
                    error.message
                );
            }
        }
        assert!(client.diagnostics(path).iter().all(|it| it["code"] != "E0099"), "{context}");
        client.take_shown();
        length = cut;
    }
    client.close(path);
    count
}

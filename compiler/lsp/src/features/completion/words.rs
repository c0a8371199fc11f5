//! The words that no declaration gives.

use gen_lsp_types::CompletionItemKind as ItemKind;
use hlslc_hir::{
    Access, AttributeKind, Dimension, ObjectKind, Shape, Subjects, Type, TypeId, Types,
};

use super::Proposal;

fn words<T: Into<String>>(kind: ItemKind, texts: impl IntoIterator<Item = T>) -> Vec<Proposal> {
    texts.into_iter().map(|text| Proposal::Word(text.into(), kind)).collect()
}

pub(super) fn directives() -> Vec<Proposal> {
    let all = "define elif else endif error if ifdef ifndef include line pragma undef warning";
    words(ItemKind::Keyword, all.split(' '))
}

/// Those that start with `prefix`, without it. `is_statement` is known only in single brackets,
/// which take no attribute with a namespace.
pub(super) fn attributes(prefix: &str, is_statement: Option<bool>) -> Vec<Proposal> {
    let fits = |kind: &&AttributeKind| match is_statement {
        Some(wanted) => {
            !kind.name().contains("::") && wanted == (kind.subjects() == Subjects::STATEMENT)
        }
        None => !kind.name().starts_with("hlslc::"),
    };
    let names =
        AttributeKind::ALL.iter().filter(fits).filter_map(|it| it.name().strip_prefix(prefix));
    words(ItemKind::Property, names)
}

pub(super) fn semantics() -> Vec<Proposal> {
    let usual = "BINORMAL BLENDINDICES BLENDWEIGHT COLOR NORMAL POSITION TANGENT TEXCOORD";
    let mut all =
        words(ItemKind::Property, hlslc_interface::system_value_names().chain(usual.split(' ')));
    all.extend(words(ItemKind::Keyword, ["packoffset", "register"]));
    all
}

pub(super) fn numeric_types() -> Vec<Proposal> {
    const SCALARS: &str = "bool double float float16_t half int int8_t int16_t int64_t min16float \
                           min16int min16uint uint uint8_t uint16_t uint64_t";
    const SIZES: [&str; 3] = ["2", "3", "4"];
    let vectors = SCALARS
        .split(' ')
        .flat_map(|it| [""].iter().chain(&SIZES).map(move |size| format!("{it}{size}")));
    let shapes = SIZES.iter().flat_map(|rows| SIZES.map(|columns| format!("{rows}x{columns}")));
    let matrices =
        shapes.flat_map(|shape| ["float", "half", "int", "uint"].map(|it| format!("{it}{shape}")));
    words(ItemKind::Struct, vectors.chain(matrices))
}

pub(super) fn keywords_and_types() -> Vec<Proposal> {
    let short = [
        "alignof",
        "do",
        "false",
        "if",
        "in",
        "offsetof",
        "sizeof",
        "static_assert",
        "this",
        "true",
        "void",
    ];
    let keywords = hlslc_parser::COMMON_KEYWORDS.iter().chain(hlslc_parser::CONTEXTUAL_KEYWORDS);
    let mut all = words(ItemKind::Keyword, keywords.copied().chain(short));
    all.extend(numeric_types());
    all
}

/// What the checker itself lets follow a value of type `ty` and a dot.
pub(super) fn built_in_members(types: &Types, ty: TypeId, typed: &str) -> Vec<Proposal> {
    match types.get(ty) {
        Type::Pointer(_) => words(ItemKind::Method, ["Get", "IsNull"]),
        Type::Numeric(numeric) => match numeric.shape {
            Shape::Matrix(rows, columns) => words(ItemKind::Field, elements(rows, columns)),
            Shape::LongVector(_) => Vec::new(),
            shape => words(ItemKind::Field, swizzles(shape.count() as usize, typed)),
        },
        Type::Object(object) => {
            let has_mips =
                |it: Dimension| matches!(it, Dimension::D1 | Dimension::D2 | Dimension::D3);
            let member = match object.kind {
                ObjectKind::Texture(it) if it.multisampled => Some("sample"),
                ObjectKind::Texture(it) if it.access == Access::Read && has_mips(it.dimension) => {
                    Some("mips")
                }
                kind => kind.is_patch().then_some("Length"),
            };
            words(ItemKind::Field, member)
        }
        _ => Vec::new(),
    }
}

/// The runs of components from the first, and what one more letter makes of `typed`.
fn swizzles(size: usize, typed: &str) -> Vec<String> {
    let mut all = Vec::new();
    for letters in ["xyzw", "rgba"].map(|letters| &letters[..size]) {
        all.extend((1..=size).map(|count| letters[..count].to_owned()));
        if typed.len() <= 4 && typed.chars().all(|letter| letters.contains(letter)) {
            all.push(typed.to_owned());
            all.extend(
                letters.chars().filter(|_| typed.len() < 4).map(|next| format!("{typed}{next}")),
            );
        }
    }
    all
}

fn elements(rows: u8, columns: u8) -> impl Iterator<Item = String> {
    let all = (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)));
    all.flat_map(|(row, column)| {
        [format!("_m{row}{column}"), format!("_{}{}", row + 1, column + 1)]
    })
}

//! Names that nothing declares, and what may have been meant.

use hlslc_ast::Ident;
use hlslc_source::{Diagnostic, Span, Symbol};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::ScopeId;

/// Each search for a near name reads every name, which a flood of errors must not multiply.
const HELPED_ERRORS: usize = 20;

impl Checker<'_, '_> {
    /// Reports a name that is not visible from `scope`, or with `owner` not a member of it.
    #[cold]
    pub fn unknown_name<T>(
        &mut self,
        name: Symbol,
        span: Span,
        scope: ScopeId,
        owner: Option<&str>,
    ) -> Checked<T> {
        let text = self.name(name);
        if text == "dx" && owner.is_none() {
            let message = "hlslc does not implement the `dx` namespace";
            let note = "it holds shader execution reordering and linear algebra for Direct3D";
            return self.report(Diagnostic::new(&codes::NOT_SUPPORTED, span, message).note(note));
        }
        if self.scopes.visible_from(scope, owner.is_none()).contains(&ScopeId::ERROR) {
            return self.follow_on_error();
        }
        let (code, message) = match owner {
            None => (&codes::UNKNOWN_NAME, format!("use of undeclared identifier `{text}`")),
            Some(owner) => {
                (&codes::UNKNOWN_MEMBER, format!("`{owner}` has no member named `{text}`"))
            }
        };
        let advice = self.advice(text, scope, owner.is_none());
        self.report(advice.into_iter().fold(Diagnostic::new(code, span, message), Diagnostic::note))
    }

    /// Reports an unknown function whose arguments have errors, unless they might have led to it.
    #[cold]
    pub fn unknown_callee(&mut self, name: Ident) {
        if self.is_helped() && !self.scopes.is_in_any_namespace(name.symbol) {
            let _ = self.unknown_name::<()>(name.symbol, name.span, self.frame.scope, None);
        }
    }

    fn is_helped(&self) -> bool {
        self.attempt.is_none() && self.context.diagnostics.error_count() < HELPED_ERRORS
    }

    fn advice(&self, name: &str, scope: ScopeId, is_unqualified: bool) -> Option<String> {
        if let Some(feature) = hlslc_stdlib::left_out(name) {
            return Some(format!("hlslc leaves out {feature}, which Vulkan lacks"));
        }
        if let Some(spelling) = from_glsl(name).filter(|_| is_unqualified) {
            return Some(format!("GLSL's `{name}` is `{spelling}` in HLSL"));
        }
        if !self.is_helped() {
            return None;
        }
        let types = numeric_types_like(name);
        let types = types.iter().map(String::as_str).filter(|_| is_unqualified);
        let near =
            nearest(name, self.visible_names(scope, is_unqualified).into_iter().chain(types));
        near.map(|near| format!("did you mean `{near}`?"))
    }

    /// Every name that a lookup in `scope` could find, in no particular order.
    fn visible_names(&self, scope: ScopeId, with_parents: bool) -> Vec<&str> {
        let scopes = self.scopes.visible_from(scope, with_parents);
        let is_owner = |owner: &str| {
            scopes.iter().any(|&scope| self.scopes.kind(scope).library_owner() == Some(owner))
        };
        let library = hlslc_stdlib::entries().filter(|(owner, ..)| is_owner(owner));
        let declared = self.scopes.names_in(&scopes).map(|name| self.name(name));
        declared.chain(library.map(|(_, name, _)| name)).collect()
    }
}

/// The candidate of which `name` is most likely a misspelling, if it is near enough to any.
pub fn nearest<'n>(name: &str, candidates: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    // Most short words are one letter away from some other.
    const SHORT: usize = 5;
    let initial = |word: &str| word.bytes().next().map(|first| first.to_ascii_lowercase());
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    candidates
        .filter(|other| *other != name && other.len().abs_diff(name.len()) <= 2)
        .filter(|other| name.len() > SHORT || initial(other) == initial(name))
        .map(|other| (distance(other), other))
        .filter(|&(distance, _)| distance <= (name.len() / 3).min(2))
        .min()
        .map(|(_, other)| other)
}

/// The common numeric types that have the dimensions with which `name` ends.
fn numeric_types_like(name: &str) -> [String; 6] {
    let length = match name.as_bytes() {
        [.., b'1'..=b'4', b'x', b'1'..=b'4'] => 3,
        [.., b'1'..=b'4'] => 1,
        _ => 0,
    };
    ["bool", "int", "uint", "half", "float", "double"]
        .map(|scalar| [scalar, &name[name.len() - length..]].concat())
}

fn from_glsl(name: &str) -> Option<String> {
    let vector = |scalar: &str, size: u8| Some(format!("{scalar}{}", char::from(size)));
    let spelling = match name.as_bytes() {
        &[b'v', b'e', b'c', size @ b'2'..=b'4'] => return vector("float", size),
        &[b'i', b'v', b'e', b'c', size @ b'2'..=b'4'] => return vector("int", size),
        &[b'u', b'v', b'e', b'c', size @ b'2'..=b'4'] => return vector("uint", size),
        b"mat2" => "float2x2",
        b"mat3" => "float3x3",
        b"mat4" => "float4x4",
        b"mix" => "lerp",
        b"fract" => "frac",
        b"inversesqrt" => "rsqrt",
        b"dFdx" => "ddx",
        b"dFdy" => "ddy",
        b"floatBitsToUint" => "asuint",
        b"uintBitsToFloat" => "asfloat",
        _ => return None,
    };
    Some(spelling.to_owned())
}

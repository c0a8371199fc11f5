//! Names that nothing declares, and what may have been meant.

use hlslc_source::{Diagnostic, Span, Symbol};

use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported};
use crate::scope::{ScopeId, ScopeKind};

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
        let may_be_local = self.frame.follows_bad_statement && owner.is_none();
        if self.follows_errors || may_be_local || self.has_lost_base(scope) {
            return Err(Reported);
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

    /// Whether a struct around `scope` has a base that failed, and might have had any member.
    fn has_lost_base(&self, scope: ScopeId) -> bool {
        self.scopes.chain(scope).any(|scope| {
            let ScopeKind::Class(id) = self.scopes.kind(scope) else { return false };
            self.classes[id].is_broken
                && !self.types[id].has_base
                && self.classes[id].decl.is_some_and(|decl| !decl.bases.is_empty())
        })
    }

    fn advice(&self, name: &str, scope: ScopeId, is_unqualified: bool) -> Option<String> {
        if let Some(feature) = hlslc_stdlib::left_out(name) {
            return Some(format!("hlslc leaves out {feature}, which Vulkan lacks"));
        }
        if let Some(spelling) = from_glsl(name).filter(|_| is_unqualified) {
            return Some(format!("GLSL's `{name}` is `{spelling}` in HLSL"));
        }
        if self.attempts > 0 || self.context.diagnostics.error_count() >= HELPED_ERRORS {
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

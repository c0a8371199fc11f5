//! Names that nothing declares, and what may have been meant.

use hlslc_ast::Ident;
use hlslc_hir::Type;
use hlslc_source::{Diagnostic, NearName, Symbol, nearest};
use hlslc_stdlib::Kind;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};

/// Each search for a near name reads every name, which a flood of errors must not multiply.
const HELPED_ERRORS: usize = 20;

/// What a name is needed as. A suggestion of another kind would only lead to the next error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Type,
    Value,
    /// A function, or a type to construct.
    Callee,
    /// What stands before `::`.
    Scope,
    Any,
}

impl Role {
    fn suits(self, kind: Kind) -> bool {
        match kind {
            _ if self == Role::Any => true,
            Kind::Namespace => self == Role::Scope,
            Kind::Type | Kind::TypeTemplate => self != Role::Value,
            Kind::Function | Kind::FunctionTemplate => self == Role::Callee,
            Kind::Value => self == Role::Value,
        }
    }

    fn keywords(self) -> &'static [&'static str] {
        match self {
            // `retrun x;` reads as a declaration.
            Role::Type => &["return"],
            Role::Value => &["break", "continue", "discard", "false", "nullptr", "return", "true"],
            Role::Callee => &["return", "sizeof"],
            Role::Scope | Role::Any => &[],
        }
    }
}

fn kind_of(entity: Entity) -> Option<Kind> {
    Some(match entity {
        Entity::Error | Entity::Ambiguous(_) | Entity::Builtin(_) => return None,
        Entity::Namespace(_) => Kind::Namespace,
        Entity::Type(_) | Entity::Template(_) => Kind::Type,
        Entity::Functions(_) => Kind::Function,
        _ => Kind::Value,
    })
}

impl Checker<'_, '_> {
    /// Reports a name that is not visible from `scope`, or with `owner` not a member of it.
    #[cold]
    pub fn unknown_name<T>(
        &mut self,
        Ident { symbol: name, span }: Ident,
        role: Role,
        scope: ScopeId,
        owner: Option<&str>,
    ) -> Checked<T> {
        let text = self.name(name);
        if text == "linalg" && matches!(owner, None | Some("dx")) {
            let message = "hlslc does not implement `dx::linalg`";
            let note = "Vulkan's cooperative matrices are in <vk/khr/cooperative_matrix.h>";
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
        let error = Diagnostic::new(code, span, message);
        self.report(self.with_advice(error, name, role, scope, owner.is_none()))
    }

    /// Reports an unknown function whose arguments have errors, unless they might have led to it.
    #[cold]
    pub fn unknown_callee(&mut self, name: Ident) {
        if self.is_helped() && !self.scopes.is_in_any_namespace(name.symbol) {
            let _ = self.unknown_name::<()>(name, Role::Callee, self.frame.scope, None);
        }
    }

    fn is_helped(&self) -> bool {
        self.attempt.is_none() && self.context.diagnostics.error_count() < HELPED_ERRORS
    }

    fn with_advice(
        &self,
        error: Diagnostic,
        name: Symbol,
        role: Role,
        scope: ScopeId,
        is_unqualified: bool,
    ) -> Diagnostic {
        let (text, span) = (self.name(name), error.span);
        if let Some(feature) = hlslc_stdlib::left_out(text) {
            return error.note(format!("hlslc leaves out {feature}, which Vulkan lacks"));
        }
        if hlslc_stdlib::is_of_work_graphs(text) {
            return error.note("hlslc leaves out work graphs");
        }
        if let Some(spelling) = from_glsl(text).filter(|_| is_unqualified) {
            return error
                .note(format!("GLSL's `{text}` is `{spelling}` in HLSL"))
                .fix(span, spelling);
        }
        if text == "NULL" && is_unqualified {
            return error.note("the null pointer is `nullptr`").fix(span, "nullptr");
        }
        if !self.is_helped() {
            return error;
        }
        if is_unqualified && let [name, others @ ..] = &self.in_other_scopes(name, role)[..] {
            return error.suggest(span, Some(NearName { name, is_certain: others.is_empty() }));
        }
        let types = numeric_types_like(text);
        let types = types.iter().map(String::as_str).filter(|_| role.suits(Kind::Type));
        let built_in = types.chain(role.keywords().iter().copied()).filter(|_| is_unqualified);
        let visible = self.visible_names(scope, role, is_unqualified);
        error.suggest(span, nearest(text, visible.into_iter().chain(built_in)))
    }

    /// Every name that a lookup in `scope` could find, in no particular order.
    fn visible_names(&self, scope: ScopeId, role: Role, with_parents: bool) -> Vec<&str> {
        let scopes = self.scopes.visible_from(scope, with_parents);
        let is_owner = |owner: &str| {
            scopes.iter().any(|&scope| self.scopes.kind(scope).library_owner() == Some(owner))
        };
        let library = hlslc_stdlib::entries()
            .filter(|(owner, _, entry)| is_owner(owner) && role.suits(entry.kind));
        let declared = self.scopes.declarations().filter(|&(scope, _, entity)| {
            scopes.contains(&scope) && kind_of(entity).is_some_and(|kind| role.suits(kind))
        });
        declared
            .map(|(_, name, _)| self.name(name))
            .chain(library.map(|(_, name, _)| name))
            .collect()
    }

    /// The qualified forms under which namespaces and enums declare `name`, in alphabetical order.
    fn in_other_scopes(&self, name: Symbol, role: Role) -> Vec<String> {
        let text = self.name(name);
        let declared = self.scopes.declarations().filter(|&(scope, other, entity)| {
            other == name
                && !self.scopes.is_library(scope)
                && kind_of(entity).is_some_and(|kind| role.suits(kind))
        });
        let mut found =
            Vec::from_iter(declared.filter_map(|(scope, ..)| Some(self.qualifier(scope)? + text)));
        let is_in_vk = match hlslc_stdlib::lookup("vk", text) {
            Some(entry) => role.suits(entry.kind),
            None => crate::builtin::Builtin::named("vk", text).is_some(),
        };
        found.extend(is_in_vk.then(|| format!("vk::{text}")));
        let in_dx = hlslc_stdlib::lookup("dx", text).filter(|entry| role.suits(entry.kind));
        found.extend(in_dx.map(|_| format!("dx::{text}")));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// What leads from the global scope into `scope`, such as `a::b::`, if it is a namespace or an
    /// enum.
    fn qualifier(&self, scope: ScopeId) -> Option<String> {
        let parent = self.scopes.parent(scope)?;
        if !matches!(self.scopes.kind(scope), ScopeKind::Namespace | ScopeKind::Enum)
            || scope == ScopeId::GLOBAL
        {
            return None;
        }
        let opens_it = |entity| match entity {
            Entity::Type(it) => {
                matches!(self.types.get(it.ty), Type::Enum(id) if self.enums[id].scope == scope)
            }
            _ => entity == Entity::Namespace(scope),
        };
        let names = self.scopes.declarations().filter(|it| it.0 == parent && opens_it(it.2));
        let name = names.map(|it| self.name(it.1)).filter(|name| !name.is_empty()).min()?;
        let outer = if parent == ScopeId::GLOBAL { String::new() } else { self.qualifier(parent)? };
        Some(format!("{outer}{name}::"))
    }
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

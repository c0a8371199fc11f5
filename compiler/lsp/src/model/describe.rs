//! What a name is, in a line of HLSL and in the words of its comment.

use hlslc_ast::Ident;
use hlslc_check::index::{Declaration, Kind, Meaning};
use hlslc_hir::{Direction, FunctionId, GlobalKind, Modifiers, StructId, Type, TypeId};
use hlslc_source::Span;

use super::Model;

/// How much of a macro's definition is shown, in bytes.
const LONGEST_MACRO: usize = 1000;

impl Model {
    /// What the declaration of `name` declares, or else what `meaning` is like.
    pub fn kind_of(&self, name: Ident, meaning: Meaning) -> Option<Kind> {
        let declared =
            self.declaration(name).filter(|it| it.is_definition || it.kind != Kind::Alias);
        declared.map(|it| it.kind).or(Some(match meaning {
            Meaning::Namespace(_) => Kind::Namespace,
            Meaning::Type(..) | Meaning::Template => Kind::Alias,
            Meaning::Function(_) => Kind::Function,
            Meaning::Local(_) => Kind::Local,
            Meaning::Global(_) | Meaning::Uniform(..) => Kind::Global,
            Meaning::Field(..) | Meaning::BuiltInMember(_) => Kind::Field,
            Meaning::Constant(..) => Kind::Enumerator,
            Meaning::Macro => Kind::Macro,
            Meaning::BuiltIn(_) | Meaning::Attribute | Meaning::Annotation | Meaning::Unknown => {
                return self.declaration(name).map(|it| it.kind);
            }
        }))
    }

    /// The type of a value.
    pub fn type_of(&self, meaning: Meaning) -> Option<TypeId> {
        let (types, program) = (&self.index.types, &self.index.program);
        let ty = match meaning {
            Meaning::Local(local) => program[local].ty,
            Meaning::Global(global) => program[global].ty,
            Meaning::Field(id, field) | Meaning::Uniform(_, id, field) => {
                let whole = &types[id].fields[field.index as usize];
                field.bit_field.map_or(whole.ty, |bits| whole.bit_fields[bits as usize].ty)
            }
            Meaning::Constant(_, ty) => ty,
            _ => return None,
        };
        (ty != TypeId::ERROR).then_some(ty)
    }

    pub fn is_constant(&self, meaning: Meaning) -> bool {
        let program = &self.index.program;
        match meaning {
            Meaning::Local(local) => {
                program[local].annotations.modifiers.contains(Modifiers::CONST)
            }
            Meaning::Global(global) => {
                program[global].annotations.modifiers.contains(Modifiers::CONST)
            }
            _ => matches!(meaning, Meaning::Constant(..) | Meaning::Uniform(..)),
        }
    }

    /// With the namespaces and structs around it.
    pub fn qualified_name(&self, declaration: &Declaration) -> String {
        let outer = self
            .parent(declaration)
            .filter(|it| matches!(it.kind, Kind::Namespace | Kind::Struct | Kind::Enum));
        let qualifier = outer.map_or(String::new(), |outer| self.qualified_name(outer) + "::");
        qualifier + self.name(declaration.name.symbol)
    }

    /// Much as its declaration reads. `name.span` is that declaration's.
    pub fn describe(&self, name: Ident, meaning: Meaning) -> String {
        let declaration = self.declaration(name);
        let text = match declaration.filter(|it| it.kind != Kind::TemplateParameter) {
            Some(declaration) => self.qualified_name(declaration),
            None => self.name(name.symbol).to_owned(),
        };
        let types = &self.index.types;
        let described = match (self.kind_of(name, meaning), meaning) {
            (Some(Kind::Macro), _) => self.macro_text(name.span),
            (Some(Kind::Namespace), _) => Some(format!("namespace {text}")),
            (Some(Kind::Struct), _) => Some(format!("struct {text}")),
            (Some(Kind::Enum), _) => Some(format!("enum {text}")),
            (Some(Kind::Buffer), _) => Some(format!("cbuffer {text}")),
            (Some(Kind::TemplateParameter), _) => Some(format!("{text} // a template's parameter")),
            (_, Meaning::Function(Some(id))) if declaration.is_none() => {
                Some(self.instance_head(id))
            }
            (Some(Kind::Function | Kind::Method), _) => self.signature(name).map(|it| it.label),
            (_, Meaning::Type(ty, _)) if types.name(ty) != text && declaration.is_some() => {
                Some(format!("using {text} = {}", types.name(ty)))
            }
            _ => self
                .type_of(meaning)
                .map(|ty| format!("{}{}", self.storage(meaning), self.declarator(ty, &text))),
        };
        described.or_else(|| declaration.and_then(|it| self.first_line(it))).unwrap_or(text)
    }

    /// The comment at a declaration.
    pub fn documentation(&self, declared_at: Span) -> Option<String> {
        if let Some(offsets) = declared_at.library_offsets() {
            return hlslc_stdlib::documentation(offsets.start);
        }
        let lines = hlslc_reflect::host::comment_at(&self.sources, declared_at, |line| {
            Some(line.strip_prefix("//")?.trim_start_matches(['/', '!']))
        });
        Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
    }

    fn macro_text(&self, name: Span) -> Option<String> {
        let text = self.sources.snippet(self.macro_definition(name)?)?;
        let shown = &text[..text.floor_char_boundary(LONGEST_MACRO)];
        Some(format!("#define {shown}{}", if shown.len() < text.len() { " ..." } else { "" }))
    }

    fn storage(&self, meaning: Meaning) -> &'static str {
        let is_constexpr =
            |it: &hlslc_hir::Annotations| it.modifiers.contains(Modifiers::CONSTEXPR);
        match meaning {
            Meaning::Global(id) if is_constexpr(&self.index.program[id].annotations) => {
                "constexpr "
            }
            Meaning::Local(id) if is_constexpr(&self.index.program[id].annotations) => "constexpr ",
            Meaning::Global(global) => match self.index.program[global].kind {
                GlobalKind::Constant | GlobalKind::Static if self.is_constant(meaning) => {
                    "static const "
                }
                GlobalKind::Static => "static ",
                GlobalKind::GroupShared => "groupshared ",
                _ => "",
            },
            Meaning::Local(_) if self.is_constant(meaning) => "const ",
            _ => "",
        }
    }

    fn declarator(&self, ty: TypeId, name: &str) -> String {
        let types = &self.index.types;
        let (whole, element) = (types.name(ty), types.name(types.innermost(ty)));
        format!("{element} {name}{}", &whole[element.len()..])
    }

    /// An intrinsic with the types that a call has given it.
    fn instance_head(&self, id: FunctionId) -> String {
        let (program, types) = (&self.index.program, &self.index.types);
        let parameters =
            program[id].parameters.iter().filter(|it| self.name(program[it.local].name) != "this");
        let parameters = Vec::from_iter(parameters.map(|parameter| {
            let direction = match parameter.direction {
                Direction::In => "",
                Direction::Out => "out ",
                Direction::InOut => "inout ",
            };
            let local = &program[parameter.local];
            direction.to_owned() + &self.declarator(local.ty, self.name(local.name))
        }));
        let (result, name) = (types.name(program[id].result), self.name(program[id].name));
        format!("{result} {name}({})", parameters.join(", ")).replace("literal ", "")
    }

    /// For what has no type, because of an error or of a template's parameter.
    fn first_line(&self, declaration: &Declaration) -> Option<String> {
        let text = self.sources.snippet(self.extent(declaration))?;
        Some(text.lines().next()?.trim_end_matches([';', ',']).to_owned())
    }

    pub fn struct_of(&self, ty: TypeId) -> Option<StructId> {
        let Type::Struct(id) = self.index.types.get(ty) else { return None };
        Some(id)
    }
}

//! Global variables, static members and `cbuffer`s.

use hlslc_ast::{self as ast, DeclKind, Ident};
use hlslc_hir::{
    Annotations, AttributeKind, ExprId, ExprKind, Global, GlobalId, GlobalKind, Modifiers,
    ObjectKind, StructId, Subjects, Type, TypeId,
};
use hlslc_source::{Span, Symbol};

use super::attribute::Written;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeKind};
use crate::ty::Qualified;

/// One declarator of a global, with its type and annotations worked out.
pub(super) struct Declared<'a> {
    pub declarator: &'a ast::Declarator<'a>,
    pub ty: TypeId,
    pub annotations: Annotations,
    /// The initializer, if deducing the type has already checked it.
    pub value: Option<ExprId>,
}

impl<'a> Checker<'a, '_> {
    /// `buffer` is the `cbuffer` in which they stand, if any.
    pub fn declare_globals(
        &mut self,
        variables: &'a ast::Variables<'a>,
        buffer: Option<GlobalId>,
    ) -> Checked<()> {
        self.each_declarator(variables, |checker, declarator, qualified, value| {
            let annotations = checker.annotations(
                Written::declarator(variables, declarator),
                qualified,
                Subjects::GLOBAL,
            )?;
            let declared = Declared { declarator, ty: qualified.ty, annotations, value };
            if declarator.name.is_qualified() {
                return checker.define_static_member(declared);
            }
            let is_static = variables.ty.modifiers.contains(ast::Modifiers::STATIC);
            let entity = checker.global(declared, is_static, buffer)?;
            checker.declare(declarator.name.name, entity)
        })
    }

    fn global(
        &mut self,
        declared: Declared<'a>,
        is_static: bool,
        buffer: Option<GlobalId>,
    ) -> Checked<Entity> {
        use AttributeKind::*;
        let span = declared.declarator.name.span();
        self.require_storable(declared.ty, span)?;
        let has = |kind| declared.annotations.has(kind);
        if declared.ty == TypeId::STRING {
            self.string_variable(declared.declarator)
        } else if has(ConstantId) {
            self.specialization_constant(declared, is_static)
        } else if has(ExtBuiltInInput) || has(ExtBuiltInOutput) || has(ExtStorageClass) {
            self.inline_variable(declared, is_static)
        } else if has(PushConstant) || has(ShaderRecordExt) || has(ShaderRecordNv) {
            self.pushed_block(declared)
        } else if declared.annotations.modifiers.contains(Modifiers::GROUPSHARED)
            && buffer.is_none()
        {
            // In a `cbuffer`, DXC takes it for an ordinary member.
            self.require_sized(declared.ty, span, "be a groupshared variable")?;
            self.ignore_initializer(declared.declarator, "groupshared memory starts undefined");
            Ok(Entity::Global(self.add_declared(declared, GlobalKind::GroupShared, None)))
        } else if is_static {
            self.static_variable(declared).map(Entity::Global)
        } else {
            self.uniform(declared, buffer)
        }
    }

    fn add_declared(
        &mut self,
        declared: Declared,
        kind: GlobalKind,
        initializer: Option<ExprId>,
    ) -> GlobalId {
        let Ident { symbol: name, span } = declared.declarator.name.name;
        let Declared { ty, annotations, .. } = declared;
        self.program.globals.push(Global { name, ty, span, kind, initializer, annotations })
    }

    fn ignore_initializer(&mut self, declarator: &ast::Declarator, reason: &str) {
        if let Some(init) = declarator.init {
            self.warn(
                &codes::IGNORED_INITIALIZER,
                init.span,
                format!("this initializer is ignored: {reason}"),
            );
        }
    }

    pub(super) fn string_variable(&mut self, declarator: &ast::Declarator<'a>) -> Checked<Entity> {
        let Some(init) = declarator.init else {
            return self.error(
                &codes::MISSING_INITIALIZER,
                declarator.name.span(),
                "a string needs an initializer",
            );
        };
        self.initializer(init, TypeId::STRING).map(Entity::String)
    }

    pub(super) fn static_variable(&mut self, mut declared: Declared<'a>) -> Checked<GlobalId> {
        let is_member = matches!(self.scopes[self.frame.scope].kind, ScopeKind::Class(_));
        // A static member may get its initializer outside the struct.
        let initializer = if is_member && declared.declarator.init.is_none() {
            None
        } else {
            self.first_value(&mut declared)?
        };
        let global = self.add_declared(declared, GlobalKind::Static, None);
        self.set_initializer(global, initializer);
        Ok(global)
    }

    fn set_initializer(&mut self, global: GlobalId, initializer: Option<ExprId>) {
        self.program.globals[global].initializer = initializer;
        if self.program[global].annotations.modifiers.contains(Modifiers::CONST)
            && let Some(value) = initializer.and_then(|initializer| self.evaluate(initializer))
        {
            self.program.globals[global].kind = GlobalKind::Constant;
            self.constants.insert(global, value);
        }
    }

    /// `const int S::x = 1;`.
    fn define_static_member(&mut self, mut declared: Declared<'a>) -> Checked<()> {
        let path = declared.declarator.name;
        let Entity::Global(global) = self.resolve_name(&path)? else {
            let message = format!("`{}` is not a static member", self.name(path.name.symbol));
            return self.error(&codes::WRONG_KIND_OF_NAME, path.span(), message);
        };
        if declared.declarator.init.is_none() {
            return Ok(());
        }
        if self.program[global].initializer.is_some() {
            return self.redefinition(path.name, self.program[global].span);
        }
        let owner =
            self.resolve_qualifiers(path.global, path.qualifiers())?.unwrap_or(self.frame.scope);
        let scope = self.scopes.add(self.frame.scope, ScopeKind::Block);
        self.scopes.import(scope, owner);
        let initializer = self.in_scope(scope, |checker| checker.first_value(&mut declared))?;
        let earlier = self.program[global].ty;
        if !self.types.same(earlier, declared.ty) && !self.types.is_unsized(earlier) {
            return self.redefinition(path.name, self.program[global].span);
        }
        self.program.globals[global].ty = declared.ty;
        self.set_initializer(global, initializer);
        Ok(())
    }

    fn specialization_constant(
        &mut self,
        mut declared: Declared<'a>,
        is_static: bool,
    ) -> Checked<Entity> {
        let span = declared.declarator.name.span();
        let problem = match declared.declarator.init {
            _ if self.types.value_type(declared.ty).as_scalar().is_none() => "must be a scalar",
            _ if is_static => "cannot be `static`, since the host must see it",
            None => "needs a default value",
            Some(_) => {
                let value = self.first_value(&mut declared)?;
                if let Some(number) = value.and_then(|value| self.evaluate_scalar(value)) {
                    let default = self.add(ExprKind::Number(number), declared.ty, span);
                    return Ok(Entity::Global(self.add_declared(
                        declared,
                        GlobalKind::Specialization,
                        Some(default),
                    )));
                }
                "needs a constant for its default value"
            }
        };
        self.error(&codes::INVALID_GLOBAL, span, format!("a specialization constant {problem}"))
    }

    fn inline_variable(&mut self, mut declared: Declared<'a>, is_static: bool) -> Checked<Entity> {
        let input = declared.annotations.get(AttributeKind::ExtBuiltInInput);
        let output = declared.annotations.get(AttributeKind::ExtBuiltInOutput);
        let name = declared.declarator.name.span();
        let (span, problem) = match (input, output) {
            (Some(_), Some(output)) => (output.span, "cannot be both an input and an output"),
            (Some(_), _) | (_, Some(_)) if !is_static => (name, "must be `static`"),
            (Some(_), _) if !declared.annotations.modifiers.contains(Modifiers::CONST) => {
                (name, "must be `const` to be an input")
            }
            _ => {
                let initializer = if declared.declarator.init.is_some() {
                    self.first_value(&mut declared)?
                } else {
                    None
                };
                return Ok(Entity::Global(self.add_declared(
                    declared,
                    GlobalKind::Inline,
                    initializer,
                )));
            }
        };
        self.error(&codes::INVALID_GLOBAL, span, format!("a built-in variable {problem}"))
    }

    /// Push constants or a shader record.
    fn pushed_block(&mut self, mut declared: Declared<'a>) -> Checked<Entity> {
        let kind = self.block_kind(&declared.annotations)?;
        let span = declared.declarator.name.span();
        match self.types.get(declared.ty) {
            Type::Object(object) if object.kind == ObjectKind::ConstantBuffer => {
                Ok(Entity::Global(self.add_declared(declared, kind, None)))
            }
            Type::Struct(_) => {
                self.require_buffer_data(declared.ty, span, "a push constant or shader record")?;
                self.require_sized(declared.ty, span, "be a push constant or shader record")?;
                declared.ty = self.types.object(ObjectKind::ConstantBuffer, declared.ty);
                Ok(Entity::Contents(self.add_declared(declared, kind, None)))
            }
            _ => {
                let attribute = declared
                    .annotations
                    .attributes
                    .first()
                    .map_or(span, |attribute| attribute.span);
                let message =
                    "push constants and shader records must be a struct or a `ConstantBuffer`";
                self.error(&codes::ATTRIBUTE_SUBJECT, attribute, message)
            }
        }
    }

    fn block_kind(&mut self, annotations: &Annotations) -> Checked<GlobalKind> {
        use AttributeKind::*;
        let Some(attribute) = [PushConstant, ShaderRecordExt, ShaderRecordNv]
            .into_iter()
            .find_map(|kind| annotations.get(kind))
        else {
            return Ok(GlobalKind::Block);
        };
        if annotations.has(Binding) {
            let message = format!(
                "`{}` takes no descriptor, so it cannot have `vk::binding`",
                attribute.kind.name()
            );
            return self.error(&codes::INVALID_GLOBAL, attribute.span, message);
        }
        Ok(if attribute.kind == PushConstant {
            GlobalKind::PushConstant
        } else {
            GlobalKind::ShaderRecord
        })
    }

    /// A resource, or a member of `buffer` or of `$Globals`.
    fn uniform(&mut self, declared: Declared<'a>, buffer: Option<GlobalId>) -> Checked<Entity> {
        let name = declared.declarator.name.name;
        let is_opaque = |ty: Type| match ty {
            Type::Spirv(id) => self.types[id].layout.is_none(),
            _ => matches!(ty, Type::Object(object) if object.kind.is_resource()),
        };
        if declared.ty.numeric().is_none() && self.types.contains(declared.ty, &is_opaque) {
            if self.types.contains(declared.ty, &|ty| {
                !is_opaque(ty) && !matches!(ty, Type::Array(..) | Type::Struct(_))
            }) {
                return self.error(
                    &codes::INVALID_GLOBAL,
                    name.span,
                    "a global struct cannot hold both resources and data",
                );
            }
            self.ignore_initializer(declared.declarator, "the host binds this resource");
            return Ok(Entity::Global(self.add_declared(declared, GlobalKind::Bound, None)));
        }
        self.require_buffer_data(declared.ty, name.span, "a global that is not `static`")?;
        self.require_sized(declared.ty, name.span, "lie in a constant buffer")?;
        if buffer.is_none() && declared.annotations.has(AttributeKind::Binding) {
            let message = format!(
                "`{}` lies in `$Globals`, so it cannot have `vk::binding`",
                self.name(name.symbol)
            );
            return self.error(&codes::INVALID_GLOBAL, name.span, message);
        }
        self.ignore_initializer(
            declared.declarator,
            "a global that is not `static` gets its value from the host",
        );
        let buffer = buffer.unwrap_or_else(|| self.loose_uniforms(name.span));
        let field = self.add_field(
            self.block_struct(buffer),
            declared.declarator,
            declared.ty,
            declared.annotations,
        )?;
        Ok(Entity::Uniform(buffer, field))
    }

    fn loose_uniforms(&mut self, span: Span) -> GlobalId {
        self.loose_uniforms.unwrap_or_else(|| {
            let name = self.symbols.intern("$Globals");
            let (object, kind) = (ObjectKind::ConstantBuffer, GlobalKind::LooseUniforms);
            let global = self.add_block(name, span, object, kind, Annotations::default());
            *self.loose_uniforms.insert(global)
        })
    }

    fn add_block(
        &mut self,
        name: Symbol,
        span: Span,
        object: ObjectKind,
        kind: GlobalKind,
        annotations: Annotations,
    ) -> GlobalId {
        let (id, members) = self.add_struct(self.name(name).to_owned(), span, self.frame.scope);
        self.types[id].is_complete = true;
        let ty = self.types.object(object, members);
        self.program.globals.push(Global { name, ty, span, kind, initializer: None, annotations })
    }

    pub fn block_struct(&self, buffer: GlobalId) -> StructId {
        match self.types.contents(self.program[buffer].ty).map(|members| self.types.get(members)) {
            Some(Type::Struct(id)) => id,
            _ => unreachable!("a block is a buffer of a struct"),
        }
    }

    pub(super) fn declare_buffer(&mut self, buffer: &'a ast::Buffer<'a>) -> Checked<()> {
        let Ident { symbol: name, span } = buffer.name;
        let written = Written {
            modifiers: ast::Modifiers::empty(),
            attrs: [buffer.attrs, &[]],
            annotations: buffer.annotations,
            span,
        };
        let annotations = self
            .annotations(written, Qualified::plain(TypeId::VOID), Subjects::GLOBAL)
            .unwrap_or_default();
        let kind = self.block_kind(&annotations).unwrap_or(GlobalKind::Block);
        let object =
            if buffer.is_tbuffer { ObjectKind::TextureBuffer } else { ObjectKind::ConstantBuffer };
        let global = self.add_block(name, span, object, kind, annotations);
        for member in buffer.members {
            let _ = match member.kind {
                DeclKind::Variables(variables) => self.declare_globals(variables, Some(global)),
                _ => self.declaration(member),
            };
        }
        Ok(())
    }
}

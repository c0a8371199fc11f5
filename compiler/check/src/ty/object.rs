//! Built-in object types, which the library declares as structs of methods and mixins.

use hlslc_ast::{self as ast, DeclKind, TypeKind};
use hlslc_hir::{Dimension, Object, ObjectKind, Shape, Type, TypeId};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::library::{ObjectClass, qualified_name};
use crate::report::{Checked, Reported};
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::{TemplateArg, TemplateId};

impl<'a> Checker<'a, '_> {
    /// The kind of object that a library struct stands for.
    pub fn object_kind(&self, decl: &ast::Struct, scope: ScopeId) -> Option<ObjectKind> {
        let is_marked = |attribute: &ast::Attribute| self.name(attribute.name.symbol) == "object";
        if !self.scopes.is_library(scope) || !decl.attrs.iter().any(is_marked) {
            return None;
        }
        ObjectKind::from_name(self.name(decl.name?.name.symbol))
    }

    pub fn declare_object(
        &mut self,
        kind: ObjectKind,
        decl: &'a ast::Struct<'a>,
        parent: ScopeId,
        instance: Option<(TemplateId, &[TemplateArg])>,
        span: Span,
    ) -> Checked<TypeId> {
        let mut object = Object::new(kind, TypeId::VOID);
        let arguments = instance.map_or(&[][..], |(_, arguments)| arguments);
        for (position, argument) in arguments.iter().enumerate() {
            match *argument {
                TemplateArg::Type(element) => {
                    self.check_element(kind, element.ty, span)?;
                    object.element = element.ty;
                }
                TemplateArg::Value(number, _) if kind == ObjectKind::RayQuery && position == 1 => {
                    object.query_flags = number.bits() as u32
                }
                TemplateArg::Value(number, _) if object.count == 0 => {
                    object.count = number.bits() as u32
                }
                _ => {}
            }
        }
        let ty = self.types.intern(Type::Object(object));
        let class = ObjectClass {
            decl,
            parent,
            template: instance.map(|(template, _)| template),
            methods: None,
        };
        self.library.add_object(ty, class);
        Ok(ty)
    }

    fn check_element(&mut self, kind: ObjectKind, element: TypeId, span: Span) -> Checked<()> {
        self.require_complete(element, span)?;
        self.require_sized(element, span, "be a resource's element")?;
        self.check_long_vector_element(kind, element, span)?;
        let wanted = match kind {
            ObjectKind::Texture(texture) => {
                let is_vector = matches!(element.shape(), Some(Shape::Scalar | Shape::Vector(_)));
                let bits =
                    element.numeric().map_or(0, |texel| texel.scalar.bits() * texel.shape.count());
                match (is_vector, texture.dimension) {
                    (true, _) if bits <= 128 => return Ok(()),
                    (true, _) => "at most four 32-bit scalars",
                    (false, Dimension::Subpass) => "a scalar or a vector",
                    (false, _) => "a scalar or a vector; a struct belongs in a structured buffer",
                }
            }
            _ if kind.is_block() && self.types.as_struct(element).is_none() => "a struct",
            _ => {
                return self.require_buffer_data(
                    element,
                    span,
                    &format!("the element of `{kind}`"),
                );
            }
        };
        let message =
            format!("`{kind}` cannot hold `{}`: it needs {wanted}", self.types.name(element));
        self.error(&codes::INVALID_TYPE, span, message)
    }

    /// The scope of an object's methods, if the library declares it.
    pub fn object_scope(&mut self, ty: TypeId, span: Span) -> Checked<Option<ScopeId>> {
        let Some(class) = self.library.object(ty) else { return Ok(None) };
        if class.methods.is_some() {
            return Ok(class.methods);
        }
        let mark = self.context.diagnostics.mark();
        let scope = self.methods_scope(ty, class.decl, class.parent, class.template);
        self.add_backtrace(mark, span, |_| String::new());
        self.library.set_methods(ty, scope?);
        scope.map(Some)
    }

    fn methods_scope(
        &mut self,
        this: TypeId,
        decl: &'a ast::Struct<'a>,
        parent: ScopeId,
        template: Option<TemplateId>,
    ) -> Checked<ScopeId> {
        let namespace = self.scopes.library_namespace(parent).unwrap_or_default();
        let owner =
            qualified_name(namespace, decl.name.ok_or(Reported)?.name.symbol, &self.context);
        let scope = self.scopes.add(parent, ScopeKind::Methods { owner, this });
        if let Some(template) = template {
            self.library.set_parameters(scope, self.templates[template].params);
        }
        for base in decl.bases {
            let mixin = self.in_scope(parent, |checker| checker.mixin_scope(this, base))?;
            self.scopes.import(scope, mixin);
        }
        Ok(scope)
    }

    fn mixin_scope(&mut self, this: TypeId, base: &ast::Type<'a>) -> Checked<ScopeId> {
        if let TypeKind::Named(path) = base.kind {
            match self.resolve_name(&path)? {
                Entity::Template(id) => {
                    if let DeclKind::Struct(decl) = self.templates[id].decl.kind {
                        let (_, bindings) =
                            self.bind_written(id, path.args().unwrap_or_default(), base.span)?;
                        return self.methods_scope(this, decl, bindings, Some(id));
                    }
                }
                Entity::Type(mixin) => {
                    if let Type::Struct(id) = self.types.get(mixin.ty)
                        && let (Some(decl), Some(parent)) =
                            (self.classes[id].decl, self.scopes.parent(self.classes[id].scope))
                    {
                        return self.methods_scope(this, decl, parent, None);
                    }
                }
                _ => {}
            }
        }
        self.error(&codes::INVALID_TYPE, base.span, "a mixin must be a struct")
    }
}

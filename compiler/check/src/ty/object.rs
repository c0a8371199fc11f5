//! Built-in object types, which the library declares as structs of methods and mixins.

use hlslc_ast::{self as ast, DeclKind, TypeKind};
use hlslc_hir::{Dimension, Object, ObjectKind, Shape, Type, TypeId};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::library::type_parameter_names;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::{TemplateArg, TemplateId};

/// Where the methods of an object type come from.
#[derive(Clone, Copy)]
pub struct ObjectClass<'a> {
    decl: &'a ast::Struct<'a>,
    /// Its surroundings, with its template's parameters bound.
    parent: ScopeId,
    pub template: Option<TemplateId>,
    /// Made when a method is first looked up.
    methods: Option<ScopeId>,
}

impl<'a> Checker<'a, '_> {
    /// The kind of object that a library struct stands for.
    pub fn object_kind(&self, decl: &ast::Struct, scope: ScopeId) -> Option<ObjectKind> {
        let is_marked = |attribute: &ast::Attribute| self.name(attribute.name.symbol) == "object";
        if !self.scopes[scope].is_library || !decl.attrs.iter().any(is_marked) {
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
        let mut object = Object { kind, element: TypeId::VOID, count: 0 };
        for argument in instance.map_or(&[][..], |(_, arguments)| arguments) {
            match *argument {
                TemplateArg::Type(element) => {
                    self.check_element(kind, element.ty, span)?;
                    object.element = element.ty;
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
        self.library.objects.entry(ty).or_insert(class);
        Ok(ty)
    }

    fn check_element(&mut self, kind: ObjectKind, element: TypeId, span: Span) -> Checked<()> {
        self.require_complete(element, span)?;
        self.require_sized(element, span, "be a resource's element")?;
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
        let Some(mut class) = self.library.objects.get(&ty).copied() else { return Ok(None) };
        if class.methods.is_none() {
            let mark = self.diagnostics.mark();
            let scope = self.methods_scope(ty, class.decl, class.parent, class.template);
            self.add_trail(mark, span, |_| String::new());
            class.methods = Some(scope?);
            self.library.objects.insert(ty, class);
        }
        Ok(class.methods)
    }

    fn methods_scope(
        &mut self,
        this: TypeId,
        decl: &'a ast::Struct<'a>,
        parent: ScopeId,
        template: Option<TemplateId>,
    ) -> Checked<ScopeId> {
        let namespace = self.scopes.chain(parent).find_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Library(namespace) => Some(namespace),
            _ => None,
        });
        let owner = self
            .qualified_name(namespace.unwrap_or_default(), decl.name.ok_or(Reported)?.name.symbol);
        let scope = self.scopes.add(parent, ScopeKind::Methods { owner, this });
        if let Some(template) = template {
            self.library
                .type_parameters
                .insert(scope, type_parameter_names(self.templates[template].params));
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
                            (self.classes[id].decl, self.scopes[self.classes[id].scope].parent)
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

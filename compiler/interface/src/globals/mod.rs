//! Declares the globals that a host or another invocation can see.

mod bindings;
mod image_format;
mod resources;
mod split;
mod usage;
mod validate;

use cranelift_entity::EntitySet;
use hlslc_hir::{
    AttributeKind, ExprKind, Global, GlobalId, GlobalKind, Number, ObjectKind, Scalar, Type,
    TypeId, Types,
};
use hlslc_ir::{
    Decoration, Module, Op, ResourceKind, Specialization, SpecializationId, SpecializationSource,
    Variable, VariableId,
};
use hlslc_source::Diagnostics;
use spirv::StorageClass;

use crate::{Fallible, Interface, codes, error, inline, reported};

/// What stands for a global in the IR.
#[derive(Clone, Debug, Default)]
pub(crate) enum GlobalValue {
    /// It is a static or a constant, or has an error.
    #[default]
    Nothing,
    /// The instruction that names a resource, or a struct or array whose members are bound one by
    /// one.
    Bound(Op),
    Specialization(SpecializationId),
    Variable(VariableId),
}

impl Interface<'_> {
    pub(crate) fn declare_globals(&mut self, module: &mut Module, diagnostics: &mut Diagnostics) {
        let mut refused = EntitySet::new();
        for (id, global) in self.program.globals.iter() {
            let mark = diagnostics.mark();
            self.validate(module, id, diagnostics);
            if !diagnostics.has_errors_since(mark) {
                let declared = reported(self.declare(module, global), diagnostics);
                self.globals[id] = declared.unwrap_or_default();
            }
            refused.extend(diagnostics.has_errors_since(mark).then_some(id));
        }
        self.declare_descriptors(module, &refused, diagnostics);
    }

    /// Declares a global unless it is a descriptor, whose binding depends on all the others.
    fn declare(&self, module: &mut Module, global: &Global) -> Fallible<GlobalValue> {
        inline::require(module, &global.annotations);
        match global.kind {
            GlobalKind::PushConstant => self.unbound(module, global, ResourceKind::PushConstant),
            GlobalKind::ShaderRecord => self.unbound(module, global, ResourceKind::ShaderRecord),
            GlobalKind::Specialization => self.specialization(module, global),
            GlobalKind::GroupShared | GlobalKind::Inline => self.variable(module, global),
            GlobalKind::Constant if let Some(first) = global.annotations.decorations().next() => {
                let message = format!("a constant cannot have `{}`", first.kind.name());
                error(&codes::GLOBAL_TYPE, first.span, message)
            }
            _ => Ok(GlobalValue::Nothing),
        }
    }

    fn unbound(
        &self,
        module: &mut Module,
        global: &Global,
        kind: ResourceKind,
    ) -> Fallible<GlobalValue> {
        let resource = self.resource(module, global, kind)?;
        Ok(GlobalValue::Bound(Op::Resource(module.resources.push(resource))))
    }

    fn specialization(&self, module: &mut Module, global: &Global) -> Fallible<GlobalValue> {
        let scalar = global.ty.as_scalar().or(module.types.value_type(global.ty).as_scalar());
        let Some(scalar @ (Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32)) = scalar else {
            let message = "a specialization constant must be a `bool`, `int`, `uint` or `float`";
            return error(&codes::SPECIALIZATION, global.span, message);
        };
        let id = global.annotations.get(AttributeKind::ConstantId).and_then(|id| id.uint(0));
        let specialization = Specialization {
            name: self.symbols.name(global.name).to_owned(),
            source: SpecializationSource::Host(id.unwrap_or_default()),
            default: self.default_value(global)?.convert(scalar),
            decorations: self.inline_decorations(module, &global.annotations)?,
        };
        Ok(GlobalValue::Specialization(module.specializations.push(specialization)))
    }

    fn default_value<'g>(&'g self, mut global: &'g Global) -> Fallible<Number> {
        loop {
            let Some(initializer) = global.initializer else {
                let message = "a specialization constant needs a default value";
                return error(&codes::SPECIALIZATION, global.span, message);
            };
            match self.program[initializer].kind {
                ExprKind::Number(number) => return Ok(number),
                ExprKind::Global(other) if !std::ptr::eq(&self.program[other], global) => {
                    global = &self.program[other];
                }
                _ => {
                    let message = "the default of a specialization constant must be a constant";
                    return error(&codes::SPECIALIZATION, self.program[initializer].span, message);
                }
            }
        }
    }

    fn variable(&self, module: &mut Module, global: &Global) -> Fallible<GlobalValue> {
        let mut decorations = self.inline_decorations(module, &global.annotations)?;
        let class = match inline_built_in(global) {
            Some((built_in, class)) => {
                if let Some(id) = module.find_built_in(built_in, class, global.ty) {
                    self.decorate(module, id, &global.annotations)?;
                    return Ok(GlobalValue::Variable(id));
                }
                let decoration = Decoration::new(spirv::Decoration::BuiltIn, &[built_in]);
                decorations.push(Decoration { inline_source: Some(global.span), ..decoration });
                class
            }
            None => storage_class(global)?,
        };
        let name = self.symbols.name(global.name).to_owned();
        let variable = Variable { name, ty: global.ty, span: global.span, class, decorations };
        let id = module.variables.push(variable);
        if global.annotations.has(AttributeKind::ExtStorageClass) {
            module.inline_classes.insert(id);
        }
        Ok(GlobalValue::Variable(id))
    }

    /// The variables of the globals that inline SPIR-V describes.
    pub(crate) fn inline_variables(&self) -> impl Iterator<Item = VariableId> {
        self.globals.iter().filter_map(|(id, declared): (GlobalId, _)| match *declared {
            GlobalValue::Variable(variable) if self.program[id].kind == GlobalKind::Inline => {
                Some(variable)
            }
            _ => None,
        })
    }
}

fn inline_built_in(global: &Global) -> Option<(u32, StorageClass)> {
    let number = |kind| global.annotations.get(kind)?.uint(0);
    let input = number(AttributeKind::ExtBuiltInInput).map(|id| (id, StorageClass::Input));
    input.or_else(|| Some((number(AttributeKind::ExtBuiltInOutput)?, StorageClass::Output)))
}

fn storage_class(global: &Global) -> Fallible<StorageClass> {
    let Some(attribute) = global.annotations.get(AttributeKind::ExtStorageClass) else {
        return Ok(StorageClass::Workgroup);
    };
    match attribute.uint(0).and_then(StorageClass::from_u32) {
        Some(class) => Ok(class),
        None => error(&codes::ATTRIBUTE_VALUE, attribute.span, "no storage class has this number"),
    }
}

/// Whether it is such a resource, or an array or a struct with one.
fn holds(types: &Types, ty: TypeId, test: fn(ObjectKind) -> bool) -> bool {
    types.contains_resource(ty)
        && types.contains(ty, &|ty| matches!(ty, Type::Object(object) if test(object.kind)))
}

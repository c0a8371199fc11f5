//! The six stages of a ray-tracing pipeline.
//!
//! The entry function works on its incoming payload directly, so what it wrote is kept wherever
//! `IgnoreHit` or `AcceptHitAndEndSearch` ends it.

use hlslc_hir::{Direction, Type, TypeId};
use hlslc_ir::{Decoration, Module, Variable, VariableId};
use hlslc_options::Stage;
use hlslc_source::Span;
use spirv::StorageClass::{self, *};

use super::plan::{Parameter, Passing, Plan};
use super::{Built, Entry};
use crate::port::{Bundle, Port};
use crate::{Fallible, codes, error};

pub(super) fn ray_stage(mut entry: Entry) -> Built {
    let (classes, wanted): (&[StorageClass], _) = match entry.stage {
        Stage::AnyHit | Stage::ClosestHit => {
            (&[IncomingRayPayloadKHR, HitAttributeKHR], "a payload and hit attributes")
        }
        Stage::Miss => (&[IncomingRayPayloadKHR], "just a payload"),
        Stage::Callable => (&[IncomingCallableDataKHR], "one parameter"),
        _ => (&[], "no parameters"),
    };
    let parameters = entry.parameters(entry.function);
    if entry.function.result != TypeId::VOID || parameters.len() != classes.len() {
        let message = format!("this {} shader must take {wanted}, and return nothing", entry.stage);
        entry.report(&codes::SIGNATURE, entry.function.span, message);
        return entry.wrap(|_, _| Ok(()));
    }
    let pass = |(parameter, &class)| entry.attempt(|entry| pass(entry, parameter, class));
    let arguments: Vec<_> = parameters.into_iter().zip(classes).filter_map(pass).collect();
    entry.lacks_argument = arguments.len() < classes.len();
    entry.wrap_call(Plan { arguments, result: None })
}

fn pass(entry: &mut Entry, parameter: Parameter, class: StorageClass) -> Fallible<Passing> {
    let (ty, is_attribute) = (parameter.item.ty, class == HitAttributeKHR);
    let (direction, word) =
        if is_attribute { (Direction::In, "in") } else { (Direction::InOut, "inout") };
    if parameter.direction != direction {
        return parameter.refuse(format!("{} must be an `{word}` parameter", noun(class)));
    }
    let variable = ray_variable(entry.module, class, ty, parameter.item.span)?;
    entry.interface.decorate(entry.module, variable, parameter.item.annotations)?;
    if !is_attribute {
        return Ok(Passing::Place(variable));
    }
    Ok(Passing::Value(entry.signature.add_bundle(Bundle {
        port: Port::Whole(variable),
        ty,
        vertices: None,
    })))
}

fn noun(class: StorageClass) -> &'static str {
    match class {
        HitAttributeKHR | HitObjectAttributeEXT => "hit attributes",
        CallableDataKHR | IncomingCallableDataKHR => "a callable shader's data",
        _ => "a ray's payload",
    }
}

/// The variable for data of this class and type, which all entry points share. Outgoing ones are
/// numbered by their locations.
pub(crate) fn ray_variable(
    module: &mut Module,
    class: StorageClass,
    ty: TypeId,
    span: Span,
) -> Fallible<VariableId> {
    let is_opaque = |ty| matches!(ty, Type::Object(_) | Type::Array(_, None));
    if module.types.as_struct(ty).is_none() || module.types.contains(ty, &is_opaque) {
        let message = format!("{} must be a struct of numbers and pointers", noun(class));
        return error(&codes::PAYLOAD, span, message);
    }
    let siblings = || module.variables.iter().filter(|(_, variable)| variable.class == class);
    if let Some((id, _)) = siblings().find(|(_, variable)| variable.ty == ty) {
        return Ok(id);
    }
    let mut variable = Variable::new(module.types.name(ty), ty, span, class);
    if matches!(class, RayPayloadKHR | CallableDataKHR) {
        let location = siblings().count() as u32;
        variable.decorations.push(Decoration::new(spirv::Decoration::Location, &[location]));
    }
    Ok(module.variables.push(variable))
}

//! Makes the variables of a signature, and the ports that lead to them.

use std::collections::BTreeMap;
use std::ops::Index;

use hlslc_hir::{Modifiers, Scalar, Shape, Type, TypeId, Types};
use hlslc_ir::{Decoration, Module, Operand, Variable, VariableId};
use hlslc_source::Diagnostics;
use spirv::{BuiltIn, ExecutionMode, StorageClass};

use super::classify::{Role, classify};
use super::locations::{self, Footprint, Place};
use super::system_values::Form;
use super::{Addition, Element, Handle, Point, Signature, duplicates, interpolation, is_flattened};
use crate::inline::push_new;
use crate::port::{Bundle, Port};
use crate::values::scalar_count;
use crate::{Fallible, Interface, reported};

/// A signature that has its variables.
#[derive(Default)]
pub(crate) struct Declaration {
    bundles: Vec<Bundle>,
    pub variables: Vec<VariableId>,
    /// Those that its system values imply.
    pub modes: Vec<ExecutionMode>,
    /// The pixel inputs that are `nointerpolation`, whose vertices can be read one by one.
    pub constant_inputs: Vec<VariableId>,
}

impl Index<Handle> for Declaration {
    type Output = Bundle;

    fn index(&self, handle: Handle) -> &Bundle {
        &self.bundles[handle.0]
    }
}

impl Signature<'_> {
    /// Gives nothing if the signature has an error.
    pub fn declare(
        &self,
        interface: &Interface,
        module: &mut Module,
        diagnostics: &mut Diagnostics,
    ) -> Option<Declaration> {
        let (elements, options, mark) = (&self.elements, interface.options, diagnostics.mark());
        let role = |element| reported(classify(&module.types, options, element), diagnostics);
        let mut roles: Vec<_> =
            elements.iter().map(role).map(|it| it.unwrap_or(Role::Refused)).collect();
        interpolation::check_barycentrics(elements, &mut roles, diagnostics);
        duplicates::check_semantics(elements, &mut roles, diagnostics);
        duplicates::check_built_ins(elements, &mut roles, diagnostics);
        let places = locations::assign(&module.types, options, elements, &roles, diagnostics);
        if options.pack_signature {
            interpolation::check_packing(&module.types, elements, &roles, &places, diagnostics);
        }

        let mut maker =
            Maker { interface, module, elements, roles: &roles, made: Declaration::default() };
        let port = |id| reported(maker.port(id, places[id]), diagnostics);
        let ports: Vec<_> = (0..elements.len()).filter_map(port).collect();
        if self.is_incomplete || diagnostics.has_errors_since(mark) {
            return None;
        }
        let mut declaration = maker.made;
        for addition in &self.additions {
            declaration.bundles.push(match *addition {
                Addition::Elements { ty, vertices, ref elements } => {
                    let port =
                        nest(&module.types, ty, &mut ports[elements.clone()].iter().cloned());
                    Bundle { port, ty, vertices }
                }
                Addition::Bundle(ref bundle) => bundle.clone(),
            });
        }
        Some(declaration)
    }
}

/// Undoes the flattening of a type.
fn nest(types: &Types, ty: TypeId, elements: &mut impl Iterator<Item = Port>) -> Port {
    match types.member_count(ty).filter(|_| is_flattened(types, ty)) {
        Some(count) => Port::Members(
            (0..count).map(|index| nest(types, types.member_type(ty, index), elements)).collect(),
        ),
        None => elements.next().expect("each element has a port"),
    }
}

/// The type with `uint` for `bool`, which cannot pass between stages.
pub(crate) fn without_bools(types: &Types, ty: TypeId) -> TypeId {
    match types.get(ty) {
        Type::Array(element, length) => types.array(without_bools(types, element), length),
        Type::Numeric(numeric) if numeric.scalar == Scalar::Bool => ty.with_component(Scalar::U32),
        _ => ty,
    }
}

struct Maker<'a> {
    interface: &'a Interface<'a>,
    module: &'a mut Module,
    elements: &'a [Element],
    roles: &'a [Role],
    made: Declaration,
}

impl Maker<'_> {
    fn port(&mut self, id: usize, place: Option<Place>) -> Fallible<Port> {
        let element = &self.elements[id];
        let port = match self.roles[id] {
            Role::Refused => Port::Zero,
            role @ Role::BuiltIn { built_in, form, .. } if role.is_distance() => {
                self.distance(element, built_in, form)?
            }
            Role::BuiltIn { built_in, form, modes } => {
                modes.iter().for_each(|&mode| push_new(&mut self.made.modes, mode));
                self.system_value(id, built_in, form)?
            }
            _ => self.ordinary(id, without_bools(&self.module.types, element.ty), place)?,
        };
        // Streams and meshes are written after `precise` has spread, which their fields start.
        let deferred = Point::GEOMETRY_OUT | Point::MESH_VERTEX_OUT | Point::MESH_PRIMITIVE_OUT;
        let is_precise = element.annotations.modifiers.contains(Modifiers::PRECISE);
        Ok(if is_precise && !element.point.is(deferred) {
            Port::Precise(Box::new(port))
        } else {
            port
        })
    }

    fn ordinary(&mut self, id: usize, ty: TypeId, place: Option<Place>) -> Fallible<Port> {
        let types = &self.module.types;
        let has_rows =
            !matches!(types.value_type(ty).shape(), Some(Shape::Scalar | Shape::Vector(_)));
        if let Some(place) = place.filter(|_| self.interface.options.pack_signature && has_rows) {
            // Only scalars and vectors can start at a component.
            let (count, row) = (types.member_count(ty).unwrap_or(1), types.member_type(ty, 0));
            let stride = Footprint::of(types, row).locations;
            let place = Place { component: place.component.or(Some(0)), ..place };
            let rows = (0..count).map(|index| {
                self.ordinary(
                    id,
                    row,
                    Some(Place { location: place.location + index * stride, ..place }),
                )
            });
            return Ok(Port::Members(rows.collect::<Fallible<_>>()?));
        }
        // A vector that spills into a second location cannot state a component (VUID 07703).
        let component = place
            .and_then(|place| place.component)
            .filter(|_| Footprint::of(types, ty).locations == 1);
        let element = &self.elements[id];
        let variable = self.variable(element, ty);
        let literals = [
            (spirv::Decoration::Location, place.map(|place| place.location)),
            (spirv::Decoration::Component, component),
            (spirv::Decoration::Index, place.and_then(|place| place.index)),
        ];
        let present =
            literals.into_iter().filter_map(|(kind, it)| Some(Decoration::new(kind, &[it?])));
        self.module.variables[variable].decorations.extend(present);
        self.decorate(id, variable)?;
        if element.is_constant && element.point == Point::PIXEL_IN {
            self.made.constant_inputs.push(variable);
        }
        Ok(Port::Whole(variable))
    }

    fn system_value(&mut self, id: usize, built_in: BuiltIn, form: Form) -> Fallible<Port> {
        let (element, options) = (&self.elements[id], self.interface.options);
        match built_in {
            BuiltIn::HelperInvocation if options.target_env.vulkan_version() < (1, 3) => {
                return Ok(Port::IsHelper);
            }
            // A primitive that was culled has no pixels.
            BuiltIn::CullPrimitiveEXT if element.point == Point::PIXEL_IN => return Ok(Port::Zero),
            _ => {}
        }
        let mut ty = form.ty(&self.module.types, scalar_count(&self.module.types, element.ty));
        if element.point == Point::MESH_PRIMITIVE_OUT && ty == TypeId::UINT {
            // Either sign is right, but SPIRV-Tools 2025.3 takes only this one.
            ty = TypeId::INT;
        }
        let variable = self.built_in(element, built_in, ty);
        self.decorate(id, variable)?;
        let mut relative =
            |base| Port::Relative { index: variable, base: self.built_in(element, base, ty) };
        let port = match built_in {
            BuiltIn::VertexIndex if options.nonzero_base_vertex => relative(BuiltIn::BaseVertex),
            BuiltIn::InstanceIndex if options.nonzero_base_instance => {
                relative(BuiltIn::BaseInstance)
            }
            BuiltIn::FragCoord if options.dx_position_w => Port::ReciprocalPosition(variable),
            BuiltIn::Position if options.invert_y && element.point.is(Point::RASTERIZED) => {
                Port::FlippedPosition(variable)
            }
            _ if matches!(form, Form::Lanes(..)) => Port::Whole(variable),
            _ => return Ok(Port::Scalars { variable, offset: 0 }),
        };
        // It may be declared as an array of one.
        let types = &self.module.types;
        let arrays = std::iter::successors(Some(element.ty), |&ty| types.member(ty, 0))
            .take_while(|&ty| matches!(types.get(ty), Type::Array(..)));
        Ok(arrays.fold(port, |port, _| Port::Members(vec![port])))
    }

    /// All clip or cull distances of one direction share an array, in the order of their indices.
    fn distance(&mut self, element: &Element, built_in: BuiltIn, form: Form) -> Fallible<Port> {
        let mut sizes = BTreeMap::new();
        for (other, role) in self.elements.iter().zip(self.roles) {
            if role.built_in() == Some(built_in) && other.point.class() == element.point.class() {
                let size: &mut u32 = sizes.entry(other.index).or_default();
                *size = scalar_count(&self.module.types, other.ty).max(*size);
            }
        }
        let length = self.earlier_length(element, built_in).max(sizes.values().sum());
        let ty = form.ty(&self.module.types, length);
        let count = self.module.variables.len();
        let variable = self.built_in(element, built_in, ty);
        if self.module.variables.len() > count {
            let semantic = if sizes.len() > 1 { element.name() } else { &element.semantic };
            self.reflect(variable, semantic);
        }
        self.interface.decorate(self.module, variable, &element.annotations)?;
        Ok(Port::Scalars {
            variable,
            offset: sizes.range(..element.index).map(|(_, size)| size).sum(),
        })
    }

    /// As in DXC, a library's later pixel shaders read arrays at least as long as the first one's.
    fn earlier_length(&self, element: &Element, built_in: BuiltIn) -> u32 {
        let is_input = |it: &&Variable| {
            it.class == StorageClass::Input && it.built_in() == Some(built_in as u32)
        };
        let types = &self.module.types;
        let first =
            self.module.variables.values().find(is_input).map(|variable| types.get(variable.ty));
        match first {
            Some(Type::Array(TypeId::FLOAT, Some(length))) if element.point == Point::PIXEL_IN => {
                length
            }
            _ => 0,
        }
    }

    /// An entry point may declare each built-in only once, inline SPIR-V included.
    fn built_in(&mut self, element: &Element, built_in: BuiltIn, ty: TypeId) -> VariableId {
        let decoration = Decoration::new(spirv::Decoration::BuiltIn, &[built_in as u32]);
        let is_it = |&id: &VariableId| {
            let variable = &self.module.variables[id];
            variable.class == element.point.class() && variable.decorations.contains(&decoration)
        };
        let mut known =
            self.made.variables.iter().copied().chain(self.interface.inline_variables());
        if let Some(variable) = known.find(is_it) {
            push_new(&mut self.made.variables, variable);
            return variable;
        }
        let variable = self.variable(element, ty);
        self.module.variables[variable].decorations.push(decoration);
        variable
    }

    fn variable(&mut self, element: &Element, ty: TypeId) -> VariableId {
        let class = element.point.class();
        let prefix = if class == StorageClass::Input { "in" } else { "out" };
        let name = format!("{prefix}.var.{}", element.semantic);
        let ty = element.vertices.map_or(ty, |count| self.module.types.array(ty, Some(count)));
        let id = self.module.variables.push(Variable::new(name, ty, element.semantic_span, class));
        self.made.variables.push(id);
        id
    }

    fn decorate(&mut self, id: usize, variable: VariableId) -> Fallible {
        let (element, role) = (&self.elements[id], self.roles[id]);
        let ty = self.module.variables[variable].ty;
        let mut flags = interpolation::modes(&self.module.types, element, role, ty)?;
        if element.point == Point::MESH_PRIMITIVE_OUT {
            flags.push(spirv::Decoration::PerPrimitiveEXT);
        } else if element.point.is(Point::PER_PATCH) && role.built_in() != Some(BuiltIn::TessCoord)
        {
            flags.push(spirv::Decoration::Patch);
        }
        for flag in flags {
            push_new(&mut self.module.variables[variable].decorations, Decoration::new(flag, &[]));
        }
        self.interface.decorate(self.module, variable, &element.annotations)?;
        self.reflect(variable, &element.semantic);
        Ok(())
    }

    fn reflect(&mut self, variable: VariableId, semantic: &str) {
        if self.interface.options.reflect_decorations {
            let operands = [Operand::Text(self.module.intern_string(semantic))].into();
            let decoration =
                Decoration { operands, ..Decoration::new(spirv::Decoration::UserSemantic, &[]) };
            push_new(&mut self.module.variables[variable].decorations, decoration);
        }
    }
}

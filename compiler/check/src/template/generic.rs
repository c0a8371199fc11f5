//! The deduction of intrinsics, which brings mixed arguments such as those of `lerp(v3, 0, h)` to
//! one type.

use hlslc_ast::{self as ast, Modifiers, TypeOrExpr};
use hlslc_hir::{AttributeKind, Numeric, Scalar, Shape};
use smallvec::SmallVec;

use super::deduce::{Deduction, size};
use super::{TemplateArg, TemplateId, pattern};
use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::conversion::common_shape;
use crate::overloads::{Operand, OperandKind};
use crate::scope::Entity;
use crate::ty::{Qualified, common_scalar};

/// What `[[hlslc::generic]]` allows a type parameter to be.
#[derive(Clone, Copy)]
pub struct Generic {
    /// A bit for each stored scalar.
    scalars: u16,
    takes_scalar: bool,
    takes_vector: bool,
    takes_matrix: bool,
}

impl Generic {
    fn parse(scalars: &str, shapes: Option<&str>) -> Generic {
        let allows = |scalar: Scalar, word: &str| match word {
            "any" => true,
            "numeric" => scalar != Scalar::Bool,
            "float" => scalar.is_float(),
            "int" => scalar.is_integer(),
            "signed" => scalar.is_signed_integer(),
            "unsigned" => scalar.is_unsigned_integer(),
            _ => word == STORED_NAMES[scalar as usize],
        };
        let stored = Scalar::ALL[..STORED_NAMES.len()].iter();
        let allowed = stored.filter(|&&scalar| scalars.split(' ').any(|word| allows(scalar, word)));
        let takes = |shape: &str| shapes.is_none_or(|shapes| shapes.contains(shape));
        Generic {
            scalars: allowed.map(|&scalar| 1 << scalar as u16).sum(),
            takes_scalar: takes("scalar"),
            takes_vector: takes("vector"),
            takes_matrix: takes("matrix"),
        }
    }

    pub(super) fn allows(self, scalar: Scalar) -> bool {
        self.scalars >> scalar.stored() as u16 & 1 != 0
    }

    /// Whether `scalar` is a literal's, and any type that it may become is allowed or can stand in.
    fn takes_literal(self, scalar: Scalar) -> bool {
        scalar.is_literal()
            && self.allows(Scalar::F32)
            && (scalar.is_float() || self.allows(Scalar::I32))
    }

    /// The allowed scalar nearest to `scalar`, and how far off it is.
    fn nearest(self, scalar: Scalar) -> Option<(Scalar, u32)> {
        use Scalar::*;
        // As in DXC, `reversebits` and its kin see 32 bits of a `min16int`.
        if scalar.native() != scalar && self.allows(I32) && !self.allows(F32) {
            return Some((I32, 1));
        }
        if self.allows(scalar) {
            return Some((scalar, 0));
        }
        let order: &[Scalar] = match scalar.stored() {
            // As in DXC, arithmetic such as `dot` takes `bool`s as floats.
            Bool if self.allows(F16) && self.allows(I32) => &[F32],
            F16 | F32 | F64 => &[F32, F64, F16, I32, U32, I64, U64, I16, U16, Bool],
            I64 => &[U64, I32, U32, F32, F64, F16, I16, U16, Bool],
            U64 => &[I64, U32, I32, F32, F64, F16, U16, I16, Bool],
            I16 => &[U16, I32, U32, I64, U64, F32, F64, F16, Bool],
            U16 => &[I16, U32, I32, U64, I64, F32, F64, F16, Bool],
            U8 => &[U32, I32, U64, I64, F32, F64, F16, U16, I16, Bool],
            U32 => &[I32, U64, I64, F32, F64, F16, U16, I16, Bool],
            _ => &[I32, U32, I64, U64, F32, F64, F16, I16, U16, Bool],
        };
        order
            .iter()
            .zip(1..)
            .map(|(&scalar, distance)| (scalar, distance))
            .find(|&(scalar, _)| self.allows(scalar))
    }

    fn shape(self, shape: Shape) -> Option<Shape> {
        match shape {
            Shape::Scalar if self.takes_scalar => Some(shape),
            Shape::Vector(_) | Shape::LongVector(_) if self.takes_vector => Some(shape),
            Shape::Matrix(..) if self.takes_matrix => Some(shape),
            Shape::Scalar if self.takes_vector => Some(Shape::Vector(1)),
            _ if shape.count() == 1 && self.takes_scalar => Some(Shape::Scalar),
            _ => None,
        }
    }
}

const STORED_NAMES: [&str; 12] =
    ["bool", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64", "i8", "u8"];

/// What the arguments say about one parameter of the template.
#[derive(Clone, Copy, Default)]
struct Evidence {
    scalar: Option<Scalar>,
    shape: Option<Shape>,
    /// What counts only if nothing else does: an `out` argument, or one that gives only its shape.
    weak: Option<Numeric>,
    /// The type of an argument that is passed by reference.
    exact: Option<Numeric>,
    /// A type that holds all the integer literals among the arguments.
    literal: Option<Scalar>,
    /// The least size, for a value parameter. Scalars fit any, and leave it at `u16::MAX`.
    size: Option<u16>,
}

impl Evidence {
    fn add_scalar(&mut self, scalar: Scalar, operand: &Operand) {
        self.scalar = Some(self.scalar.map_or(scalar, |earlier| common_scalar(earlier, scalar)));
        if let OperandKind::Literal(own) = operand.kind {
            let earlier = self.literal.unwrap_or(own);
            let is_signed = own.is_signed_integer() || earlier.is_signed_integer();
            self.literal = Some(Scalar::integer(own.bits().max(earlier.bits()), is_signed));
        }
    }

    fn add_shape(&mut self, shape: Shape) -> Option<()> {
        self.shape = Some(common_shape(self.shape.unwrap_or(shape), shape)?);
        Some(())
    }
}

type Evidences = SmallVec<[Evidence; 4]>;

impl<'a> Checker<'a, '_> {
    /// The `[[hlslc::generic]]` attributes of a library template, by parameter.
    pub(super) fn generics(
        &self,
        params: &[ast::TemplateParam],
        function: &ast::Function,
    ) -> Vec<Option<Generic>> {
        let mut generics = vec![None; params.len()];
        for attribute in function
            .attrs
            .iter()
            .filter(|attribute| self.attribute_kind(attribute) == Some(AttributeKind::Generic))
        {
            let text = |index: usize| match attribute.args.get(index)?.kind {
                ast::ExprKind::String(text) => Some(text),
                _ => None,
            };
            let index = params
                .iter()
                .position(|param| param.name.map(|name| self.name(name.symbol)) == text(0));
            if let (Some(index), Some(scalars)) = (index, text(1)) {
                generics[index] = Some(Generic::parse(scalars, text(2)));
            }
        }
        generics
    }

    /// Deduces the arguments of a library template, and says how far they are from what was passed.
    pub(super) fn deduce_intrinsic(
        &mut self,
        template: TemplateId,
        deduction: &mut Deduction<'a>,
        params: &'a [ast::Param<'a>],
        operands: &[Operand],
    ) -> Option<u32> {
        let mut evidences: Evidences =
            deduction.params.iter().map(|_| Evidence::default()).collect();
        for (param, operand) in params.iter().zip(operands) {
            if !self.gather(template, deduction, &mut evidences, param, operand)? {
                self.deduce_from_operand(deduction, param, operand);
            }
        }
        let mut distance = 0;
        for (index, evidence) in evidences.into_iter().enumerate().skip(deduction.explicit) {
            if let Some(least) = evidence.size {
                deduction.found[index] = Some(size(if least == u16::MAX { 1 } else { least }));
            } else if let Some(generic) = self.templates.generics(template)[index]
                && (evidence.scalar.is_some()
                    || evidence.weak.is_some()
                    || evidence.exact.is_some())
            {
                let stays_literal = evidence.scalar.is_some_and(|scalar| {
                    generic.takes_literal(scalar) && self.passes_through(template, index)
                });
                let (numeric, off) = deduced_numeric(generic, evidence, stays_literal)?;
                deduction.found[index] = Some(TemplateArg::Type(Qualified::plain(numeric.id())));
                distance += off;
            }
        }
        Some(distance)
    }

    /// Whether the result has the scalar of the type parameter `index`, which arguments only give.
    fn passes_through(&self, template: TemplateId, index: usize) -> bool {
        let (params, function) =
            (self.templates[template].params, self.templates.function_of(template));
        let is_it = |written: &TypeOrExpr| pattern::parameter_index(params, written) == Some(index);
        // `T` itself, or the first argument of `vector`, `matrix` or `Component`.
        let has_its_scalar = |ty: &'a ast::Type<'a>| {
            let written = TypeOrExpr::Type(ty);
            let first = pattern::path_of(&written).and_then(|path| path.args()?.first());
            is_it(&written) || first.is_some_and(is_it)
        };
        let is_derived = |ty: &'a ast::Type<'a>| {
            let head = pattern::path_of(&TypeOrExpr::Type(ty)).map(|path| path.is_qualified());
            ty.modifiers.contains(Modifiers::OUT) || head == Some(true)
        };
        has_its_scalar(function.result)
            && !function.params.iter().any(|it| has_its_scalar(it.ty) && is_derived(it.ty))
    }

    /// Notes what one argument says. False if ordinary deduction applies, and `None` if it cannot
    /// fit.
    fn gather(
        &mut self,
        template: TemplateId,
        deduction: &Deduction<'a>,
        evidences: &mut Evidences,
        param: &'a ast::Param<'a>,
        operand: &Operand,
    ) -> Option<bool> {
        let written = TypeOrExpr::Type(param.ty);
        let generic_at = |checker: &Self, written: &TypeOrExpr| {
            pattern::parameter_index(deduction.params, written)
                .filter(|&index| checker.templates.generics(template)[index].is_some())
        };
        let Some(path) = pattern::path_of(&written).filter(|_| param.dims.is_empty()) else {
            return Some(false);
        };
        let actual = self.arithmetic(operand.ty);
        if let Some(index) = generic_at(self, &written) {
            let (evidence, actual) = (&mut evidences[index], actual?);
            if !param.attrs.is_empty()
                && self.attribute_kind(&param.attrs[0]) == Some(AttributeKind::ExtReference)
            {
                evidence.exact = Some(actual);
            } else if param.ty.modifiers & (Modifiers::IN | Modifiers::OUT) == Modifiers::OUT {
                evidence.weak.get_or_insert(actual);
            } else {
                evidence.add_scalar(actual.scalar, operand);
                evidence.add_shape(actual.shape)?;
            }
            return Some(true);
        }
        let Some([element, rest @ ..]) = path.args() else { return Some(false) };
        let sizes: SmallVec<[u16; 2]> =
            match (self.pattern_head(deduction.scope, path), actual.map(|actual| actual.shape)) {
                (Some(Entity::Builtin(Builtin::Shaped)), _) => {
                    if let Some(index) = generic_at(self, rest.first()?) {
                        evidences[index].weak.get_or_insert(actual?);
                        evidences[index].add_shape(actual?.shape)?;
                    }
                    SmallVec::new()
                }
                (Some(Entity::Builtin(Builtin::Vector | Builtin::Matrix)), Some(Shape::Scalar)) => {
                    [u16::MAX; 2].into()
                }
                (Some(Entity::Builtin(Builtin::Vector)), Some(shape))
                    if let Some(count) = shape.vector_size() =>
                {
                    [count; 2].into()
                }
                (Some(Entity::Builtin(Builtin::Matrix)), Some(Shape::Matrix(rows, columns))) => {
                    [rows, columns].map(u16::from).into()
                }
                _ => return Some(false),
            };
        for (written, size) in rest.iter().zip(sizes) {
            if let Some(index) = pattern::parameter_index(deduction.params, written) {
                evidences[index].size =
                    Some(evidences[index].size.map_or(size, |earlier| earlier.min(size)));
            }
        }
        match generic_at(self, element) {
            Some(index) => evidences[index].add_scalar(actual?.scalar, operand),
            None => return Some(pattern::parameter_index(deduction.params, element).is_none()),
        }
        Some(true)
    }
}

fn deduced_numeric(
    generic: Generic,
    evidence: Evidence,
    stays_literal: bool,
) -> Option<(Numeric, u32)> {
    if let Some(exact) = evidence.exact {
        return generic
            .allows(exact.scalar)
            .then_some((Numeric::new(exact.scalar, generic.shape(exact.shape)?), 0));
    }
    let shape = evidence.shape.or(evidence.weak.map(|weak| weak.shape)).unwrap_or(Shape::Scalar);
    let scalar = match evidence.scalar.or(evidence.weak.map(|weak| weak.scalar))? {
        literal if stays_literal => return Some((Numeric::new(literal, generic.shape(shape)?), 0)),
        Scalar::LiteralFloat => Scalar::F32,
        // So `bytes.InterlockedMax(0, 42)` is unsigned, as in DXC.
        Scalar::LiteralInt => {
            let is_fitting = |&own: &Scalar| own != Scalar::U32 || generic.allows(own);
            evidence.literal.filter(is_fitting).unwrap_or(Scalar::I32)
        }
        scalar => scalar,
    };
    let (scalar, distance) = generic.nearest(scalar)?;
    Some((Numeric::new(scalar, generic.shape(shape)?), distance))
}

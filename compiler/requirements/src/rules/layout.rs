//! What buffers need for their layout, by Vulkan's "Offset and Stride Assignment", and for narrow numbers.
//!
//! Each struct is measured once with base alignments and once with extended ones, from the measures of
//! its members. A measure includes the [`Fit`]: the least permissive rules that its decorations satisfy.

use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Op, StorageClass};

use crate::module::{Id, Instruction, Module, Scalar};
use crate::needs::Needs;
use crate::registry::{self, Feature};

/// No vector may straddle a multiple of this, and extended alignments are rounded up to it.
const LINE: u64 = 16;
const POINTER_SIZE: u64 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    #[default]
    Standard,
    /// A vector is aligned only as its components are.
    Relaxed,
    /// Only scalar block layout allows it.
    Scalar,
}

#[derive(Clone, Copy, Default)]
struct Measure {
    size: u64,
    /// At least 1.
    alignment: u64,
    /// For a vector, the alignment of its components.
    component: Option<u64>,
    /// Whether the next member must keep clear of the padding up to a multiple of `alignment`.
    is_padded: bool,
    /// Bit N is set if a vector straddles when the whole lies N bytes into a line.
    straddles: u16,
    fit: Fit,
    has_8_bits: bool,
    has_16_bits: bool,
}

/// The measures of a module's structs under one kind of alignment.
struct Measures<'m> {
    module: &'m Module<'m>,
    /// The least alignment of an array, a matrix or a struct.
    least_alignment: u64,
    structs: FxHashMap<Id, Measure>,
}

pub fn apply(module: &Module, needs: &mut Needs) {
    let (base, extended) = (Measures::new(module, 1), Measures::new(module, LINE));
    let (mut fit, mut needs_base_in_uniforms) = (Fit::Standard, false);
    for (class, ty) in module.instructions.iter().filter_map(|it| laid_out(module, it)) {
        let measure = base.of(ty, None);
        add_storage_needs(class, &measure, needs);
        match class {
            StorageClass::Workgroup if measure.fit_at_start() == Fit::Scalar => {
                needs.feature(Feature::workgroupMemoryExplicitLayoutScalarBlockLayout);
            }
            StorageClass::Uniform => {
                needs_base_in_uniforms |= extended.of(ty, None).fit == Fit::Scalar;
                fit = fit.max(measure.fit_at_start());
            }
            StorageClass::Workgroup => {}
            _ => fit = fit.max(measure.fit_at_start()),
        }
    }
    if fit == Fit::Scalar {
        return needs.feature(Feature::scalarBlockLayout);
    }
    if fit == Fit::Relaxed {
        needs.extension(registry::RELAXED_BLOCK_LAYOUT);
    }
    if needs_base_in_uniforms {
        needs.feature(Feature::uniformBufferStandardLayout);
    }
}

/// The memory with an explicit layout that `instruction` describes. `Uniform` stands for a uniform buffer.
fn laid_out(module: &Module, instruction: &Instruction) -> Option<(StorageClass, Id)> {
    use StorageClass::*;
    let (class, ty) = match instruction.op {
        Op::TypePointer => module.pointer(instruction.id)?,
        Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => {
            (module.pointer(instruction.ty)?.0, instruction.operand(0)?)
        }
        _ => return None,
    };
    let (_, block) = module.unwrap_arrays(ty);
    match class {
        PhysicalStorageBuffer => Some((class, ty)),
        Uniform if module.is_decorated(block, Decoration::BufferBlock) => {
            Some((StorageBuffer, block))
        }
        Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR | Workgroup => {
            module.is_decorated(block, Decoration::Block).then_some((class, block))
        }
        _ => None,
    }
}

/// 06328 to 06333, 10756, 10757 and 11161. SPIR-V itself is content with `Int8`, `Int16` or `Float16`.
fn add_storage_needs(class: StorageClass, measure: &Measure, needs: &mut Needs) {
    use Capability::*;
    let [for_8_bits, for_16_bits] = match class {
        StorageClass::Uniform => {
            [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess]
        }
        StorageClass::PushConstant => [StoragePushConstant8, StoragePushConstant16],
        StorageClass::Workgroup => [
            WorkgroupMemoryExplicitLayout8BitAccessKHR,
            WorkgroupMemoryExplicitLayout16BitAccessKHR,
        ],
        _ => [StorageBuffer8BitAccess, StorageBuffer16BitAccess],
    };
    if measure.has_8_bits {
        needs.capability(for_8_bits);
    }
    if measure.has_16_bits {
        needs.capability(for_16_bits);
    }
}

/// How a member's decorations arrange the matrices in it.
#[derive(Clone, Copy)]
struct MatrixLayout {
    stride: u32,
    is_row_major: bool,
}

impl<'m> Measures<'m> {
    fn new(module: &'m Module, least_alignment: u64) -> Self {
        let mut measures = Measures { module, least_alignment, structs: FxHashMap::default() };
        // A type is declared after those that it contains.
        for definition in module.all(Op::TypeStruct) {
            let measure = measures.of_struct(definition);
            measures.structs.insert(definition.id, measure);
        }
        measures
    }

    fn of(&self, ty: Id, matrix: Option<MatrixLayout>) -> Measure {
        let module = self.module;
        let (arrays, element) = module.unwrap_arrays(ty);
        let element = module.definition(element).and_then(|it| self.of_element(it, matrix));
        let nothing = Measure { alignment: 1, ..Measure::default() };
        arrays.iter().rev().fold(element.unwrap_or(nothing), |element, array| {
            let stride = module.decoration(array.id, Decoration::ArrayStride).unwrap_or(0);
            let length = array.operand(1).and_then(|length| module.constant(length));
            self.of_array(element, stride.into(), length.map(u64::from))
        })
    }

    fn of_element(&self, ty: &Instruction, matrix: Option<MatrixLayout>) -> Option<Measure> {
        let module = self.module;
        match (ty.op, ty.operands) {
            (Op::TypeInt | Op::TypeFloat, _) => Some(Measure::scalar(module.scalar(ty.id)?)),
            (Op::TypeVector, &[_, count]) => Some(Measure::vector(module.scalar(ty.id)?, count)),
            (Op::TypeMatrix, &[column, columns]) => {
                let (scalar, rows) =
                    (module.scalar(column)?, module.definition(column)?.operand(1)?);
                let Some(MatrixLayout { stride, is_row_major }) = matrix else {
                    return Some(Measure::scalar(scalar));
                };
                let (count, length) = if is_row_major { (rows, columns) } else { (columns, rows) };
                Some(self.of_array(
                    Measure::vector(scalar, length),
                    stride.into(),
                    Some(count.into()),
                ))
            }
            (Op::TypeStruct, _) => self.structs.get(&ty.id).copied(),
            (Op::TypePointer | Op::TypeUntypedPointerKHR, _) => {
                Some(Measure { size: POINTER_SIZE, alignment: POINTER_SIZE, ..Measure::default() })
            }
            _ => None,
        }
    }

    fn of_array(&self, element: Measure, stride: u64, length: Option<u64>) -> Measure {
        let mut array = self.empty_aggregate();
        array.alignment = array.alignment.max(element.alignment);
        // Later elements only repeat the places of these in their lines.
        for index in 0..length.unwrap_or(LINE).min(LINE) {
            array.include(&element, index * stride);
        }
        if !stride.is_multiple_of(array.alignment) {
            array.fit = Fit::Scalar;
        }
        let last = length.unwrap_or(1).saturating_sub(1);
        Measure { size: (last * stride).saturating_add(element.size), ..array }
    }

    fn of_struct(&self, definition: &Instruction) -> Measure {
        let member = |(index, &ty): (usize, &Id)| {
            let decoration = |kind| self.module.member_decoration(definition.id, index, kind);
            let is_row_major = decoration(Decoration::RowMajor).is_some();
            let matrix = decoration(Decoration::MatrixStride)
                .map(|stride| MatrixLayout { stride, is_row_major });
            Some((u64::from(decoration(Decoration::Offset)?), self.of(ty, matrix)))
        };
        let mut members: Vec<_> =
            definition.operands.iter().enumerate().filter_map(member).collect();
        members.sort_by_key(|&(offset, _)| offset);

        let (mut whole, mut first_free) = (self.empty_aggregate(), 0);
        for (offset, member) in members {
            let fit = if offset < first_free { Fit::Scalar } else { member.fit_of_offset(offset) };
            whole.include(&member, offset);
            whole.fit = whole.fit.max(fit);
            whole.size = offset.saturating_add(member.size);
            let unit = if member.is_padded { member.alignment } else { 1 };
            first_free = whole.size.checked_next_multiple_of(unit).unwrap_or(u64::MAX);
        }
        whole
    }

    fn empty_aggregate(&self) -> Measure {
        Measure { alignment: self.least_alignment, is_padded: true, ..Measure::default() }
    }
}

impl Measure {
    fn scalar(scalar: Scalar) -> Measure {
        let (Scalar::Int(bits) | Scalar::Float(bits)) = scalar;
        let size = u64::from(bits / 8).max(1);
        let (has_8_bits, has_16_bits) = (bits == 8, bits == 16);
        Measure { size, alignment: size, has_8_bits, has_16_bits, ..Measure::default() }
    }

    fn vector(scalar: Scalar, count: u32) -> Measure {
        let component = Measure::scalar(scalar);
        let size = component.size * u64::from(count);
        let straddles = |&start: &u64| start > 0 && start + size > LINE;
        Measure {
            size,
            alignment: component.size * if count == 2 { 2 } else { 4 },
            component: Some(component.size),
            straddles: (0..LINE).filter(straddles).fold(0, |mask, start| mask | 1 << start),
            ..component
        }
    }

    fn include(&mut self, part: &Measure, offset: u64) {
        self.alignment = self.alignment.max(part.alignment);
        self.straddles |= part.straddles.rotate_right((offset % LINE) as u32);
        self.fit = self.fit.max(part.fit);
        self.has_8_bits |= part.has_8_bits;
        self.has_16_bits |= part.has_16_bits;
    }

    /// What it takes for a member with this measure to lie at `offset` in its struct.
    fn fit_of_offset(&self, offset: u64) -> Fit {
        match self.component {
            _ if offset.is_multiple_of(self.alignment) => Fit::Standard,
            Some(component) if offset.is_multiple_of(component) => Fit::Relaxed,
            _ => Fit::Scalar,
        }
    }

    /// The fit of a whole buffer or pointee, which begins a line.
    fn fit_at_start(&self) -> Fit {
        if self.straddles & 1 != 0 { Fit::Scalar } else { self.fit }
    }
}

//! From the final IR and the emitted words to a [`Reflection`].

mod agreements;
mod checks;
mod declared;
mod entry_points;
mod reached;
mod resources;
mod types;

pub use checks::{check_site, empty_checks};
use hlslc_hir::{Number, Scalar};
use hlslc_ir::{Decoration, Module, Operand};
use hlslc_options::Options;
use hlslc_source::Symbols;
pub use resources::descriptor_type;

pub(crate) use self::agreements::Agreements;
use self::declared::HostNumbers;
use self::reached::Reached;
use self::types::TypeTable;
pub(crate) use self::types::{numeric_type, pushed_bytes, scalar};
use crate::model::{Reflection, SpecializationConstant, Value};

/// Describes `module`, from which the emitter has made `words`.
pub fn reflect(module: &Module, words: &[u32], symbols: &Symbols, options: &Options) -> Reflection {
    let mut collector = Collector {
        module,
        options,
        declared: HostNumbers::read(words),
        reached: module.roots().map(|root| Reached::of(module, root)).collect(),
        types: TypeTable::new(module, symbols),
    };
    let mut reflection = Reflection {
        entry_points: collector.entry_points(),
        specialization_constants: collector.specialization_constants(),
        requirements: hlslc_requirements::derive(words, options.target_env.vulkan_version()),
        ..Reflection::default()
    };
    collector.add_resources(&mut reflection);
    reflection.heaps = collector.heaps();
    collector.add_addressed_types();
    collector.add_unused_buffer_types();
    reflection.structs = collector.types.finish();
    reflection
}

struct Collector<'a> {
    module: &'a Module,
    options: &'a Options,
    declared: HostNumbers,
    /// What each entry point uses, and then each exported function.
    reached: Vec<Reached>,
    types: TypeTable<'a>,
}

impl Collector<'_> {
    fn specialization_constants(&self) -> Vec<SpecializationConstant> {
        let mut constants: Vec<_> = (self.module.specializations.values())
            .filter_map(|constant| Some((constant, constant.id()?)))
            .filter(|(_, id)| self.declared.specialization_ids.contains(id))
            .map(|(constant, id)| SpecializationConstant {
                name: constant.name.clone(),
                id,
                scalar: types::scalar(constant.default.scalar()),
                default: value(constant.default),
            })
            .collect();
        constants.sort_by_key(|constant| constant.id);
        constants
    }
}

fn value(number: Number) -> Value {
    match (number.scalar(), number.as_integer()) {
        (Scalar::Bool, _) => Value::Bool(number.is_true()),
        (scalar, Some(integer)) if scalar.is_signed_integer() => Value::Int(integer as i64),
        (_, Some(integer)) => Value::Uint(integer as u64),
        (_, None) => Value::Float(number.to_f64()),
    }
}

/// The literal of the decoration `kind`, if it is among `decorations`.
fn decoration(decorations: &[Decoration], kind: spirv::Decoration) -> Option<u32> {
    match decorations.iter().find(|it| it.kind == kind as u32)?.operands.first()? {
        Operand::Literal(literal) => Some(*literal),
        _ => None,
    }
}

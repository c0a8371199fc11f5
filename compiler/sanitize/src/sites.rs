//! The table of sites, and the words in which a failure records its values.

use hlslc_checks::layout::{SiteId, VERSION};
use hlslc_hir::{Scalar, Shape, TypeId};
use hlslc_ir::{Builder, Op, Value};
use hlslc_reflect::model::{CheckKind, Checks};
use hlslc_source::{PrefixMap, SourceMap, Symbols};
use rustc_hash::FxHashSet;

use crate::build::Build;

pub struct Sites<'a> {
    sources: &'a SourceMap,
    prefix_map: &'a PrefixMap,
    pub symbols: &'a Symbols,
    table: Checks,
    /// Unrolling repeats a site, as does a load and a store of one place.
    known: FxHashSet<SiteId>,
}

impl<'a> Sites<'a> {
    pub fn new(
        sources: &'a SourceMap,
        prefix_map: &'a PrefixMap,
        symbols: &'a Symbols,
        address_ids: [u32; 2],
    ) -> Sites<'a> {
        let table = hlslc_reflect::empty_checks(VERSION, address_ids);
        Sites { sources, prefix_map, symbols, table, known: FxHashSet::default() }
    }

    /// The key and the tag of the site at the builder's origin, whose failures record `values`.
    pub fn add(
        &mut self,
        builder: &mut Builder,
        kind: CheckKind,
        format: &str,
        values: &[Scalar],
    ) -> [Value; 2] {
        let (origin, debug) = (builder.origin, &builder.module.debug);
        let calls = (builder.function.calls_around(origin))
            .map(|(scope, call)| (self.symbols.name(debug.function_around(scope)), call));
        let mut site =
            hlslc_reflect::check_site(self.sources, (kind, origin.span), calls, format, values);
        // The id is a hash, through which the paths enter the module.
        for place in site.calls.iter_mut().map(|call| &mut call.place).chain([&mut site.place]) {
            place.file = self.prefix_map.apply(&place.file).into_owned();
        }
        let id = SiteId::of(&format!("{site:?}"));
        site.id = id.0;
        self.table.sites.extend(self.known.insert(id).then_some(site));
        [id.key(), id.tag()].map(|word| builder.uint(word))
    }

    pub fn into_table(self) -> Checks {
        self.table
    }
}

/// Values as a record holds them.
#[derive(Default)]
pub struct Recorded {
    pub types: Vec<Scalar>,
    pub words: Vec<Value>,
}

impl Recorded {
    /// Each of `values` [can be recorded](can_record).
    pub fn new(builder: &mut Builder, values: &[Value]) -> Recorded {
        let mut recorded = Recorded::default();
        values.iter().for_each(|&value| recorded.add(builder, value));
        recorded
    }

    fn add(&mut self, builder: &mut Builder, value: Value) {
        let ty = builder.ty(value);
        if let Some(Shape::Vector(count)) = ty.shape() {
            for index in 0..count.into() {
                let component = builder.extract(value, index);
                self.add(builder, component);
            }
            return;
        }
        let scalar = ty.as_scalar().unwrap_or(Scalar::U64);
        if scalar.bits() == 64 {
            self.types.push(scalar);
            return self.words.extend(builder.halves(value));
        }
        let widened = match scalar {
            _ if scalar.is_float() => Scalar::F32,
            _ if scalar.is_signed_integer() => Scalar::I32,
            _ => Scalar::U32,
        };
        let value = builder.convert(value, widened);
        self.types.push(widened);
        self.words.push(builder.inst(Op::Bitcast, TypeId::UINT, &[value]));
    }
}

/// Whether it is a scalar, a vector of up to four components or a pointer.
pub fn can_record(builder: &Builder, value: Value) -> bool {
    let ty = builder.ty(value);
    matches!(ty.shape(), Some(Shape::Scalar | Shape::Vector(_)))
        || builder.module.types.as_pointer(ty).is_some()
}

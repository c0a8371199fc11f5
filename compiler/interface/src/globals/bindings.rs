//! Gives each descriptor its set and binding.
//!
//! The order is DXC's. The heaps' flags and `[[vk::binding]]` reserve first, then registers. All
//! other resources take the lowest free binding in the order of declaration, then the counters that
//! only their use brings about, and last the heaps.

use hlslc_hir::{AttributeKind, Dimension, Global, GlobalKind, ObjectKind, Types};
use hlslc_ir::{BindingPoint, HeapBindings};
use hlslc_options::{BindingOptions, Options, RegisterClass};
use hlslc_source::{Diagnostics, Span};
use rustc_hash::FxHashMap;

use super::usage::ImplicitBindings;
use crate::number_set::NumberSet;
use crate::{Fallible, codes, error, reported};

/// A global, or its counter, that needs `count` consecutive bindings.
pub(super) struct Request<'a> {
    pub global: &'a Global,
    pub is_counter: bool,
    pub count: u32,
}

pub(super) struct Binder<'a> {
    options: &'a Options,
    types: &'a Types,
    sets: FxHashMap<u32, NumberSet>,
}

impl<'a> Binder<'a> {
    pub fn new(options: &'a Options, types: &'a Types) -> Binder<'a> {
        let mut binder = Binder { options, types, sets: FxHashMap::default() };
        let heaps = &options.heaps;
        let flags = [heaps.resource_binding, heaps.sampler_binding, heaps.counter_binding];
        for flag in flags.into_iter().flatten() {
            binder.set(flag.set).take(flag.binding.into(), 1);
        }
        binder
    }

    /// The first binding of each request that has no error.
    pub fn bind(
        &mut self,
        requests: &[Request],
        diagnostics: &mut Diagnostics,
    ) -> Vec<Option<BindingPoint>> {
        if !self.flags().registers.is_empty() {
            return requests.iter().map(|it| reported(self.mapped(it), diagnostics)).collect();
        }
        let stated: Vec<_> = requests.iter().map(|request| self.reserve_stated(request)).collect();
        let place = |(request, stated): (&Request, Option<_>)| {
            let (set, first) = stated.unwrap_or_else(|| self.choose(request));
            match u32::try_from(first + u64::from(request.count) - 1) {
                Ok(_) => Ok(BindingPoint { set, binding: first as u32 }),
                Err(_) => {
                    error(&codes::BINDING_RANGE, request.global.span, "the binding passes 32 bits")
                }
            }
        };
        requests.iter().zip(stated).map(place).map(|it| reported(it, diagnostics)).collect()
    }

    pub fn bind_heaps(
        &mut self,
        implicit: &ImplicitBindings,
        diagnostics: &mut Diagnostics,
    ) -> HeapBindings {
        let heaps = &self.options.heaps;
        if heaps.is_native() {
            return HeapBindings { counters: heaps.counter_binding, ..HeapBindings::default() };
        }
        let resources = self.heap(implicit.resource_heap, heaps.resource_binding, "resource");
        let samplers = self.heap(implicit.sampler_heap, heaps.sampler_binding, "sampler");
        let [resources, samplers] =
            [resources, samplers].map(|it| reported(it, diagnostics).flatten());
        // Being last, the counters move nothing if they turn out to be unused.
        let counters = match heaps.counter_binding {
            None if self.flags().registers.is_empty() => resources.map(|_| self.next_for_heap()),
            flag => flag,
        };
        HeapBindings { resources, samplers, counters }
    }

    fn heap(
        &mut self,
        first_use: Option<Span>,
        flag: Option<BindingPoint>,
        name: &str,
    ) -> Fallible<Option<BindingPoint>> {
        match (flag, first_use) {
            (None, Some(_)) if self.flags().registers.is_empty() => Ok(Some(self.next_for_heap())),
            (None, Some(span)) => {
                let message =
                    format!("with `-fvk-bind-register`, this needs `-fvk-bind-{name}-heap`");
                error(&codes::UNBOUND_REGISTER, span, message)
            }
            _ => Ok(flag),
        }
    }

    fn next_for_heap(&mut self) -> BindingPoint {
        BindingPoint { set: 0, binding: self.set(0).take_first_free(0, 1) as u32 }
    }

    fn flags(&self) -> &'a BindingOptions {
        &self.options.bindings
    }

    fn set(&mut self, set: u32) -> &mut NumberSet {
        self.sets.entry(set).or_default()
    }

    fn set_of(&self, global: &Global) -> u32 {
        let stated = match global.annotations.get(AttributeKind::Binding) {
            Some(binding) => binding.uint(1),
            None => global.annotations.register.and_then(|register| register.space),
        };
        stated.unwrap_or(self.flags().default_space)
    }

    /// Reserves the set and binding that an attribute or a register states.
    fn reserve_stated(&mut self, request: &Request) -> Option<(u32, u64)> {
        let annotations = &request.global.annotations;
        let set = self.set_of(request.global);
        let first = if request.is_counter {
            annotations.get(AttributeKind::CounterBinding)?.uint(0)?.into()
        } else if let Some(binding) = annotations.get(AttributeKind::Binding) {
            binding.uint(0)?.into()
        } else {
            let (letter, number) = annotations.register?.slot?;
            let class = match RegisterClass::from_letter(letter) {
                // The sampler must land on its texture.
                Some(RegisterClass::S) if annotations.has(AttributeKind::CombinedImageSampler) => {
                    Some(RegisterClass::T)
                }
                class => class,
            };
            u64::from(number) + self.shift(class, set)
        };
        self.set(set).take(first, request.count.into());
        Some((set, first))
    }

    fn choose(&mut self, request: &Request) -> (u32, u64) {
        let is_shifted = self.flags().auto_shift && !request.is_counter;
        let class = self.implicit_class(request.global).filter(|_| is_shifted);
        if let (GlobalKind::LooseUniforms, Some(flag)) = (request.global.kind, self.flags().globals)
        {
            return (flag.set, u64::from(flag.binding) + self.shift(class, flag.set));
        }
        let set = self.set_of(request.global);
        let shift = self.shift(class, set);
        (set, self.set(set).take_first_free(shift, request.count.into()))
    }

    fn shift(&self, class: Option<RegisterClass>, set: u32) -> u64 {
        class.map_or(0, |class| self.flags().shift(class, set).into())
    }

    /// The registers whose shift `-fvk-auto-shift-bindings` applies. DXC leaves some kinds out.
    fn implicit_class(&self, global: &Global) -> Option<RegisterClass> {
        match self.types.as_object(self.types.innermost(global.ty))?.kind {
            ObjectKind::ConstantBuffer => Some(RegisterClass::B),
            ObjectKind::TextureBuffer => {
                (global.kind == GlobalKind::Block).then_some(RegisterClass::T)
            }
            ObjectKind::AccelerationStructure => None,
            ObjectKind::Texture(texture) if texture.dimension == Dimension::Subpass => None,
            kind if kind.is_sampler() => Some(RegisterClass::S),
            kind if kind.is_writable() => Some(RegisterClass::U),
            _ => Some(RegisterClass::T),
        }
    }

    /// The binding under `-fvk-bind-register`, which leaves nothing to the compiler.
    fn mapped(&self, request: &Request) -> Fallible<BindingPoint> {
        let global = request.global;
        let register = global.annotations.register.and_then(|register| {
            let (letter, number) = register.slot?;
            let space = register.space.unwrap_or(self.flags().default_space);
            Some(self.flags().register(RegisterClass::from_letter(letter)?, number, space))
        });
        let counter =
            global.annotations.get(AttributeKind::CounterBinding).and_then(|it| it.uint(0));
        let message = match (register, counter, self.flags().globals) {
            (Some(Some(buffer)), Some(binding), _) if request.is_counter => {
                return Ok(BindingPoint { set: buffer.set, binding });
            }
            (Some(Some(_)), None, _) if request.is_counter => {
                "with `-fvk-bind-register`, this buffer's counter needs `[[vk::counter_binding]]`"
            }
            (Some(Some(binding)), ..) => return Ok(binding),
            (Some(None), ..) => "no `-fvk-bind-register` names this resource's register",
            (None, _, Some(binding)) if global.kind == GlobalKind::LooseUniforms => {
                return Ok(binding);
            }
            (None, ..) if global.kind == GlobalKind::LooseUniforms => {
                "with `-fvk-bind-register`, `$Globals` needs `-fvk-bind-globals`"
            }
            (None, ..) => "with `-fvk-bind-register`, every resource needs a register",
        };
        error(&codes::UNBOUND_REGISTER, global.span, message)
    }
}

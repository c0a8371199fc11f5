//! Options that place resources and descriptor heaps in descriptor sets.

/// A place in a descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// The descriptor set.
    pub set: u32,
    /// The binding number within the set.
    pub binding: u32,
}

/// The letter of a `register(...)` that names a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegisterClass {
    /// Constant buffers.
    B,
    /// Read-only textures and buffers.
    T,
    /// Samplers.
    S,
    /// Writable textures and buffers.
    U,
}

#[doc(hidden)]
impl RegisterClass {
    /// The class that `letter` names, in either case.
    pub fn from_letter(letter: char) -> Option<RegisterClass> {
        use RegisterClass::*;
        [B, T, S, U].into_iter().find(|class| class.letter() == letter.to_ascii_lowercase())
    }

    /// The class's lower-case letter.
    pub(crate) fn letter(self) -> char {
        match self {
            RegisterClass::B => 'b',
            RegisterClass::T => 't',
            RegisterClass::S => 's',
            RegisterClass::U => 'u',
        }
    }
}

/// One `-fvk-{b,t,s,u}-shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BindingShift {
    /// The registers that move.
    pub class: RegisterClass,
    /// Their register space, or `None` for all spaces.
    pub space: Option<u32>,
    /// What is added to the register number.
    pub amount: u32,
}

/// One `-fvk-bind-register`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterBinding {
    /// The register's letter.
    pub class: RegisterClass,
    /// The register's number.
    pub number: u32,
    /// The register's space.
    pub space: u32,
    /// Where the resource in that register goes.
    pub target: Binding,
}

/// How registers become bindings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BindingOptions {
    /// `-fvk-{b,t,s,u}-shift`. Of two for the same registers, the later holds.
    pub shifts: Vec<BindingShift>,
    /// `-fvk-auto-shift-bindings`: resources without a register are shifted too.
    pub auto_shift: bool,
    /// `-fvk-bind-register`. If there is any, every resource needs a register that is listed.
    pub registers: Vec<RegisterBinding>,
    /// `-fvk-bind-globals`: the place of `$Globals`.
    pub globals: Option<Binding>,
    /// `-auto-binding-space`: the set of resources that name none.
    pub default_space: u32,
    /// `-fspv-flatten-resource-arrays`: each element of a resource array gets its own binding.
    pub flatten_arrays: bool,
    /// `-fspv-preserve-bindings`: unused resources stay in the module.
    pub preserve: bool,
}

#[doc(hidden)]
impl BindingOptions {
    /// What is added to the numbers of `class` registers in `space`.
    pub fn shift(&self, class: RegisterClass, space: u32) -> u32 {
        let applies = |shift: &&BindingShift| {
            shift.class == class && shift.space.is_none_or(|shifted| shifted == space)
        };
        self.shifts.iter().rfind(applies).map_or(0, |shift| shift.amount)
    }

    /// The place that `-fvk-bind-register` gives to a register.
    pub fn register(&self, class: RegisterClass, number: u32, space: u32) -> Option<Binding> {
        self.registers
            .iter()
            .rfind(|entry| (entry.class, entry.number, entry.space) == (class, number, space))
            .map(|entry| entry.target)
    }
}

/// How `ResourceDescriptorHeap` and `SamplerDescriptorHeap` reach the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeapForm {
    /// `-fspv-use-emulated-heap`: unsized descriptor arrays that share a binding.
    #[default]
    Emulated,
    /// `-fspv-use-descriptor-heap`: `SPV_EXT_descriptor_heap`.
    Native,
}

/// The form and place of the descriptor heaps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeapOptions {
    /// Emulated or native.
    pub form: HeapForm,
    /// `-fvk-bind-resource-heap`: the place of the emulated resource heap.
    pub resource_binding: Option<Binding>,
    /// `-fvk-bind-sampler-heap`: the place of the emulated sampler heap.
    pub sampler_binding: Option<Binding>,
    /// `-fvk-bind-counter-heap`: the place of the counters of heap buffers, in both forms.
    pub counter_binding: Option<Binding>,
    /// `-fvk-resource-heap-stride`: bytes per slot of the native resource heap, a power of two
    /// from 8 to 256. By default the driver's descriptor sizes decide.
    pub resource_stride: Option<u32>,
    /// `-fvk-sampler-heap-stride`: the same for the native sampler heap.
    pub sampler_stride: Option<u32>,
}

#[doc(hidden)]
impl HeapOptions {
    /// Whether the form is [`HeapForm::Native`].
    pub fn is_native(&self) -> bool {
        self.form == HeapForm::Native
    }
}

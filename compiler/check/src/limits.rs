//! The limits that keep hostile or mistaken input from taking unbounded time or memory.

/// How deeply instantiations may nest, as in DXC.
pub const TEMPLATE_DEPTH: u32 = 256;

/// How many instances of templates one file may make.
pub const TEMPLATE_INSTANCES: usize = 50_000;

/// How much code all instances and default arguments may have, in expressions.
pub const INSTANTIATED_CODE: usize = 1 << 22;

/// How many arguments one pack may hold.
pub const PACK_LENGTH: usize = 1024;

/// How many steps one constant expression may take. An operation is a step, and so is each scalar
/// that it makes.
pub const CONSTEXPR_STEPS: u64 = 1 << 22;

/// How many steps all constant expressions of a file may take, and again all calls that are folded
/// where no constant is needed.
pub const CONSTEXPR_STEPS_IN_ALL: u64 = 1 << 24;

/// How deeply the calls in a constant expression may nest, as in C++.
pub const CONSTEXPR_CALLS: u32 = 512;

/// How deeply the expressions and statements of all those calls may nest.
pub const CONSTEXPR_NESTING: u32 = 1 << 15;

/// How many elements one array may have, over all its dimensions.
pub const ARRAY_ELEMENTS: u64 = 1 << 26;

/// How many scalars a brace list or a flat conversion may fill.
pub const FLAT_SCALARS: u64 = 1 << 18;

/// How many scalars all brace lists, flat conversions and constants may visit.
pub const VISITED_SCALARS: u64 = 1 << 27;

/// What a scalar of a constant counts for among those, since it may be kept.
pub const CONSTANT_WEIGHT: u64 = 8;

/// How deeply arrays and structs may nest in a type. SPIR-V allows 255 levels, and a buffer adds
/// its own.
pub const TYPE_DEPTH: u32 = 250;

/// How many fields a struct may have, with those of each struct in it. An array counts as one
/// element. This bounds every walk over a type, the validator's included.
pub const NESTED_FIELDS: u32 = 1 << 16;

/// How many uses one file may make of default arguments that call functions. Each is checked anew.
pub const DEFAULT_USES: usize = 1 << 16;

/// How much of an instance's arguments its name keeps. Names can double with each level of nesting.
pub const INSTANCE_NAME_BYTES: usize = 200;

/// How many operands an inline SPIR-V type may have, with those of the inline types among them.
pub const SPIRV_OPERANDS: usize = 1024;

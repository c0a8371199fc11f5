//! Attributes. The checker holds each to its row of the table here and evaluates its arguments; the
//! stage that gives it meaning judges their values.

use bitflags::bitflags;
use hlslc_source::Span;

use crate::{ExprId, FunctionId, Intrinsic, Number};

#[derive(Clone, Debug)]
pub struct Attribute {
    pub kind: AttributeKind,
    pub arguments: Vec<AttributeValue>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AttributeValue {
    Number(Number),
    Text(String),
    Intrinsic(Intrinsic),
    /// The function that `patchconstantfunc` names.
    Function(FunctionId),
    /// An expression that is not constant before specialization.
    Expr(ExprId),
}

impl AttributeKind {
    /// Whether it is any form of `vk::ext_decorate`.
    pub fn is_decoration(self) -> bool {
        matches!(self, Self::ExtDecorate | Self::ExtDecorateId | Self::ExtDecorateString)
    }
}

impl Attribute {
    pub fn is_decoration(&self) -> bool {
        self.kind.is_decoration()
    }

    /// An integer argument, wrapped to 32 bits.
    pub fn uint(&self, index: usize) -> Option<u32> {
        self.number(index)?.as_integer().map(|value| value as u32)
    }

    pub fn number(&self, index: usize) -> Option<Number> {
        let AttributeValue::Number(number) = self.arguments.get(index)? else { return None };
        Some(*number)
    }

    pub fn text(&self, index: usize) -> Option<&str> {
        let AttributeValue::Text(text) = self.arguments.get(index)? else { return None };
        Some(text)
    }
}

bitflags! {
    /// What an attribute may stand on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Subjects: u8 {
        const FUNCTION = 1;
        const GLOBAL = 1 << 1;
        const LOCAL = 1 << 2;
        const PARAMETER = 1 << 3;
        const FIELD = 1 << 4;
        /// A struct or a type alias.
        const TYPE = 1 << 5;
        const STATEMENT = 1 << 6;
        const STAGE_IO = Self::FUNCTION.bits() | Self::PARAMETER.bits() | Self::FIELD.bits();
        const VARIABLE = Self::GLOBAL.bits() | Self::LOCAL.bits() | Self::PARAMETER.bits();
        const DECLARATION = Self::STAGE_IO.bits() | Self::VARIABLE.bits() | Self::TYPE.bits();
    }
}

macro_rules! attributes {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $signature:literal, $subjects:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum AttributeKind {
            $($(#[$doc])* $kind,)*
        }

        impl AttributeKind {
            pub const ALL: &[AttributeKind] = &[$(AttributeKind::$kind),*];

            /// The spelling, with its namespace. One without a namespace matches in any case.
            pub fn name(self) -> &'static str {
                match self {
                    $(AttributeKind::$kind => $name,)*
                }
            }

            /// A letter for each argument: `i` an integer constant, `n` any numeric constant, `s` a
            /// string, `k` the name of an [`Intrinsic`], `e` an expression, `f` an integer field,
            /// which becomes its index. Those after `?` are
            /// optional, and `*` repeats the last one.
            pub fn signature(self) -> &'static str {
                match self {
                    $(AttributeKind::$kind => $signature,)*
                }
            }

            pub fn subjects(self) -> Subjects {
                match self {
                    $(AttributeKind::$kind => Subjects::$subjects,)*
                }
            }
        }
    };
}

attributes! {
    AllowUavCondition = "allow_uav_condition", "?n*", STATEMENT;
    Branch = "branch", "?n*", STATEMENT;
    Call = "call", "?n*", STATEMENT;
    FastOpt = "fastopt", "?n*", STATEMENT;
    Flatten = "flatten", "?n*", STATEMENT;
    ForceCase = "forcecase", "?n*", STATEMENT;
    Loop = "loop", "?n*", STATEMENT;
    Unroll = "unroll", "?e*", STATEMENT;

    ClipPlanes = "clipplanes", "?e*", FUNCTION;
    Deprecated = "deprecated", "?s", DECLARATION;
    Domain = "domain", "s", FUNCTION;
    EarlyDepthStencil = "earlydepthstencil", "", FUNCTION;
    Experimental = "experimental", "ss", FUNCTION;
    GroupSharedLimit = "groupsharedlimit", "i", FUNCTION;
    Instance = "instance", "i", FUNCTION;
    MaxTessFactor = "maxtessfactor", "n", FUNCTION;
    MaxVertexCount = "maxvertexcount", "i", FUNCTION;
    MaybeUnused = "maybe_unused", "", DECLARATION;
    NoDiscard = "nodiscard", "?s", DECLARATION;
    NoInline = "noinline", "", FUNCTION;
    NumThreads = "numthreads", "eee", FUNCTION;
    OutputControlPoints = "outputcontrolpoints", "i", FUNCTION;
    OutputTopology = "outputtopology", "s", FUNCTION;
    Partitioning = "partitioning", "s", FUNCTION;
    /// The checker replaces the name by the function, on entry points.
    PatchConstantFunc = "patchconstantfunc", "s", FUNCTION;
    RayPayload = "raypayload", "", TYPE;
    RootSignature = "rootsignature", "s", FUNCTION;
    Shader = "shader", "s", FUNCTION;
    Test = "test", "", FUNCTION;
    WaveOpsIncludeHelperLanes = "waveopsincludehelperlanes", "", FUNCTION;
    WaveSensitive = "wavesensitive", "", FUNCTION;
    WaveSize = "wavesize", "i?ii", FUNCTION;

    AliasedPointer = "vk::aliased_pointer", "", VARIABLE;
    Binding = "vk::binding", "i?i", GLOBAL;
    BuiltIn = "vk::builtin", "s", STAGE_IO;
    CombinedImageSampler = "vk::combinedImageSampler", "", GLOBAL;
    ConstantId = "vk::constant_id", "i", GLOBAL;
    CountedBy = "vk::counted_by", "f", FIELD;
    CounterBinding = "vk::counter_binding", "i", GLOBAL;
    DepthUnchanged = "vk::depth_unchanged", "", FUNCTION;
    EarlyAndLateTests = "vk::early_and_late_tests", "", FUNCTION;
    ImageFormat = "vk::image_format", "s", GLOBAL;
    Index = "vk::index", "i", STAGE_IO;
    InputAttachmentIndex = "vk::input_attachment_index", "i", GLOBAL;
    Location = "vk::location", "i", STAGE_IO;
    Offset = "vk::offset", "i", FIELD;
    PostDepthCoverage = "vk::post_depth_coverage", "", FUNCTION;
    PushConstant = "vk::push_constant", "", GLOBAL;
    RestrictPointer = "vk::restrict_pointer", "", VARIABLE;
    ShaderRecordExt = "vk::shader_record_ext", "", GLOBAL;
    ShaderRecordNv = "vk::shader_record_nv", "", GLOBAL;
    StencilRefGreaterEqualBack = "vk::stencil_ref_greater_equal_back", "", FUNCTION;
    StencilRefGreaterEqualFront = "vk::stencil_ref_greater_equal_front", "", FUNCTION;
    StencilRefLessEqualBack = "vk::stencil_ref_less_equal_back", "", FUNCTION;
    StencilRefLessEqualFront = "vk::stencil_ref_less_equal_front", "", FUNCTION;
    StencilRefUnchangedBack = "vk::stencil_ref_unchanged_back", "", FUNCTION;
    StencilRefUnchangedFront = "vk::stencil_ref_unchanged_front", "", FUNCTION;

    ExtBuiltInInput = "vk::ext_builtin_input", "i", GLOBAL;
    ExtBuiltInOutput = "vk::ext_builtin_output", "i", GLOBAL;
    /// A declaration also takes this and `ExtExtension` from the alias that names its type.
    ExtCapability = "vk::ext_capability", "i", DECLARATION;
    ExtDecorate = "vk::ext_decorate", "i?i*", DECLARATION;
    ExtDecorateId = "vk::ext_decorate_id", "i?e*", DECLARATION;
    ExtDecorateString = "vk::ext_decorate_string", "i?s*", DECLARATION;
    ExtExecutionMode = "vk::spvexecutionmode", "i", FUNCTION;
    ExtExtension = "vk::ext_extension", "s", DECLARATION;
    ExtInstruction = "vk::ext_instruction", "i?s", FUNCTION;
    /// The argument of such a parameter is always an `ExprKind::Number`.
    ExtLiteral = "vk::ext_literal", "", PARAMETER;
    /// The argument of such a parameter is passed as a place, even a read-only one.
    ExtReference = "vk::ext_reference", "", PARAMETER;
    ExtStorageClass = "vk::ext_storage_class", "i", VARIABLE;
    ExtTypeDef = "vk::ext_type_def", "ii", FUNCTION;

    /// Makes a library struct the built-in object type of its name.
    Object = "hlslc::object", "", TYPE;
    /// Gives a library template's parameter the intrinsics' deduction: its name, the scalars that
    /// it may have, and the shapes.
    Generic = "hlslc::generic", "ss?s", FUNCTION;
    /// Lets a library function take more arguments, by value, after its parameters.
    Variadic = "hlslc::variadic", "", FUNCTION;
    /// An overload that DXC lacks, which therefore yields to the user's functions of its name.
    Fallback = "hlslc::fallback", "", FUNCTION;
    /// The minor number of the first shader model that has a library function.
    Since = "hlslc::since", "e", FUNCTION;
    /// A method that changes a built-in object which other methods take by value.
    Mutating = "hlslc::mutating", "", FUNCTION;
    /// Says how the compiler implements a library function.
    Intrinsic = "hlslc::intrinsic", "k?e*", FUNCTION;
}

//! The functions of the library that the compiler implements itself.

/// Declares an enum whose variants the library names with strings, and parses those.
#[macro_export]
macro_rules! named_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl std::str::FromStr for $name {
            type Err = ();

            fn from_str(text: &str) -> Result<Self, ()> {
                match text {
                    $(stringify!($variant) => Ok(Self::$variant),)*
                    _ => Err(()),
                }
            }
        }
    };
}

named_enum! {
    /// The first argument of `[[hlslc::intrinsic]]`. Further arguments are noted where there are
    /// any.
    pub enum Intrinsic {
        /// A `MathOp` of the IR, which is applied to each row of a matrix.
        Math,
        Min,
        Max,
        Clamp,
        Saturate,
        Abs,
        Sign,
        Mad,
        /// Only constant expressions use this. Any other call runs the function's body.
        Reciprocal,
        Modf,
        Frexp,
        /// A `DerivativeOp`.
        Derivative,

        IsNormal,
        Any,
        All,
        And,
        Or,
        Select,

        Multiply,
        Determinant,
        Transpose,

        Bitcast,
        CountBits,
        ReverseBits,
        FindHighBit,
        FindLowBit,
        JoinDouble,
        SplitDouble,
        PackHalf,
        UnpackHalf,
        DotBytes,

        LoadBytes,
        StoreBytes,
        LoadElement,
        BufferSize,
        IncrementCounter,
        DecrementCounter,
        Append,
        Consume,

        /// An `AtomicOp`, as for `AtomicBytes`.
        Atomic,
        AtomicBytes,
        /// The kinds of memory and the flags, unless the call passes them.
        Barrier,

        Sample,
        SampleBias,
        SampleLevel,
        SampleGrad,
        SampleCmp,
        SampleCmpBias,
        SampleCmpLevel,
        SampleCmpLevelZero,
        SampleCmpGrad,
        /// The component, unless it compares.
        Gather,
        LoadTexel,
        /// 0 for the clamped level, and 1 for the other.
        LevelOfDetail,
        TextureSize,

        /// A `WaveOp`, and any constant operands.
        Wave,
        /// A `FoldOp` for floats, signed and unsigned integers, as for the next two.
        WaveReduce,
        WavePrefix,
        WaveMultiPrefix,
        WaveAllEqual,
        WaveMatch,
        QuadAny,
        QuadAll,

        TraceInline,
        /// A `RayQueryOp`, and any constant operands.
        RayQuery,
        /// A `HitOp`, on hit objects as values.
        HitObject,
        ReorderByHint,
        IgnoreHit,
        AcceptHit,

        /// A `StageIntrinsic` of the interface.
        Stage,
        /// A `BuiltIn` of SPIR-V, as for `WaveBuiltIn`.
        BuiltIn,
        WaveBuiltIn,
        IsHelperLane,
        NonUniform,
        ReadClock,
        Printf,
        Assert,
        Allocate,
        Free,
        DebugBreak,
        MatrixLength,
        /// The reason, for the error.
        Unsupported,
    }
}

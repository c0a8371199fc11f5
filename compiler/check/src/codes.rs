//! The checker's diagnostics.

hlslc_source::codes! {
    error UNKNOWN_NAME = "E0301", "a name is not declared";
    error WRONG_KIND_OF_NAME = "E0302", "a name is not the type, value or scope that its place needs";
    error REDEFINITION = "E0303", "a name is declared twice";
    error UNKNOWN_MEMBER = "E0304", "a type or namespace has no such member";
    error MISPLACED_DECLARATION = "E0305", "a declaration stands where it is not allowed";
    error NEEDS_OBJECT = "E0306", "a member or a local is used where its owner is not at hand";
    error LANGUAGE_VERSION = "E0307", "a feature needs a later `-HV` or `-enable-16bit-types`";
    error NOT_SUPPORTED = "E0308", "a construct is not supported";

    error INVALID_TYPE = "E0320", "a type is not allowed here";
    error INCOMPLETE_TYPE = "E0321", "a type is used before its definition";
    error ARRAY_LENGTH = "E0322", "an array's length is missing or not positive";
    error INVALID_MODIFIER = "E0323", "a modifier does not apply here";
    error BIT_FIELD = "E0324", "a bit-field has a wrong type or width";
    error UNSIZED_COPY = "E0325", "a value of unknown size is copied, nested or stepped over";
    error INVALID_GLOBAL = "E0326", "a global's storage, type and attributes do not fit together";
    error MISSING_INITIALIZER = "E0327", "a variable needs an initializer";
    error ATTRIBUTE_ARGUMENTS = "E0328", "an attribute has the wrong arguments";
    error ATTRIBUTE_SUBJECT = "E0329", "an attribute does not apply to this declaration";
    error INVALID_FUNCTION = "E0330", "a function's signature is not allowed or matches no declaration";
    error LONG_VECTOR = "E0339", "a vector of more than four components is not allowed here";

    error TYPE_MISMATCH = "E0401", "a value does not convert to the type that is needed";
    error INVALID_OPERANDS = "E0402", "an operator does not apply to these types";
    error NOT_ASSIGNABLE = "E0403", "something is written that cannot be";
    error NOT_CONSTANT = "E0404", "an expression is not a constant";
    error INVALID_SWIZZLE = "E0405", "a swizzle names a component that is not there";
    error INVALID_INDEX = "E0406", "a subscript has a wrong type or is out of range";
    error ELEMENT_COUNT = "E0407", "an initializer has too few or too many elements";
    error NO_MATCHING_OVERLOAD = "E0408", "no function of this name takes these arguments";
    error AMBIGUOUS = "E0409", "several overloads, specializations or meanings of a name fit equally well";
    error NOT_SCALAR = "E0410", "a condition is not a scalar";
    error MISPLACED_JUMP = "E0411", "`break`, `continue` or a label has nothing around it";
    error DUPLICATE_CASE = "E0412", "a `switch` has a label twice";
    error RETURN_VALUE = "E0413", "a `return` has a value too many or too few";
    error STATIC_ASSERTION = "E0414", "a static assertion is false";
    error WRONG_HEAP = "E0415", "a descriptor heap is used for what it does not hold";
    error DEDUCED_RESULT = "E0416", "the `auto` result of a function cannot be deduced";

    error NO_ADDRESS = "E0450", "`&` is applied to something without a device address";
    error POINTER_ALIGNMENT = "E0451", "a pointer would promise more alignment than is known";
    error POINTER_CAST = "E0452", "a pointer cast is not allowed";
    error INVALID_REFERENCE = "E0453", "a reference is not a function's result, or cannot name what is returned";
    error VOID_POINTER = "E0454", "a pointer to `void` is followed or stepped";

    error TEMPLATE_ARGUMENTS = "E0501", "a template has the wrong arguments";
    error PACK = "E0502", "a pack is not expanded, or an expansion has no packs of one length";
    error ENTRY_POINT = "E0520", "the entry point is missing or ambiguous";
    error UNDEFINED_FUNCTION = "E0521", "a function is called but has no body";
    error RECURSION = "E0522", "a function calls itself";
    error TEMPLATE_LIMIT = "E0540", "templates or default arguments nest too deeply or have too many instances";
    error SIZE_LIMIT = "E0541", "a type is too large or nests too deeply";
    error CONSTEXPR_LIMIT = "E0542", "a constant expression takes too many steps or nests too deeply";

    warning("conversion", on) TRUNCATION = "W0301", "a vector or matrix is implicitly truncated";
    warning("unknown-attributes", on) UNKNOWN_ATTRIBUTE = "W0302", "an attribute is ignored";
    warning("vk-ignored-features", on, SPARED) IGNORED_INITIALIZER = "W0303", "an initializer has no effect";
    warning("return-type", on) MISSING_RETURN = "W0304", "a function with a result may end without returning one";
    warning("shadow-intrinsic", off, SPARED) INTRINSIC_WINS = "W0306", "an intrinsic is called in place of a function of its name";

    warning("conversion", on) NARROWING = "W0310", "a value is implicitly converted to a type with fewer bits";
    warning("conversion", on) PROMOTED_TYPE = "W0311", "a minimum-precision type stands for another type";
    warning("conversion", on) COHERENCE = "W0312", "a copy of a resource gains or loses `globallycoherent` or `reordercoherent`";
    warning("literal-conversion", on) LITERAL_CONVERSION = "W0313", "a floating-point literal changes as it becomes an integer";
    warning("constant-conversion", on) CONSTANT_CONVERSION = "W0314", "an integer constant does not fit the type that it is converted to";
    warning("bitfield-constant-conversion", on) BIT_FIELD_CONSTANT = "W0315", "a constant does not fit the bit-field that it is assigned to";
    warning("const-expr-overflow", on) CONSTANT_OVERFLOW = "W0316", "a floating-point constant is out of an integer type's range";
    warning("ambig-lit-shift", on) LITERAL_SHIFT = "W0317", "a literal without a suffix is shifted by a typed value";

    warning("parentheses", on) PRECEDENCE = "W0320", "operators group otherwise than it seems";
    warning("parentheses", on) ASSIGNED_CONDITION = "W0321", "a condition is an assignment";
    warning("parentheses-equality", on, NOT_IN_MACROS) PARENTHESIZED_EQUALITY = "W0322", "a comparison has the second pair of parentheses that marks an assignment";
    warning("logical-op-parentheses", on, NOT_IN_MACROS) AND_IN_OR = "W0323", "`&&` stands in `||` without parentheses";
    warning("bitwise-op-parentheses", on, NOT_IN_MACROS) BIT_AND_IN_OR = "W0324", "`&` stands in `|` without parentheses";
    warning("shift-op-parentheses", on) SUM_IN_SHIFT = "W0325", "`+` or `-` stands in a shift without parentheses";
    warning("comma-in-init", on) COMMA_IN_INITIALIZER = "W0326", "a comma expression stands where a constructor was probably meant";
    warning("unsequenced", on) UNSEQUENCED = "W0327", "an expression changes a variable and uses it elsewhere, in no defined order";
    warning("unused-value", on) UNUSED_VALUE = "W0328", "a statement computes a value and drops it";
    warning("unused-comparison", on) UNUSED_COMPARISON = "W0329", "a statement compares and drops the result";
    warning("unused-result", on) UNUSED_RESULT = "W0330", "the result of a `[[nodiscard]]` call is dropped";
    warning("switch", on) SWITCH = "W0331", "the labels of a `switch` do not match its selector's values";
    warning("switch-bool", on) SWITCH_ON_BOOL = "W0332", "a `switch` selects on a `bool`";
    warning("array-bounds", on) ARRAY_BOUNDS = "W0333", "a constant index is out of range, in HLSL 2016";

    warning("uninitialized", on) SELF_INITIALIZATION = "W0340", "a variable is read in its own initializer";
    warning("parameter-usage", on) UNSET_PARAMETER = "W0341", "an `out` parameter is read or returned before it is set";
    warning("parameter-usage", on) SHARED_AS_INOUT = "W0342", "a `groupshared` variable is passed to an `inout` parameter, in HLSL 202x";
    warning("uninitialized", off) UNSET_VARIABLE = "W0343", "a local is read before it is set";
    warning("sometimes-uninitialized", off) SOMETIMES_UNSET = "W0344", "a local is read before it is set whenever a branch goes one way";
    warning("unused-variable", off) UNUSED_VARIABLE = "W0345", "a local is never used";
    warning("unused-variable", off, MAIN_FILE) UNUSED_STATIC = "W0346", "a static global is never used";
    warning("unused-const-variable", off, MAIN_FILE) UNUSED_CONSTANT = "W0347", "a `static const` global is never used";
    warning("unused-parameter", off) UNUSED_PARAMETER = "W0348", "a parameter is never used";
    warning("unused-function", off) UNUSED_FUNCTION = "W0349", "a `static` function is never called";
    warning("shadow", off) SHADOW = "W0350", "a local or a parameter hides another variable";
    warning("for-redefinition", on) FOR_REDEFINITION = "W0351", "a variable that outlives its `for` is declared twice";
    warning("ignored-qualifiers", off) CONST_RESULT = "W0352", "`const` on a scalar result has no effect";
    warning("deprecated-declarations", on) DEPRECATED = "W0353", "something deprecated is used";

    warning("attribute-statement", on) ATTRIBUTE_STATEMENT = "W0360", "an attribute for a loop or a branch stands on something else";
    warning("attribute-type", on) ATTRIBUTE_TYPE = "W0361", "the count of `[unroll]` is no unsigned integer constant";
    warning("misplaced-attributes", on) MISPLACED_ATTRIBUTE = "W0362", "a library's function has an entry point's attribute, but no `[shader]`";
    warning("ignored-attributes", on) IMPLIED_COHERENCE = "W0363", "`reordercoherent` stands beside `globallycoherent`, which implies it";
    warning("specifier-override", on) INTERPOLATION_OVERRIDE = "W0364", "one interpolation modifier overrides another";
    warning("packoffset-override", on) PACK_OFFSET_OVERRIDE = "W0365", "a variable has two different `packoffset`s";
    warning("packoffset-mix", on) PACK_OFFSET_MIX = "W0366", "only some members of a buffer have a `packoffset`";
    warning("semantic-identifier-collision", on) SEMANTIC_COLLISION = "W0367", "a word after `:` is a semantic, though a constant has its name";
    warning("vk-ignored-features", on, SPARED) IGNORED_HINT = "W0368", "`[allow_uav_condition]` has no effect";
    warning("vk-emulated-features", on, SPARED) EMULATED = "W0369", "an intrinsic is emulated with many instructions";
    warning("c++11-extensions", on) CXX11 = "W0370", "`auto` or an inline namespace is used, which HLSL 2021 lacks";
    warning("c++14-extensions", on) CXX14 = "W0371", "a variable template is declared before HLSL 202x";
    warning("hlsl-groupshared-202x", on) EARLY_SHARED_PARAMETER = "W0372", "a parameter is `groupshared` before HLSL 202x";
    warning("hlsl-2021-extensions", on) EARLY_USING = "W0373", "`using` is used before HLSL 2021";
    warning("vk-ignored-features", on, SPARED) STATIC_IN_BUFFER = "W0374", "a `static` with an initializer stands in a `cbuffer`";
    warning("ignored-attributes", on) LEGACY_FACE = "W0375", "`VFACE` is not `SV_IsFrontFace`";
    warning("ignored-attributes", on) COHERENT_FIELD = "W0376", "a resource in a struct is `globallycoherent`, which DXC ignores";

    warning("byte-buffer-padding", on, SPARED) BYTE_PADDING = "W0380", "a byte buffer's `Load<T>` or `Store<T>` has other offsets than `sizeof` counts";
    warning("byte-buffer-matrix-order", on, SPARED) BYTE_MATRIX_ORDER = "W0381", "a byte buffer's `Load<T>` or `Store<T>` ignores a matrix's order";
    warning("template-matrix-order", on, SPARED) TEMPLATE_MATRIX_ORDER = "W0382", "a template's argument keeps a matrix order that DXC drops";
    warning("write-to-copy", on, SPARED) WRITE_TO_COPY = "W0383", "a method changes a copy of read-only memory";
    warning("format", on, SPARED) FORMAT = "W0384", "the format of a `printf` does not fit its arguments";
    warning("lost-coherence", on, SPARED) LOST_COHERENCE = "W0385", "a method takes an address in a `globallycoherent` pointee, and does not return it as coherent";
    warning("hlsl-2026-rules", on, SPARED) RULE_OF_2026 = "W0390", "a method call or an operator breaks a rule that is proposed for HLSL 2026";
}

/// The warnings that the checker looks for only if it is told to.
pub static OPTIONAL: &[&hlslc_source::Code] = &[
    &UNSET_VARIABLE,
    &SOMETIMES_UNSET,
    &UNUSED_VARIABLE,
    &UNUSED_CONSTANT,
    &UNUSED_PARAMETER,
    &UNUSED_FUNCTION,
    &SHADOW,
    &hlslc_parser::codes::EXTENSION,
];

/// The warnings that only the whole of a unit can bear out.
pub static UNUSED_GLOBALS: &[&hlslc_source::Code] =
    &[&UNUSED_CONSTANT, &UNUSED_STATIC, &UNUSED_FUNCTION];

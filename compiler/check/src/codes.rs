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

    error NO_ADDRESS = "E0450", "`&` is applied to something without a device address";
    error POINTER_ALIGNMENT = "E0451", "a pointer would promise more alignment than is known";
    error POINTER_CAST = "E0452", "a pointer cast is not allowed";

    error TEMPLATE_ARGUMENTS = "E0501", "a template has the wrong arguments";
    error ENTRY_POINT = "E0520", "the entry point is missing or ambiguous";
    error UNDEFINED_FUNCTION = "E0521", "a function is called but has no body";
    error RECURSION = "E0522", "a function calls itself";
    error TEMPLATE_LIMIT = "E0540", "templates or default arguments nest too deeply or have too many instances";
    error SIZE_LIMIT = "E0541", "a type is too large or nests too deeply";

    warning("conversion", on) TRUNCATION = "W0301", "a vector or matrix is implicitly truncated";
    warning("unknown-attributes", on) UNKNOWN_ATTRIBUTE = "W0302", "an attribute is ignored";
    warning("vk-ignored-features", on) IGNORED_INITIALIZER = "W0303", "an initializer has no effect";
    warning("return-type", on) MISSING_RETURN = "W0304", "a function with a result may end without returning one";
    warning("dxc-compat", off) EXTENSION = "W0305", "DXC does not accept this";
    warning("shadow-intrinsic", off) INTRINSIC_WINS = "W0306", "an intrinsic is called in place of a function of its name";
}

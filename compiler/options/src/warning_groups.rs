//! The names after `-W` that stand for several warnings. All but the last two are DXC's.

/// Each group with its members, which may be groups. A group may also be the name of a warning.
#[rustfmt::skip]
pub static WARNING_GROUPS: &[(&str, &[&str])] = &[
    ("all", &["most", "parentheses", "switch", "switch-bool"]),
    ("most", &["format", "return-type", "uninitialized", "unknown-pragmas", "unused"]),
    ("extra", &["ignored-qualifiers", "unused-parameter"]),
    ("conversion", &["constant-conversion", "literal-conversion"]),
    ("constant-conversion", &["bitfield-constant-conversion"]),
    ("deprecated", &["deprecated-declarations"]),
    ("hlsl-202x-extensions", &["hlsl-groupshared-202x"]),
    ("parentheses", &[
        "bitwise-op-parentheses", "dangling-else", "logical-op-parentheses",
        "parentheses-equality", "shift-op-parentheses",
    ]),
    ("pragmas", &["unknown-pragmas"]),
    ("uninitialized", &["sometimes-uninitialized"]),
    ("unused", &["unused-function", "unused-value", "unused-variable"]),
    ("unused-value", &["unused-comparison", "unused-result"]),
    ("unused-variable", &["unused-const-variable"]),
    ("corruption", &[
        "byte-buffer-matrix-order", "byte-buffer-padding", "format", "lost-coherence",
        "template-matrix-order", "write-to-copy",
    ]),
    ("gpu", &[
        "binding-clash", "divergent-barrier", "divergent-derivative", "failing-access",
        "gpu-analysis-limit", "non-uniform-index", "unset-value",
    ]),
];

/// Whether `name` is `warning`, or a group that holds it.
pub fn covers_warning(name: &str, warning: &str) -> bool {
    let holds = |&(group, members): &(&str, &[&str])| {
        group == name && members.iter().any(|member| covers_warning(member, warning))
    };
    name == warning || WARNING_GROUPS.iter().any(holds)
}

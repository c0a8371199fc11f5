//! The diagnostics of layout.

hlslc_source::codes! {
    error OVERLAP = "E0601", "an explicit offset makes two members overlap";
    error MISALIGNED = "E0602", "an explicit offset breaks the member's alignment";
    error TOO_LARGE = "E0603", "a type in a buffer is larger than 2 GiB";
    error UNDER_ALIGNED = "E0604", "an access through a pointer is not aligned to its scalars";
    error NESTED_STRADDLE = "E0605", "a vector in a nested struct straddles a multiple of 16 bytes";
}

//! The errors of `-fsanitize`.

hlslc_source::codes! {
    error UNREPORTABLE = "E0781", "an `assert` has a format or values that a report cannot hold";
    error ID_CLASH = "E0782", "a specialization constant has an id that `-fsanitize` takes";
    error TOO_LARGE = "E0783", "a shader is too large for `-fsanitize=uninit`";
}

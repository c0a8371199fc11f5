// The control points of a patch, which are indexed like an array.

/// The `Count` control points that enter a hull or geometry shader, indexed like an array.
template <typename T, int Count> struct [[hlslc::object]] InputPatch {};
/// The `Count` control points that a hull shader has made, indexed like an array.
template <typename T, int Count> struct [[hlslc::object]] OutputPatch {};

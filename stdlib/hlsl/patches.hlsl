// The control points of a patch, which are indexed like an array.

template <typename T, int Count> struct [[hlslc::object]] InputPatch {};
template <typename T, int Count> struct [[hlslc::object]] OutputPatch {};

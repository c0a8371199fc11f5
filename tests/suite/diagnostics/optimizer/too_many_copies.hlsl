// Each level passes on four pairs of members, so the last is given 65,536 different pairs of places.
template <uint N> struct Tree { Tree<N - 1> left, right; };
template <> struct Tree<0> { uint leaf; };
groupshared Tree<8> first, second;

template <uint N> [noinline] void visit(inout Tree<N> a, inout Tree<N> b) {
    visit<N - 1>(a.left, b.left);
    visit<N - 1>(a.left, b.right);
    visit<N - 1>(a.right, b.left);
    visit<N - 1>(a.right, b.right);
}
template <> void visit<0>(inout Tree<0> a, inout Tree<0> b) { a.leaf = b.leaf; }

[numthreads(1, 1, 1)]
void main() { visit<8>(first, second); }

// Each level passes on two members of its argument, so the last is given 65,536 different places.
template <uint N> struct Tree { Tree<N - 1> left, right; };
template <> struct Tree<0> { uint leaf; };
groupshared Tree<16> root;

template <uint N> [noinline] void visit(inout Tree<N> tree) {
    visit<N - 1>(tree.left);
    visit<N - 1>(tree.right);
}
template <> void visit<0>(inout Tree<0> tree) { tree.leaf = 1; }

[numthreads(1, 1, 1)]
void main() { visit<16>(root); }

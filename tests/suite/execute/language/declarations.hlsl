// RUN: -Wno-effects-syntax -Wno-vk-ignored-features
// EXPECT Out: 3 4  2  5 6  8  12  4 8
#include "results.hlsli"

texture Dropped;
BlendState Opaque { BlendEnable[0] = FALSE; };

enum class Access : uint { Read = 1, Write = Read << 1, Both = Read | Write, Next };

template <typename T> T same(T x);
template <typename T> T same(T x);
template <typename T> T same(T x) { return x; }
template <typename T> T next(T x) { return x + 1; }
template <typename T> T next(T x);

template <typename T> T declval();
int2 split(inout float x);

[[nodiscard]] uint kept(uint x) { return x; }
groupshared float SizedByItsList[] = {1, 2, 3};

// A struct in a template is defined only when it is needed.
template <typename T> struct Owner {
  struct Unused { typename T::Missing missing; };
  struct Cursor { Owner owner; T position; };
  T value;
};

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  put((uint)Access::Both);
  put((uint)Access::Next);
  switch (id + 2.75) {
    case 2: put(2); break;
    default: put(0); break;
  }
  put(same(5));
  put(next(5));
  put(sizeof(split(declval<float>())));
  put(kept(sizeof(SizedByItsList)));
  put(sizeof(Owner<int>));
  put(sizeof(Owner<int>::Cursor));
}

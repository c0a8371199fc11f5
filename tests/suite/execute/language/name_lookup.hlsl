// EXPECT Out: 3 1 2  5 6 12 7  8 9  10 11  13 14 15
#include "results.hlsli"

// Vectors, matrices and global structs bring in the global functions, which a namespace's do not hide.
struct Point { int x; };
int size(float3 v) { return 3; }
int size(Point p) { return 2; }
namespace shapes {
int size(float x) { return 1; }
void putSizes() {
  Point p = {0};
  put(size(float3(0, 0, 0)));
  put(size(0.0f));
  put(size(p));
}
}

// A template keeps the meaning that its names had where it was defined.
static const int Scale = 5;
namespace flags { static const bool On = true; }
namespace early {
template <typename T> T scaled(T x) { return x * Scale; }
template <typename T> struct Scaler { static T get() { return Scale + 1; } };
template <typename T> T longest(T x) { return distance(x, -x); }
template <typename T, bool = true> struct Pick { static const int value = 0; };
template <typename T> struct Pick<T, flags::On> { static const int value = 12; };
static const int Scale = 100;
namespace flags { static const bool On = false; }
}
static const float distance = 100;

// The arguments of a qualified specialization are read outside, and its bases and members inside.
struct Tag {};
namespace traits {
struct Tag {};
static const int Extra = 9;
template <int N> struct Constant { static const int value = N; };
template <typename T> struct Of : Constant<0> { static const int extra = 0; };
}
template <> struct traits::Of<Tag> : Constant<8> { static const int extra = Extra; };

// A base that depends on a parameter hides nothing.
static const int Level = 13;
template <typename T> struct Base { static const int Level = 14; };
template <typename T> struct Dependent : Base<T> { static int get() { return Level; } };
template <typename T> struct Fixed : Base<int> { static int get() { return Level; } };
template <typename T> struct Explicit : Base<T> { static int get() { return Base<T>::Level + 1; } };

// A bare `::` still reaches an intrinsic.
int max(int a, int b, int c) { return ::max(::max(a, b), c); }

[numthreads(1, 1, 1)]
void main() {
  shapes::putSizes();
  put(early::scaled(1));
  put(early::Scaler<int>::get());
  put(early::Pick<int>::value);
  put(int(early::longest(3.5)));
  put(traits::Of<Tag>::value);
  put(traits::Of<Tag>::extra);
  put(max(1, 10, 2));
  int definedLater();
  put(definedLater());
  put(Dependent<int>::get());
  put(Fixed<int>::get());
  put(Explicit<int>::get());
}

int definedLater() { return 11; }

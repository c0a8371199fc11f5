// EXPECT Out: 5 6  7 8  3 6 9
#include "results.hlsli"

// The initializer of a global may call a function whose statics are declared, or made, after it.
template <typename T> T count() { static T next = 5; return next++; }
int countLater();
static int first = count<int>();
static int second = countLater();
int countLater() { static int next = 7; return next++; }

template <typename T> struct Root { static const T value = sqrt(9.0); };
template <typename T> T root() { return Root<T>::value; }
template <typename T> struct Twice { static const T value; };
template <typename T> const T Twice<T>::value = 2 * root<T>();
template <typename T> T twice() { return Twice<T>::value; }
static const float six = twice<float>();
static const float three = root<float>();

// A member of an instance still follows the globals that it reads.
template <typename T> struct Copy { static const float value = T::value; };
struct Nine { static const float value; };
const float Nine::value = sqrt(81.0);
template <typename T> float copy() { return Copy<T>::value; }
static const float nine = copy<Nine>();

[numthreads(1, 1, 1)]
void main() {
  put(first);
  put(count<int>());
  put(second);
  put(countLater());
  put(int(round(three)));
  put(int(round(six)));
  put(int(round(nine)));
}

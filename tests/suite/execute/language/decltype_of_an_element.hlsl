// The type of an element is a reference, which templates can tell from the element's own type.
// EXPECT Out: 1 2 3 4 1  0 1  7 5  3 1
RWStructuredBuffer<uint> Out;

template <class T> struct Reference { static T cells[1]; using type = __decltype(cells[0]); };

template <class T> struct Kind;
template <> struct Kind<int> { static const uint value = 1; };
template <> struct Kind<const int> { static const uint value = 2; };
template <> struct Kind<Reference<int>::type> { static const uint value = 3; };
template <> struct Kind<Reference<const int>::type> { static const uint value = 4; };

template <class T> struct Void { using type = void; };
template <class T, class = void> struct IsReference { static const bool value = true; };
template <class T> struct IsReference<T, typename Void<T[1]>::type> { static const bool value = false; };

[numthreads(1, 1, 1)]
void main() {
    int cells[2] = { 5, 6 };
    const int fixed[2] = { cells[0], 1 };
    Out[0] = Kind<int>::value;
    Out[1] = Kind<const int>::value;
    Out[2] = Kind<__decltype(cells[0])>::value;
    Out[3] = Kind<__decltype(fixed[0])>::value;
    Out[4] = Kind<__decltype(cells[0] + 1)>::value;

    Out[5] = IsReference<int>::value;
    Out[6] = IsReference<__decltype(cells[0])>::value;

    __decltype(cells[0]) copy = cells[0];
    copy += 2;
    Out[7] = copy;
    Out[8] = cells[0];

    struct Pair { int2 both; int first; } pair;
    Out[9] = Kind<__decltype(pair.both.x)>::value;
    Out[10] = Kind<__decltype(pair.first)>::value;
}

// A lost declaration does not disturb a specialization that measures a struct.
static const uint 256 = 1;

template <uint Size, class T> struct Same { using type = T; };
template <class T> typename Same<sizeof(T), T>::type make();
struct Wide { uint64_t bits; };
template <> Wide make<Wide>() { return (Wide)0; }

[numthreads(1, 1, 1)]
void main() {}

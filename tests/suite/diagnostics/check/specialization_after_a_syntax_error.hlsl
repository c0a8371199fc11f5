// A lost declaration makes every struct doubtful, which is no fault of a specialization that measures one.
static const uint 256 = 1;

template <uint Size, class T> struct Same { using type = T; };
template <class T> typename Same<sizeof(T), T>::type make();
struct Wide { uint64_t bits; };
template <> Wide make<Wide>() { return (Wide)0; }

[numthreads(1, 1, 1)]
void main() {}

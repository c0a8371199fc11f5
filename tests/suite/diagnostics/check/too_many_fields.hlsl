// Each level has four times the fields of the one before it.
template <typename T> struct Four { T a, b, c, d; };
template <typename T> using Many = Four<Four<Four<Four<T> > > >;
RWStructuredBuffer<Many<Many<Many<float> > > > Trees;

[numthreads(1, 1, 1)]
void main() { Trees[0] = Trees[1]; }

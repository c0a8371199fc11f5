template <typename T> static const int width = 1;
template <typename T> struct width<vector<T, 2> > { enum { value = 2 }; };
[numthreads(1, 1, 1)] void main() { width<int2>::value; }

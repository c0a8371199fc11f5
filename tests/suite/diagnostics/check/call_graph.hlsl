uint odd(uint n);
uint missing();
uint even(uint n) { return n ? odd(n - 1) : missing(); }
uint odd(uint n) { return n ? even(n - 1) : 0; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { even(id); }

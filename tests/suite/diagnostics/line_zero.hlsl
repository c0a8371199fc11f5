[numthreads(1, 1, 1)]
#line 0 "generated.hlsl"
void main() { absent(); }

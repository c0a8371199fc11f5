// Members without a register follow the highest one.
// CHECK-DAG: OpMemberDecorate {{%\w+}} {{\d}} Offset 160
// CHECK-DAG: OpMemberDecorate {{%\w+}} {{\d}} Offset 164
// CHECK-DAG: OpMemberDecorate {{%\w+}} {{\d}} Offset 16
float high : register(c10);
float free;
float low : register(c1);
RWBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = high + free + low; }

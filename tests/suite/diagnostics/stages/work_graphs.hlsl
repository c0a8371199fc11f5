// RUN: -T lib_6_8 -fspv-target-env=vulkan1.3
struct Record { uint value; };

[Shader("node")]
[NumThreads(1, 1, 1)]
void main(DispatchNodeInputRecord<Record> record) {}

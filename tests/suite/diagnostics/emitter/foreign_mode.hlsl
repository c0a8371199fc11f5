// RUN: -T ps_6_0
[[vk::spvexecutionmode(/* SpacingEqual */ 1)]]
void main() {}

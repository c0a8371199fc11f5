// RUN: -T ps_6_0
cbuffer Constants {
    float first : register(c3);
    float second;
};

float main() : SV_Target { return first + second; }
// CHECK: OpMemberDecorate {{%\w+}} 0 Offset 0
// CHECK: OpMemberDecorate {{%\w+}} 1 Offset 4

// RUN: -T ps_6_6
// RUN: -T vs_6_6 -E missing
float4 main(float4 position : SV_Postion) : SV_Traget { return position; }
float4 place(float4 position : POSITION) : SV_Position { return position; }

// RUN: -T lib_6_6
export float4 first(Texture2D from) { return from.Load(0); }

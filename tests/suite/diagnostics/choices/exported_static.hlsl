// RUN: -T lib_6_6
Texture2D bound;
static Texture2D current = bound;

export float4 first() { return current.Load(0); }

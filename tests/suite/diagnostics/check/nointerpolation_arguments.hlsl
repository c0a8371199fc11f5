// RUN: -T ps_6_1
struct Inputs { nointerpolation float2 flat[2] : FLAT; float smooth : SMOOTH; };

float first(nointerpolation float value) { return GetAttributeAtVertex(value, 0); }

float main(Inputs inputs) : SV_Target {
    float copy = inputs.flat[0].x;
    return first(inputs.flat[1].y)
        + first(inputs.smooth)
        + GetAttributeAtVertex(copy, 1);
}

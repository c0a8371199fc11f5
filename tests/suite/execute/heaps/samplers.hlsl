// The sampler alone differs between the invocations.
// FORMS: bound emulated native
// BUFFER Image {Kind: Texture2D, Format: Float32, OutputProps: {Width: 2}}: 0 4
// BUFFER Depths {Kind: Texture2D, Format: Depth32, OutputProps: {Width: 1}}: 0.5
// SAMPLER Filters {MinFilter: Nearest, MagFilter: Nearest}
// SAMPLER Filters
// SAMPLER Tests {Kind: SamplerComparison, ComparisonOp: Less}
// SAMPLER Tests {Kind: SamplerComparison, ComparisonOp: Greater}
// EXPECT Out: 4.0 1.0  ~3.0 0.0
#include "forms.hlsli"
RESOURCE(0, Image, Texture2D<float>);
RESOURCE(1, Depths, Texture2D<float>);
SAMPLER_ARRAY(2, Filters, 2, SamplerState)
SAMPLER_ARRAY(4, Tests, 2, SamplerComparisonState)
RESOURCE(6, Out, RWStructuredBuffer<float2>);

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Out[id].x = Image.SampleLevel(Filters(id), float2(0.625, 0.5), 0);
    Out[id].y = Depths.SampleCmpLevelZero(Tests(id), 0.5, 0.25);
}

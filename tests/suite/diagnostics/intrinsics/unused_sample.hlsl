// RUN: -T vs_6_6
Texture2D image;
SamplerState state;
[[vk::input_attachment_index(0)]] SubpassInput attachment;

float4 main() : SV_Position {
    image.Sample(state, 0.5);
    attachment.SubpassLoad();
    return 0;
}

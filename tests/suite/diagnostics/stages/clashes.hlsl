// RUN: -T lib_6_6 -fspv-target-env=vulkan1.3
[shader("pixel")] void depths(out float a : SV_Depth, out float b : SV_DepthLessEqual) { a = b = 0; }
[shader("pixel")] [[vk::depth_unchanged]] float bounded() : SV_DepthGreaterEqual { return 0; }
[shader("domain")] [domain("isoline")] void factors(float a : SV_TessFactor0, float b : SV_TessFactor1) {}
namespace near { [shader("raygeneration")] void trace() {} }
namespace far { [shader("raygeneration")] void trace() {} }

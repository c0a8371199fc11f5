// RUN: -T cs_6_9
typedef vector<float, 5> Five;
struct Holder { Five rows[2]; };

static vector<float, 1025> too_long;
static vector<float, 0> empty;
static matrix<float, 5, 2> tall;
Buffer<Five> typed;
RWTexture2D<vector<half, 6> > image;
ConstantBuffer<Holder> constants;
TextureBuffer<Holder> table;
cbuffer Block { float fine; Five member; }
tbuffer Texels { Holder nested; }
Five loose;
[[vk::push_constant]] Holder pushed;
RaytracingAccelerationStructure scene;

void streams(inout PointStream<Holder> stream);

[numthreads(1, 1, 1)]
void main() {
    Five v = 1;
    Holder holder = (Holder)0;
    v.x;
    v[5];
    vector<float, 6> longer = v;
    Five few = { 1, 2, 3, 4 };
    length(v);
    normalize(v);
    cross(v, v);
    D3DCOLORtoUBYTE4(v);
    NonUniformResourceIndex(v);
    TraceRay(scene, 0, 0, 0, 0, 0, (RayDesc)0, holder);
    CallShader(0, holder);
    ReportHit(0, 0, holder);
    DispatchMesh(1, 1, 1, holder);
    RayQuery<RAY_FLAG_NONE> query;
    dx::HitObject::FromRayQuery(query, 0, holder);
}

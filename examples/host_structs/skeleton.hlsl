// Finds where the tip of each bone is, by following its parents to the root.

struct Bone {
    vk::BufferPointer<Bone> parent;
    float length;
    float2x2 rotation;
    float2 tip;
};

struct Arguments {
    vk::BufferPointer<Bone> bones;
};

[[vk::push_constant]] Arguments arguments;

[numthreads(3, 1, 1)]
void main(uint index : SV_GroupIndex) {
    float2 tip = 0;
    for (vk::BufferPointer<Bone> bone = arguments.bones + index; bone; bone = bone->parent)
        tip = mul(bone->rotation, tip + float2(bone->length, 0));
    arguments.bones[index].tip = tip;
}

// RUN: -T lib_6_9 -fspv-target-env=vulkan1.2
struct Holder { dx::HitObject hit; };

[shader("raygeneration")]
void main() {
    Holder holder;
    dx::HitObject::Invoke(holder.hit, holder);
    float number;
    holder.hit.GetAttributes(number);
}

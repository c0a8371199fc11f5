// BUFFER In: -7 2
// EXPECT Out: -3 2147483644 7 -5 -9 -14 -3.5
#include <vk/opcode_selector.h>

StructuredBuffer<int> In;
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    typedef vk::util::ArithmeticSelector<int> Signed;
    typedef vk::util::ConversionSelector<int, float> ToFloat;
    Out[0] = Signed::Div(In[0], In[1]);
    Out[1] = vk::util::ArithmeticSelector<uint>::Div((uint)In[0], (uint)In[1]);
    Out[2] = Signed::Negate(In[0]);
    Out[3] = Signed::Add(In[0], In[1]);
    Out[4] = Signed::Sub(In[0], In[1]);
    Out[5] = Signed::Mul(In[0], In[1]);
    Out[6] = asint(vk::util::ArithmeticSelector<float>::Div(ToFloat::Convert<float>(In[0]), 2.0f));
}

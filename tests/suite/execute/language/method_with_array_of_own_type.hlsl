// A struct is still incomplete where its method's parameters are declared.
// EXPECT Out: 7 30
RWStructuredBuffer<uint> Out;

struct Total {
    uint sum;
    void add(Total others[2]) { sum += others[0].sum + others[1].sum; }
};

template <typename T>
struct Product {
    T value;
    void scale(Product others[2]) { value *= others[0].value * others[1].value; }
};

[numthreads(1, 1, 1)]
void main() {
    Total total = { 1 }, terms[2] = { 2, 4 };
    total.add(terms);
    Out[0] = total.sum;
    Product<uint> product = { 2 }, factors[2] = { 3, 5 };
    product.scale(factors);
    Out[1] = product.value;
}

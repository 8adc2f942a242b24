// Gives comdats, exception handling and virtual calls in a small module.
struct B {
    virtual int f(int);
    virtual ~B();
    int x[3];
};
struct D : B {
    int f(int) override;
};
inline int in(int a) {
    static int c = a;
    return c + a;
}
int D::f(int a) {
    try {
        return in(a) + B::f(a);
    } catch (int e) {
        return e;
    }
}
B *mk(int n) {
    B *b = new D;
    for (int i = 0; i < n; i++)
        b->x[i % 3] += b->f(i);
    return b;
}
const char *name = "hello";

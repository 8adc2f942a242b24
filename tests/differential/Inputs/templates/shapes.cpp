#include "shapes.h"

template struct Shape<int>;
template struct Shape<double>;

// This calls the constructor for a whole object, which is an alias. main.cpp calls only the one for a base.
Shape<int> *make_shape(int side) {
    return new Shape<int>(side);
}

double measure(double side) {
    return Shape<double>(side).area();
}

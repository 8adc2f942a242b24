// Calls the helpers of helpers.cpp.
#include <stdio.h>

int helper_area(int n);
int helper_steps(int n);

int host_seed(void) {
    return 1000;
}

int main(void) {
    int first = helper_area(3);
    printf("%d %d %d %d\n", first, helper_area(4), helper_steps(5), helper_steps(100));
    return 0;
}

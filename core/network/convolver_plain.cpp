#include "kernels/network/convolution.h"
#include "network/convolvers.h"

void satin::network::convolvePlainly(kernels::Convolution layer, int* scratch, const int* weights, int band)
{
    kernels::convolveBand(&layer, scratch, weights, band);
}

// nvrtc 12.0 has no code for pow with an integer exponent, so all of pow goes under another name.
#pragma once

#include "../target/base.h"

__ORO_ANYWHERE float __oro_pow(float x, float exponent) { return powf(x, exponent); }
__ORO_ANYWHERE float __oro_pow(float x, int exponent) { return powf(x, float(exponent)); }
__ORO_ANYWHERE double __oro_pow(double x, double exponent) { return pow(x, exponent); }
__ORO_ANYWHERE double __oro_pow(double x, int exponent) { return pow(x, double(exponent)); }

#define pow __oro_pow
#define __oro_powf powf

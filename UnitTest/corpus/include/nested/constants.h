#ifndef CONSTANTS_H
#define CONSTANTS_H
constexpr float kPi = 3.0F;
constexpr float square(float x) { return x * x; }
#endif

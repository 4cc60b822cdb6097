// Functions whose versions in libclc miss the specification's error bounds or its special values.

#include "overloads.h"

// An angle in half turns is reduced exactly, and only then multiplied by pi.
#define HALF_TURNS(Type)                                                           \
  BUILTIN static Type within_a_turn(Type x) { return x - 2 * rint(x / 2); }        \
  BUILTIN Type sinpi(Type x) {                                                     \
    const Type angle = within_a_turn(x), size = fabs(angle);                       \
    const Type sine = sin((Type)M_PI * (size > 0.5f ? 1 - size : size));           \
    return copysign(sine, sine == 0 ? x : angle);                                  \
  }                                                                                \
  BUILTIN Type cospi(Type x) { return sinpi(0.5f - fabs(within_a_turn(x))); }      \
  VECTORISE_1(sinpi, Type)                                                         \
  VECTORISE_1(cospi, Type)
FOR_FLOATS(HALF_TURNS)

BUILTIN double tanpi(double x) { return sinpi(x) / cospi(x); }
BUILTIN float tanpi(float x) { return tanpi((double)x); }
VECTORISE_1(tanpi, float)
VECTORISE_1(tanpi, double)

BUILTIN float nan(uint code) { return as_float(code | 0x7fc00000); }
BUILTIN double nan(ulong code) { return as_double(code | 0x7ff8000000000000UL); }
#define NANS(n, Type, Code) \
  BUILTIN Type##n nan(Code##n code) { RETURN_ELEMENTS(n, Type, nan(code[i])) }
FOR_VECTOR_SIZES(NANS, float, uint)
FOR_VECTOR_SIZES(NANS, double, ulong)

BUILTIN double atan(double x) { return atan2(x, 1.0); }
BUILTIN double acospi(double x) { return acos(x) / M_PI; }
BUILTIN double atanpi(double x) { return atan(x) / M_PI; }
VECTORISE_1(atan, double)
VECTORISE_1(acospi, double)
VECTORISE_1(atanpi, double)

// Gamma(z) is the product of these two, for z from 12 to 200, by Stirling's series.
static double2 gamma_factors(double z) {
  const double w = 1 / (z * z);
  const double tail = 1.0 / 1188 - w * (691.0 / 360360 - w / 156);
  const double series = (1.0 / 12 - w * (1.0 / 360 - w * (1.0 / 1260 - w * (1.0 / 1680 - w * tail))));
  const double root_of_two_pi = 0x1.40d931ff62706p1, power = pow(z, z / 2 - 0.25);
  return (double2)(power * exp(-z) * root_of_two_pi * exp(series / z), power);
}

BUILTIN double tgamma(double x) {
  const double kFirst = 12, kLast = 200;
  if (isnan(x) || (x < 0 && x == floor(x))) return NAN;
  if (fabs(x) >= kFirst) {
    const double2 factors = gamma_factors(fmin(fabs(x), kLast));
    return x > 0 ? factors.x * factors.y : -M_PI / (x * sinpi(x)) / factors.x / factors.y;
  }
  double steps = 1, product = 1;
  for (; x + steps < kFirst; ++steps) product *= x + steps;
  // What the sum rounds away comes back through the derivative.
  const double z = x + steps, lost = x - (z - steps);
  const double2 factors = gamma_factors(z);
  return factors.x * factors.y * fma(lost, log(z - 0.5), 1.0) / product / x;
}

BUILTIN float tgamma(float x) { return tgamma((double)x); }
VECTORISE_1(tgamma, float)
VECTORISE_1(tgamma, double)

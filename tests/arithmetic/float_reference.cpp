// MPFR computes and rounds. What is written here is RISC-V's own: its NaNs, flags and saturation.
#include <mpfr.h>

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <stdexcept>

#include "tests/arithmetic/reference.h"

namespace gyre::test {
namespace {

using enum spec::Op;

constexpr std::uint32_t kQuietNan = 0x7fc00000;
// In the order of `Rounding`. MPFR's last rounds everything away, and not only ties.
constexpr std::array kModes{MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU, MPFR_RNDA};

float as_float(std::uint32_t bits) { return std::bit_cast<float>(bits); }
bool is_nan(std::uint32_t bits) { return std::isnan(as_float(bits)); }
bool is_signalling(std::uint32_t bits) { return is_nan(bits) && !(bits & 0x400000); }

// An MPFR number of at most one limb, on the stack.
class Real {
 public:
  explicit Real(double value, mpfr_prec_t precision = FLT_MANT_DIG) {
    mpfr_custom_init_set(number_, MPFR_NAN_KIND, 0, precision, &limb_);
    mpfr_set_d(number_, value, MPFR_RNDN);
  }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;

  mpfr_ptr operator*() { return number_; }
  std::uint32_t bits() {
    return mpfr_nan_p(number_) ? kQuietNan
                               : std::bit_cast<std::uint32_t>(mpfr_get_flt(number_, MPFR_RNDN));
  }

 private:
  mp_limb_t limb_{};
  mpfr_t number_{};
};

// Returns the sign of the rounding error.
int compute(mpfr_ptr result, spec::Op op, const Operands& in, mpfr_rnd_t mode) {
  Real a(as_float(op == FnmsubS || op == FnmaddS ? in.a ^ kSign : in.a));
  Real b(as_float(in.b));
  Real c(as_float(in.c));
  // clang-format off
  switch (op) {
    case FaddS: return mpfr_add(result, *a, *b, mode);
    case FsubS: return mpfr_sub(result, *a, *b, mode);
    case FmulS: return mpfr_mul(result, *a, *b, mode);
    case FdivS: return mpfr_div(result, *a, *b, mode);
    case FsqrtS: return mpfr_sqrt(result, *a, mode);
    case FmaddS: case FnmsubS: return mpfr_fma(result, *a, *b, *c, mode);
    case FmsubS: case FnmaddS: return mpfr_fms(result, *a, *b, *c, mode);
    case FminS: return mpfr_min(result, *a, *b, mode);
    case FmaxS: return mpfr_max(result, *a, *b, mode);
    case FcvtSW: return mpfr_set_si(result, static_cast<std::int32_t>(in.a), mode);
    case FcvtSWu: return mpfr_set_ui(result, in.a, mode);
    default: throw std::logic_error("the reference lacks an instruction");
  }
  // clang-format on
}

// To a format with the exponents of a float, and this many bits. Tininess is judged after rounding.
Answer rounded(spec::Op op, const Operands& in, mpfr_rnd_t mode, int precision = FLT_MANT_DIG) {
  Real result(0, precision);
  mpfr_clear_flags();
  int error = compute(*result, op, in, mode);
  const bool tiny = mpfr_regular_p(*result) && mpfr_get_exp(*result) < FLT_MIN_EXP;
  mpfr_set_emin(FLT_MIN_EXP - precision + 1);
  mpfr_set_emax(FLT_MAX_EXP);
  error = mpfr_subnormalize(*result, mpfr_check_range(*result, error, mode), mode);
  mpfr_set_emin(MPFR_EMIN_DEFAULT);
  mpfr_set_emax(MPFR_EMAX_DEFAULT);
  const unsigned flags = (error != 0 ? kInexact : 0) | (error != 0 && tiny ? kUnderflow : 0) |
                         (mpfr_overflow_p() ? kOverflow : 0) |
                         (mpfr_divby0_p() ? kDivideByZero : 0);
  return {result.bits(), flags};
}

bool is_invalid(spec::Op op, const Operands& in, std::uint32_t result) {
  const spec::Encoding& form = spec::kEncodings.at(static_cast<std::size_t>(op));
  const auto any = [&](auto test) {
    const auto holds = [&](spec::File file, std::uint32_t bits) {
      return file == spec::File::Float && test(bits);
    };
    return holds(form.rs1, in.a) || holds(form.rs2, in.b) || holds(form.rs3, in.c);
  };
  // Infinity times zero is invalid even if a quiet NaN is then added.
  if (form.rs3 == spec::File::Float && is_nan(in.c) &&
      (float_answer(FmulS, in).flags & kInvalid) != 0)
    return true;
  return any(is_signalling) || (is_nan(result) && !any(is_nan));
}

Answer arithmetic(spec::Op op, const Operands& in) {
  mpfr_rnd_t mode = kModes.at(static_cast<std::size_t>(in.rounding));
  // A tie is exact with one more bit.
  if (mode == MPFR_RNDA && (rounded(op, in, MPFR_RNDZ, FLT_MANT_DIG + 1).flags & kInexact) != 0) {
    mode = MPFR_RNDN;
  }
  Answer answer = rounded(op, in, mode);
  if (is_invalid(op, in, answer.value)) answer.flags |= kInvalid;
  return answer;
}

Answer convert(const Operands& in, std::int64_t lowest, std::int64_t highest) {
  Real value(as_float(in.a));
  Real whole(0);
  const mpfr_rnd_t mode = kModes.at(static_cast<std::size_t>(in.rounding));
  const int error =
      mode == MPFR_RNDA ? mpfr_round(*whole, *value) : mpfr_rint(*whole, *value, mode);
  if (is_nan(in.a) || mpfr_cmp_si(*whole, highest) > 0)
    return {static_cast<std::uint32_t>(highest), kInvalid};
  if (mpfr_cmp_si(*whole, lowest) < 0) return {static_cast<std::uint32_t>(lowest), kInvalid};
  return {static_cast<std::uint32_t>(mpfr_get_si(*whole, MPFR_RNDN)), error != 0 ? kInexact : 0};
}

Answer compare(const Operands& in, int (*holds)(mpfr_srcptr, mpfr_srcptr),
               bool (*is_refused)(std::uint32_t)) {
  return {holds(*Real(as_float(in.a)), *Real(as_float(in.b))) != 0,
          is_refused(in.a) || is_refused(in.b) ? kInvalid : 0};
}

std::uint32_t classify(std::uint32_t bits) {
  const bool negative = (bits & kSign) != 0;
  switch (std::fpclassify(as_float(bits))) {
    case FP_INFINITE:
      return negative ? 0x01 : 0x80;
    case FP_NORMAL:
      return negative ? 0x02 : 0x40;
    case FP_SUBNORMAL:
      return negative ? 0x04 : 0x20;
    case FP_ZERO:
      return negative ? 0x08 : 0x10;
    default:
      return is_signalling(bits) ? 0x100 : 0x200;
  }
}

}  // namespace

Answer float_answer(spec::Op op, const Operands& operands) {
  const auto [a, b, c, rounding] = operands;
  // clang-format off
  switch (op) {
    case FmvWX: case FmvXW: return {a};
    case FsgnjS: return {(a & ~kSign) | (b & kSign)};
    case FsgnjnS: return {(a & ~kSign) | (~b & kSign)};
    case FsgnjxS: return {a ^ (b & kSign)};
    case FeqS: return compare(operands, mpfr_equal_p, is_signalling);
    case FltS: return compare(operands, mpfr_less_p, is_nan);
    case FleS: return compare(operands, mpfr_lessequal_p, is_nan);
    case FclassS: return {classify(a)};
    case FcvtWS: return convert(operands, INT32_MIN, INT32_MAX);
    case FcvtWuS: return convert(operands, 0, UINT32_MAX);
    default: return arithmetic(op, operands);
  }
  // clang-format on
}

}  // namespace gyre::test

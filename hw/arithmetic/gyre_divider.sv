// Integer division, floating-point division and square root, one instruction at a time.
//
// All three are long division: double the remainder, and subtract the divisor if it fits. For a
// square root the divisor is twice the root so far, plus the bit being tried. Every lane has its
// own digits, and all take their steps together, three in a cycle.
//
// Rare cases cost cycles in place of area. Subnormals are shifted one place a cycle, before and
// after, and a negative dividend takes a cycle to negate.
module gyre_divider import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_float_pkg::*; (
  input  logic           clk_i,
  input  logic           rst_i,
  // A cycle before the operands
  input  logic           next_valid_i,
  input  op_e            next_op_i,
  // Operands
  input  lane_words_t    a_i,
  input  lane_words_t    b_i,
  input  lane_rounding_t rounding_i,
  input  lane_mask_t     mask_i,
  // The result, which stays until it is taken
  output logic           done_o,
  output lane_words_t    result_o,
  output lane_flags_t    flags_o,
  input  logic           taken_i
);
  // Bits of quotient: of any integer, of a small one, and of a significand with its tail.
  localparam int Steps = 3, LongBits = 33, ShortBits = 15, FloatBits = 27;

  typedef enum logic [2:0] {Idle, Load, Prepare, Iterate, Finish} state_e;

  typedef struct packed {
    outline_t outline;
    logic     divides_by_zero;
    logic     zero;
    logic     ordinary;  // The lane is active, and its result depends on its digits
  } float_case_t;

  state_e state_q;
  logic float_q, root_q, signed_q, wants_remainder_q;
  logic [3:0] cycles_q;
  logic [FloatBits-1:0] root_bit_q;

  // The dividend leaves `quotient_q` at the top as the quotient enters at the bottom. A negative
  // divisor is only inverted, and what that leaves over is subtracted as a borrow.
  word_t remainder_q [Lanes], divisor_q [Lanes];
  logic [LongBits-1:0] quotient_q [Lanes];
  logic signed [9:0] exponent_q [Lanes];  // Of bit 25 of the quotient; for a root, twice that
  float_case_t case_q [Lanes];
  lane_mask_t borrow_q, negative_dividend_q, negative_result_q, lost_q;
  lane_mask_t lowers_q;  // The quotient has to move right, if it is complete

  function automatic float_case_t float_case(float_t a, float_t b, rounding_t mode, logic active);
    logic undefined;
    float_case_t c = '0;
    c.outline.mode = mode;
    if (root_q) begin
      undefined          = a.sign && !is_zero(a) && !is_nan(a);
      c.outline.sign     = a.sign;
      c.outline.infinite = is_infinite(a);
      c.zero             = is_zero(a);
    end else begin
      undefined          = (is_zero(a) && is_zero(b)) || (is_infinite(a) && is_infinite(b));
      c.outline.sign     = a.sign ^ b.sign;
      c.outline.infinite = is_infinite(a) || is_zero(b);
      c.zero             = is_zero(a) || is_infinite(b);
      c.divides_by_zero  = is_zero(b) && !is_zero(a) && a.exponent != '1;
    end
    c.outline.nan     = undefined || is_nan(a) || (!root_q && is_nan(b));
    c.outline.invalid = undefined || is_signalling(a) || (!root_q && is_signalling(b));
    c.ordinary        = active && float_q && !(c.outline.nan || c.outline.infinite || c.zero);
    return c;
  endfunction

  // What each lane needs before or after the steps ------------------------------------------------

  lane_mask_t large_quotient, raise_remainder, raise_divisor, lower_quotient;
  logic prepares, iterates;

  always_comb begin
    large_quotient  = 'x;
    raise_remainder = '0;
    raise_divisor   = '0;
    lower_quotient  = state_q == Finish ? lowers_q : '0;
    if (state_q == Load)
      for (int l = 0; l < Lanes; l++)
        large_quotient[l] = mask_i[l]
            && (a_i[l][31] || b_i[l][31] || a_i[l] >> ShortBits >= b_i[l]);
    // A root's exponent must be even, so that it can be halved.
    if (state_q == Prepare)
      for (int l = 0; l < Lanes; l++) begin
        raise_remainder[l] = case_q[l].ordinary && !remainder_q[l][24]
                          && (!remainder_q[l][23] || (root_q && exponent_q[l][0]));
        raise_divisor[l]   = case_q[l].ordinary && !root_q && !divisor_q[l][24];
      end
    prepares = state_q == Prepare && (raise_remainder | raise_divisor | negative_dividend_q) != '0;
    iterates = state_q == Iterate || (state_q == Prepare && !prepares);
    done_o   = state_q == Finish && lower_quotient == '0;
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Load) begin
      state_q    <= Prepare;
      cycles_q   <= 4'((float_q ? FloatBits : large_quotient != '0 ? LongBits : ShortBits) / Steps);
      root_bit_q <= {root_q, {FloatBits - 1{1'b0}}};
    end
    if (iterates) begin
      state_q    <= cycles_q == 4'd1 ? Finish : Iterate;
      cycles_q   <= cycles_q - 1'b1;
      root_bit_q <= root_bit_q >> Steps;
    end
    if (taken_i) state_q <= Idle;
    if (next_valid_i) begin
      state_q           <= Load;
      float_q           <= next_op_i inside {OpFdivS, OpFsqrtS};
      root_q            <= next_op_i == OpFsqrtS;
      signed_q          <= next_op_i inside {OpDiv, OpRem};
      wants_remainder_q <= next_op_i inside {OpRem, OpRemu};
    end
    if (rst_i) state_q <= Idle;
  end

  // The digits ------------------------------------------------------------------------------------

  // One negator serves the dividend and the result.
  function automatic word_t signed_integer(lane_t l);
    logic negate = state_q == Finish ? negative_result_q[l] : negative_dividend_q[l];
    word_t magnitude = state_q == Finish && wants_remainder_q ? remainder_q[l]
        : quotient_q[l][31:0];
    return (magnitude ^ {32{negate}}) + word_t'(negate);
  endfunction

  always_ff @(posedge clk_i)
    if (state_q == Load)
      for (int l = 0; l < Lanes; l++) begin
        automatic float_t a = a_i[l], b = b_i[l];
        automatic logic a_negative = signed_q && a.sign, b_negative = signed_q && b.sign;
        if (float_q) begin
          remainder_q[l] <= word_t'(significand(a));
          quotient_q[l]  <= '0;
          divisor_q[l]   <= root_q ? 1 << (FloatBits - 1) : word_t'(significand(b)) << 1;
        end else begin
          remainder_q[l] <= large_quotient != '0 ? '0 : a >> ShortBits;
          quotient_q[l]  <= LongBits'(a) << (large_quotient != '0 ? 0 : LongBits - ShortBits);
          divisor_q[l]   <= b ^ {32{b_negative}};
        end
        exponent_q[l]          <= 10'(scale(a)) + 10'(Bias - 1) - (root_q ? '1 : 10'(scale(b)));
        case_q[l]              <= float_case(a, b, rounding_i[l], mask_i[l]);
        borrow_q[l]            <= b_negative;
        negative_dividend_q[l] <= a_negative && mask_i[l];
        negative_result_q[l]   <= wants_remainder_q ? a_negative
                                : a_negative != b_negative && b != '0;
        lost_q[l]              <= 1'b0;
      end
    else if (iterates)
      for (int l = 0; l < Lanes; l++) begin
        automatic word_t remainder = remainder_q[l], divisor = divisor_q[l];
        automatic logic [LongBits-1:0] quotient = quotient_q[l];
        for (int s = 0; s < Steps; s++) begin
          automatic word_t tried = word_t'(root_bit_q) >> s;
          automatic logic [32:0] doubled = {remainder, quotient[LongBits-1]};
          automatic logic [34:0] difference = 35'({doubled, 1'b0}) - 35'({divisor, borrow_q[l]});
          automatic logic fits = !difference[34];
          remainder = fits ? 32'(difference >> 1) : doubled[31:0];
          quotient  = {quotient[LongBits-2:0], fits};
          // A root's trial bit moves on to the right, and leaves the new digit behind it.
          divisor   = (divisor & ~tried) | (tried >> 1) | (fits ? tried << 1 : '0);
        end
        remainder_q[l] <= remainder;
        quotient_q[l]  <= quotient;
        divisor_q[l]   <= divisor;
        lowers_q[l]    <= case_q[l].ordinary && (quotient[26] || exponent_q[l] < 1);
      end
    else if (state_q != Idle)
      for (int l = 0; l < Lanes; l++) begin
        if (raise_remainder[l]) remainder_q[l][24:0] <= remainder_q[l][24:0] << 1;
        if (raise_divisor[l]) divisor_q[l][24:0] <= divisor_q[l][24:0] << 1;
        if (negative_dividend_q[l]) quotient_q[l][31:0] <= signed_integer(lane_t'(l));
        if (lower_quotient[l]) begin
          quotient_q[l][26:0] <= quotient_q[l][26:0] >> 1;
          lost_q[l]           <= lost_q[l] || quotient_q[l][0];
          lowers_q[l]         <= exponent_q[l] < 0 && quotient_q[l][26:1] != '0;
        end
        exponent_q[l] <= exponent_q[l] + (raise_remainder[l] ? {10{!raise_divisor[l]}}
                                          : 10'(raise_divisor[l] || lower_quotient[l]));
        negative_dividend_q[l] <= 1'b0;
      end

  always_comb begin
    digits_t digits;
    digits   = 'x;
    result_o = 'x;
    flags_o  = 'x;
    if (state_q == Finish)
      for (int l = 0; l < Lanes; l++)
        if (float_q) begin
          digits = '{
              exponent: root_q ? exponent_q[l][9:1] : exponent_q[l][8:0],
              significand: quotient_q[l][25:2], carry: 1'b0,
              tail: {quotient_q[l][1:0], lost_q[l] || remainder_q[l] != '0}
          };
          if (case_q[l].zero) {digits.significand, digits.tail} = '0;
          {flags_o[l], result_o[l]} = round(case_q[l].outline, digits);
          flags_o[l].divide_by_zero = case_q[l].divides_by_zero;
        end else begin
          result_o[l] = signed_integer(lane_t'(l));
          flags_o[l]  = '0;
        end
  end

`ifdef GYRE_TRACE
  always_ff @(posedge clk_i) if (!rst_i) assert (!next_valid_i || state_q == Idle);
`endif
endmodule

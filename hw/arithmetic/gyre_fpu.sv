// A fused multiply-add in every lane, in four stages: multiply, add, normalise and round.
//
// Every instruction is some a * b + c. A sum has b = 1, and a product c = 0. An integer is
// converted as unsigned, less 2^32 if it is negative. Moves, sign injection, minimum and maximum
// pass a * 1 or c through verbatim.
//
// The sum is formed in a frame of 54 bits, whose lowest only says that something fell off the end:
//
//   bit        53  52 .. 29  28 27  26 .. 3   2  1  0
//   addend         [  24  ] -> moves right, as far as the exponents say
//   product          [50 ......... 48 ....]              or, if the addend would not fit above it,
//   product                         [ top 26 bits ]      24 places lower
module gyre_fpu import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_float_pkg::*; (
  input  logic           clk_i,
  // A cycle before the operands
  input  logic           next_valid_i,
  input  op_e            next_op_i,
  // Operands
  input  lane_words_t    a_i,
  input  lane_words_t    b_i,
  input  lane_words_t    c_i,
  input  lane_rounding_t rounding_i,
  // FmaLatency - 1 cycles after them
  output lane_words_t    result_o,
  output lane_flags_t    flags_o
);
  localparam int FrameBits = 54, Lowering = 24;
  typedef logic [FrameBits-1:0] frame_t;

  // Decode ----------------------------------------------------------------------------------------

  logic [FmaLatency-1:0] valid_q;
  logic multiplies_q, adds_b_q, adds_c_q, negate_product_q, negate_addend_q;
  logic converts_q, signed_q, verbatim_q, chooses_q, maximum_q, drops_sign_q, takes_sign_q;

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[FmaLatency-2:0], next_valid_i};
    if (next_valid_i) begin
      multiplies_q     <= next_op_i inside {OpFmaddS, OpFmsubS, OpFnmsubS, OpFnmaddS, OpFmulS};
      adds_b_q         <= next_op_i inside {OpFaddS, OpFsubS, OpFminS, OpFmaxS};
      adds_c_q         <= next_op_i inside {OpFmaddS, OpFmsubS, OpFnmsubS, OpFnmaddS};
      negate_product_q <= next_op_i inside {OpFnmsubS, OpFnmaddS, OpFsgnjnS};
      negate_addend_q  <= next_op_i inside {OpFmsubS, OpFnmaddS, OpFsubS};
      converts_q       <= next_op_i inside {OpFcvtSW, OpFcvtSWu};
      signed_q         <= next_op_i == OpFcvtSW;
      verbatim_q       <= next_op_i inside {OpFsgnjS, OpFsgnjnS, OpFsgnjxS, OpFminS, OpFmaxS,
                                            OpFmvWX};
      chooses_q        <= next_op_i inside {OpFminS, OpFmaxS};
      maximum_q        <= next_op_i == OpFmaxS;
      drops_sign_q     <= next_op_i inside {OpFsgnjS, OpFsgnjnS, OpFcvtSW, OpFcvtSWu};
      takes_sign_q     <= next_op_i inside {OpFsgnjS, OpFsgnjnS, OpFsgnjxS, OpFmaddS, OpFmsubS,
                                            OpFnmsubS, OpFnmaddS, OpFmulS};
    end
  end

  // Multiply, and begin to align the addend -------------------------------------------------------

  typedef struct packed {
    outline_t    outline;   // With the product's sign
    logic        subtracts;
    logic        lowered;   // The product
    logic [8:0]  exponent;  // Of bit 52 of the frame
    logic [2:0]  sixteens;  // Places that the addend has yet to move
    logic [38:0] addend;
  } aligned_t;

  // An integer's 32 bits stand at the top of the product, so its factor is 2^16 and not 2^23.
  localparam logic [7:0] IntegerScale = 8'(Bias + 30);
  localparam float_t MinusTwoTo32 = {1'b1, 8'(Bias + 32), 23'b0};

  logic signed [32:0] multiplicand [Lanes];
  logic signed [24:0] multiplier [Lanes];
  logic [47:0] product [Lanes];

  always_comb
    for (int l = 0; l < Lanes; l++) begin
      multiplicand[l] = converts_q ? 33'(a_i[l]) : 33'(significand(a_i[l]));
      multiplier[l]   = converts_q ? 25'(1 << 16) : 25'(significand(multiplies_q ? b_i[l] : One));
    end

  gyre_product #(.ABits(33), .BBits(25), .ProductBits(48)) multipliers (
    .clk_i, .valid_i(valid_q[0]), .a_i(multiplicand), .b_i(multiplier), .product_o(product)
  );

  function automatic aligned_t align(float_t a, float_t b, float_t third, rounding_t mode);
    float_t c;
    outline_t outline;
    logic product_sign, addend_sign, product_zero, product_infinite, product_nan, undefined;
    logic subtracts, picks_b, lowered, on_top, stays;
    logic signed [9:0] exponent, distance;
    logic [6:4] places;

    c = adds_c_q ? third : adds_b_q ? b : signed_q && a.sign ? MinusTwoTo32 : '0;

    product_sign     = (a.sign && !drops_sign_q) ^ (b.sign && takes_sign_q) ^ negate_product_q;
    addend_sign      = c.sign ^ negate_addend_q;
    product_zero     = !converts_q && (is_zero(a) || (multiplies_q && is_zero(b)));
    product_infinite = !converts_q && (is_infinite(a) || (multiplies_q && is_infinite(b)));
    product_nan      = !converts_q && (is_nan(a) || (multiplies_q && is_nan(b)));
    subtracts        = (adds_b_q || adds_c_q || converts_q) && !verbatim_q
                    && product_sign != addend_sign;
    undefined        = product_infinite
                    && (product_zero || (!product_nan && is_infinite(c) && subtracts));
    picks_b          = chooses_q && !is_nan(b) && (is_nan(a) || precedes(a, b) == maximum_q);

    outline.mode     = verbatim_q ? TowardZero : mode;
    outline.verbatim = verbatim_q;
    outline.sign     = picks_b || (is_infinite(c) && !verbatim_q) ? addend_sign : product_sign;
    outline.infinite = !verbatim_q && (product_infinite || is_infinite(c));
    outline.nan      = verbatim_q ? product_nan && is_nan(c)
                                  : product_nan || is_nan(c) || undefined;
    outline.invalid  = (!verbatim_q && undefined) || (!converts_q && (!verbatim_q || chooses_q)
        && (is_signalling(a) || (multiplies_q && is_signalling(b)) || is_signalling(c)));

    // The product's units stand at bit 49, three places below the addend's first position.
    exponent = {2'b0, converts_q ? IntegerScale : scale(a)} + 10'(scale(multiplies_q ? b : One))
             - 10'(Bias - 3);
    distance = exponent - 10'(scale(c));
    lowered  = distance < 0;
    on_top   = distance < -10'(Lowering) || product_zero;
    places   = distance >= 64 ? 3'd4 : 3'((lowered ? distance + 10'(Lowering) : distance) >> 4);
    stays    = on_top || verbatim_q;
    if (stays) places[6:4] = '0;
    if (verbatim_q) begin
      lowered   = picks_b;
      on_top    = picks_b;
      places[6] = !picks_b;
    end

    // Under an addend on top, the product is below the bits that rounding looks at. The addend's
    // shift need not wait for `places`, since adding `Lowering` only flips the distance's bit 3.
    return '{
        outline: outline, subtracts: subtracts && !outline.infinite, lowered: lowered || on_top,
        exponent: on_top ? 9'(scale(c)) : 9'(exponent) + (lowered ? 9'(Lowering) : '0),
        sixteens: places[6:4],
        addend: stays ? {significand(c), 15'b0}
                      : {significand(c), 15'b0} >> distance[2:0] >> (distance[3] ^ lowered ? 8 : 0)
    };
  endfunction

  // Add -------------------------------------------------------------------------------------------

  // A difference is formed in ones' complement, which needs no second adder to negate it. If the
  // addend is the larger, the magnitude comes out one short: it is then read as followed by ones
  // without end, and rounding makes that up.
  typedef struct packed {
    outline_t   outline;
    logic       subtracts;
    logic       one_short;
    logic [8:0] exponent;
  } summary_t;

  function automatic frame_t placed_addend(logic [38:0] addend, logic [2:0] sixteens);
    frame_t top = {1'b0, addend, 14'b0};
    case (sixteens)
      3'd0:    return top;
      3'd1:    return top >> 16 | frame_t'(top[16:0] != '0);
      3'd2:    return top >> 32 | frame_t'(top[32:0] != '0);
      3'd3:    return top >> 48 | frame_t'(top[48:0] != '0);
      default: return frame_t'(top != '0);
    endcase
  endfunction

  function automatic frame_t placed_product(logic [47:0] digits, logic lowered);
    return lowered ? frame_t'({digits[47:22], digits[21:0] != '0}) : frame_t'({digits, 3'b0});
  endfunction

  // Normalise -------------------------------------------------------------------------------------

  // Shifts left until the top bit is set, but by no more than `exponent`, which leaves a subnormal.
  function automatic digits_t normalise(frame_t magnitude, logic one_short, logic [8:0] exponent);
    localparam int Kept = 26;
    logic [5:0] places;
    logic unlimited, rest, is_clear;
    logic [2:0] tail;
    frame_t beyond, looked_at;

    unlimited = exponent[8:6] != '0;
    rest      = 1'b0;
    for (int level = 5; level >= 0; level--) begin
      // Two levels at a time look at the same bits, so that the second need not wait for a shift.
      if (level % 2 == 1) looked_at = magnitude;
      is_clear = looked_at >> (FrameBits - (1 << level)) == '0;
      if (level % 2 == 0 && places[level|1])
        is_clear = looked_at >> (FrameBits - (3 << level)) == '0;
      places[level] = is_clear && (unlimited || exponent[level]);
      unlimited    |= exponent[level] && !places[level];
      if (places[level])
        magnitude = magnitude << (1 << level) | (one_short ? ~(frame_t'('1) << (1 << level)) : '0);
      // What the remaining levels cannot bring into the result needs no more multiplexers.
      beyond    = frame_t'('1) >> (Kept + (1 << level) - 1);
      rest     |= ((one_short ? ~magnitude : magnitude) & beyond) != '0;
      magnitude = one_short ? magnitude | beyond : magnitude & ~beyond;
    end
    tail = 3'(magnitude[FrameBits-25-:2]) + 3'(one_short && !rest);
    return '{
        exponent: exponent + 9'd1 - 9'(places), significand: magnitude[FrameBits-1-:24],
        carry: tail[2], tail: {tail[1:0], rest}
    };
  endfunction

  // The pipeline ----------------------------------------------------------------------------------

  aligned_t aligned_q [Lanes];
  summary_t summary_q [Lanes];
  frame_t magnitude_q [Lanes];
  outline_t outline_q [Lanes];
  digits_t digits_q [Lanes];

  always_ff @(posedge clk_i) begin
    if (valid_q[2])
      for (int l = 0; l < Lanes; l++) begin
        digits_q[l]  <= normalise(magnitude_q[l], summary_q[l].one_short, summary_q[l].exponent);
        outline_q[l] <= summary_q[l].outline;
        if (summary_q[l].subtracts && !summary_q[l].one_short && magnitude_q[l] == '0)
          outline_q[l].sign <= summary_q[l].outline.mode == Down;
      end

    if (valid_q[1])
      for (int l = 0; l < Lanes; l++) begin
        automatic aligned_t aligned = aligned_q[l];
        automatic outline_t outline = aligned.outline;
        automatic frame_t sum = placed_addend(aligned.addend, aligned.sixteens)
            + (placed_product(product[l], aligned.lowered) ^ {FrameBits{aligned.subtracts}});
        automatic logic one_short = aligned.subtracts && !sum[FrameBits-1];
        outline.sign   ^= one_short;
        magnitude_q[l] <= aligned.subtracts && !one_short ? ~sum : sum;
        summary_q[l]   <= '{outline, aligned.subtracts, one_short, aligned.exponent};
      end

    if (valid_q[0])
      for (int l = 0; l < Lanes; l++) aligned_q[l] <= align(a_i[l], b_i[l], c_i[l], rounding_i[l]);
  end

  always_comb begin
    result_o = 'x;
    flags_o  = 'x;
    if (valid_q[3])
      for (int l = 0; l < Lanes; l++) {flags_o[l], result_o[l]} = round(outline_q[l], digits_q[l]);
  end
endmodule

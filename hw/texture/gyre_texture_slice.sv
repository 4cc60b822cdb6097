// Converts one channel of four texels, and blends them into a floating-point number.
//
// Every format becomes a sign, 24 bits of magnitude and an exponent. The four are aligned to the
// largest exponent and summed with their weights. Integers, and single floats, go round all that.
module gyre_texture_slice
  import gyre_spec_pkg::*, gyre_pkg::*, gyre_float_pkg::*, gyre_texture_pkg::*;
#(
  parameter int Slice = 0
) (
  input  logic                  clk_i,
  input  pass_t                 passes_i [FilterStages+1],  // In each stage, from the input on
  input  word_t                 words_i [Corners],
  input  logic [2*WeightBits:0] weights_i [Corners],  // A cycle later
  output word_t                 value_o
);
  localparam int SumBits = 24 + 2 * WeightBits;

  typedef struct packed {
    logic        negative, infinite, nan;
    logic [7:0]  exponent;
    logic [23:0] magnitude;
  } term_t;

  typedef struct packed {
    logic       verbatim, nan, infinite, negative;
    logic [7:0] exponent;
    word_t      word;  // The result, if it is verbatim
  } outcome_t;

  // The channel, extended with its sign if it has one.
  function automatic word_t extracted(pass_t pass, word_t word, logic [1:0] start);
    channel_t channel = channel_of(pass.first, Slice);
    logic [1:0] place;
    if (pass.sample.swapped && !channel[0]) channel[1] = !channel[1];
    place = start | channel << pass.sample.channel_size;
    return narrowed(word, place, pass.sample.channel_size,
                    pass.sample.kind inside {TexelKindSnorm, TexelKindSigned});
  endfunction

  // Dividing by 2^n - 1 repeats the digits. What does not fit is added after the sum.
  function automatic term_t converted(sample_t sample, word_t raw);
    logic [15:0] size = raw[31] ? -raw[15:0] : raw[15:0];
    logic is_byte = sample.channel_size == 2'd0;
    term_t term = '{exponent: 8'(Bias - 1), default: '0};
    case (sample.kind)
      TexelKindUnorm: term.magnitude = is_byte ? {3{raw[7:0]}} : {raw[15:0], 8'b0};
      TexelKindSnorm: begin
        term.negative  = raw[31];
        term.magnitude = is_byte ? {{3{size[6:0] | {7{size[7]}}}}, 3'b0}
                                 : {size[14:0] | {15{size[15]}}, 9'b0};
      end
      default:
        if (sample.channel_size[1])
          term = '{raw[31], is_infinite(raw), is_nan(raw), scale(raw), significand(raw)};
        else
          term = '{
              negative: raw[15], infinite: raw[14:0] == 15'h7c00, nan: raw[14:0] > 15'h7c00,
              exponent: 8'(raw[14:10]) + 8'(raw[14:10] == '0) + 8'(Bias - 15),
              magnitude: {raw[14:10] != '0, raw[9:0], 13'b0}
          };
    endcase
    return term;
  endfunction

  function automatic logic [SumBits-1:0] further_digits(sample_t sample, logic [SumBits-1:0] sum);
    case (sample.kind)
      TexelKindUnorm: return sample.channel_size == 2'd0 ? sum >> 24 : sum >> 16;
      TexelKindSnorm: return sample.channel_size == 2'd0 ? sum >> 21 : sum >> 15;
      default:        return '0;
    endcase
  endfunction

  function automatic logic [7:0] larger(logic [7:0] one, logic [7:0] other);
    return one > other ? one : other;
  endfunction

  word_t raw_q [Corners];
  term_t terms_q [Corners], held_terms_q [Corners];
  logic [2*WeightBits:0] weights_q [Corners], held_weights_q [Corners];
  logic signed [24:0] aligned_q [Corners];
  logic signed [17:0] factors_q [Corners];
  logic [SumBits:0] products [Corners], sum_q;
  logic [SumBits-1:0] size_q, digits_q;
  logic [24:0] leading_q;
  logic [5:0] places_q;
  outcome_t outcomes_q [2:FilterStages-1];

  gyre_product #(.Count(Corners), .ABits(25), .BBits(18), .ProductBits(SumBits + 1)) weighing (
    .clk_i, .valid_i(passes_i[4].valid), .a_i(aligned_q), .b_i(factors_q), .product_o(products)
  );

  always_ff @(posedge clk_i) begin
    for (int s = FilterStages - 2; s >= 2; s--)
      if (passes_i[s].valid) outcomes_q[s+1] <= outcomes_q[s];

    // Round, with ties away from zero. A subnormal result becomes zero.
    if (passes_i[9].valid) begin
      automatic outcome_t outcome = outcomes_q[9];
      automatic logic normal = leading_q[24] && outcome.exponent > 8'(places_q);
      automatic logic [30:0] rounded = {outcome.exponent - 8'(places_q), leading_q[23:1]}
                                     + 31'(leading_q[0]);
      value_o <= outcome.verbatim ? outcome.word : outcome.nan ? QuietNan
               : {outcome.negative, outcome.infinite ? Infinity[30:0] : normal ? rounded : '0};
    end

    if (passes_i[8].valid) begin
      automatic logic [SumBits-1:0] digits = digits_q;
      automatic logic [5:0] places;
      for (int level = 5; level >= 0; level--) begin
        places[level] = digits >> (SumBits - (1 << level)) == '0;
        if (places[level]) digits <<= 1 << level;
      end
      leading_q <= digits[SumBits-1-:25];
      places_q  <= places;
    end

    if (passes_i[7].valid) digits_q <= size_q + further_digits(passes_i[7].sample, size_q);

    if (passes_i[6].valid) begin
      size_q <= SumBits'(sum_q[SumBits] ? -sum_q : sum_q);
      if (sum_q[SumBits] && !outcomes_q[6].infinite) outcomes_q[7].negative <= 1'b1;
    end

    if (passes_i[5].valid) sum_q <= (products[0] + products[1]) + (products[2] + products[3]);

    if (passes_i[3].valid)
      for (int c = 0; c < Corners; c++) begin
        automatic logic [7:0] places = outcomes_q[3].exponent - held_terms_q[c].exponent;
        aligned_q[c] <= places[7:5] != '0 ? '0 : 25'(held_terms_q[c].magnitude) >> places[4:0];
        factors_q[c] <= held_terms_q[c].negative ? -18'(held_weights_q[c]) : 18'(held_weights_q[c]);
      end

    if (passes_i[2].valid) begin
      automatic logic nan = 1'b0, all_negative = 1'b1;
      automatic logic [1:0] infinities = '0;  // By their sign
      for (int c = 0; c < Corners; c++) begin
        nan          |= terms_q[c].nan;
        all_negative &= terms_q[c].negative;
        infinities   |= 2'(terms_q[c].infinite) << terms_q[c].negative;
      end
      held_terms_q           <= terms_q;
      held_weights_q         <= weights_q;
      outcomes_q[3].nan      <= nan || infinities == '1;
      outcomes_q[3].infinite <= infinities != '0;
      outcomes_q[3].negative <= all_negative || infinities[1];
      outcomes_q[3].exponent <= larger(larger(terms_q[0].exponent, terms_q[1].exponent),
                                       larger(terms_q[2].exponent, terms_q[3].exponent));
    end

    // A texel without weight is -0, which changes no sum.
    if (passes_i[1].valid) begin
      automatic sample_t sample = passes_i[1].sample;
      for (int c = 0; c < Corners; c++)
        terms_q[c] <= weights_i[c] == '0 ? '{negative: 1'b1, default: '0}
            : converted(sample, raw_q[c]);
      weights_q     <= weights_i;
      outcomes_q[2] <= '{
          verbatim: sample.kind inside {TexelKindUnsigned, TexelKindSigned}
                 || (sample.channel_size[1] && !sample.linear),
          word: raw_q[0], default: '0
      };
    end

    if (passes_i[0].valid)
      for (int c = 0; c < Corners; c++)
        raw_q[c] <= passes_i[0].sample.outside[c] ? '0
                  : extracted(passes_i[0], words_i[c], passes_i[0].bytes[c]);
  end
endmodule

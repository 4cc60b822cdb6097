// Feeds the floating-point units and the divider, and keeps each destination beside its result.
module gyre_float_pipeline
  import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_float_pkg::*;
(
  input  logic           clk_i,
  input  logic           rst_i,
  // Issue
  output logic           divider_ready_o,  // In the next cycle, unless a division issues in this
  // Operand fetch
  input  issued_t        next_i,
  input  issued_t        issued_i,
  input  lane_words_t    operands_i [3],
  // Rounding modes and exceptions
  input  lane_rounding_t rounding_i,
  output destination_t   raised_by_o [3],
  output lane_flags_t    raised_o [3],
  // Write-back
  output destination_t   result_o,  // A cycle before its data
  output lane_words_t    data_o,
  output lane_words_t    to_int_o,  // The main pipeline writes it, a cycle after execute
  output destination_t   quotient_o,
  output lane_words_t    quotient_data_o,
  input  logic           quotient_taken_i
);
  op_e next_op;
  unit_e next_unit;
  logic divided, divider_free_q;

  assign next_op   = next_i.instruction.decoded.op;
  assign next_unit = next_i.valid ? next_i.instruction.decoded.unit : UnitNone;

  gyre_fpu fpu (
    .clk_i, .next_valid_i(next_unit == UnitFloat), .next_op_i(next_op),
    .a_i(operands_i[0]), .b_i(operands_i[1]), .c_i(operands_i[2]), .rounding_i,
    .result_o(data_o), .flags_o(raised_o[0])
  );

  gyre_float_to_int float_to_int (
    .clk_i, .next_valid_i(next_unit == UnitFloatToInt), .next_op_i(next_op),
    .a_i(operands_i[0]), .b_i(operands_i[1]), .rounding_i,
    .result_o(to_int_o), .flags_o(raised_o[1])
  );

  gyre_divider divider (
    .clk_i, .rst_i, .next_valid_i(next_unit == UnitDivide), .next_op_i(next_op),
    .a_i(operands_i[0]), .b_i(operands_i[1]), .rounding_i, .mask_i(issued_i.lanes),
    .done_o(divided), .result_o(quotient_data_o), .flags_o(raised_o[2]), .taken_i(quotient_taken_i)
  );

  function automatic destination_t destination_if(unit_e unit);
    destination_if        = destination(issued_i);
    destination_if.valid &= issued_i.instruction.decoded.unit == unit;
  endfunction

  destination_t in_fpu_q [1:FmaLatency-1];
  destination_t to_int_q, dividing, in_divider_q;

  assign dividing        = destination_if(UnitDivide);
  assign divider_ready_o = quotient_taken_i || (divider_free_q && next_unit != UnitDivide);

  always_ff @(posedge clk_i) begin
    in_fpu_q[1] <= destination_if(UnitFloat);
    for (int s = 2; s < FmaLatency; s++) in_fpu_q[s] <= in_fpu_q[s-1];
    to_int_q <= destination_if(UnitFloatToInt);
    if (dividing.valid) in_divider_q <= dividing;
    divider_free_q <= divider_ready_o || rst_i;
    if (rst_i) for (int s = 1; s < FmaLatency; s++) in_fpu_q[s].valid <= 1'b0;
  end

  always_comb begin
    result_o             = in_fpu_q[FmaLatency-2];
    result_o.rd.is_float = 1'b1;
    quotient_o           = in_divider_q;
    quotient_o.valid     = divided;
    raised_by_o          = '{in_fpu_q[FmaLatency-1], to_int_q, quotient_o};
  end
endmodule

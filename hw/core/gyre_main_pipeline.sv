// Executes integer and control instructions, and writes integer results back.
//
// The ALU writes in the cycle in which it executes. Everything else takes one more, and so does
// an ALU result that finds the write port taken. Nothing here ever stalls.
module gyre_main_pipeline import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic                  clk_i,
  input  logic                  rst_i,
  input  logic [15:0]           textures_i,
  // Operand fetch
  input  issued_t               next_i,
  input  op_e                   next_alu_op_i,
  input  issued_t               issued_i,
  input  pc_t                   other_pc_i,
  input  lane_words_t           a_i,
  input  lane_words_t           b_i,
  // Results from elsewhere: in this cycle, and in the next
  input  logic [Lanes-1:0][7:0] fcsr_i,
  input  lane_words_t           from_float_i,
  // Paths, fetch and barriers
  input  lane_mask_t            next_live_i,
  output lane_mask_t            completed_o,
  output split_t                split_o,
  output redirect_t             redirect_o,
  output logic                  whole_warp_arrives_o,
  output fault_t                fault_o,
  output logic                  lacks_texture_o,  // One cause of it, and sooner
  // Load/store unit
  output lane_words_t           addresses_o,
  // Write-back. The data follows its destination by a cycle.
  output destination_t          result_o,
  output lane_words_t           data_o
);
  decoded_t decoded;
  word_t bits, target;
  lane_words_t alu_result, product;
  lane_mask_t condition, retrying, live_q;
  logic bad_jump;

  assign decoded     = issued_i.instruction.decoded;
  assign bits        = issued_i.instruction.bits;
  assign completed_o = issued_i.lanes & ~retrying;

  // Only an exit changes them, and nothing of its warp follows that closely.
  always_ff @(posedge clk_i) live_q <= next_live_i;

  gyre_alu alu (
    .clk_i, .next_valid_i(next_i.valid), .next_op_i(next_alu_op_i), .a_i, .b_i,
    .result_o(alu_result), .sum_o(addresses_o), .condition_o(condition)
  );

  gyre_multiplier multiplier (
    .clk_i,
    .next_valid_i(next_i.valid && next_i.instruction.decoded.unit == UnitMultiply),
    .next_op_i(next_i.instruction.decoded.op), .a_i, .b_i, .result_o(product)
  );

  gyre_branch branch (
    .issued_i, .other_pc_i, .a_i, .b_i, .condition_i(condition),
    .live_i(live_q), .split_o, .redirect_o, .whole_warp_arrives_o,
    .retrying_o(retrying), .bad_jump_o(bad_jump), .target_o(target)
  );

  // Faults ----------------------------------------------------------------------------------------

  logic reads_id;
  lane_mask_t lacks_texture;

  always_comb begin
    texture_handle_t handle;
    {lacks_texture, handle} = '0;
    if (decoded.unit == UnitTexture)
      for (int l = 0; l < Lanes; l++) begin
        handle           = a_i[l];
        lacks_texture[l] = issued_i.lanes[l]
            && (TextureEnabled == 0 || 16'(handle.index) >= textures_i);
      end
  end

  assign lacks_texture_o = lacks_texture != '0;
  assign reads_id        = decoded.unit == UnitCsr && bits[31:24] == CsrGlobalIdX[11:4]
                        && bits[19:15] == '0 && !(decoded.op inside {OpCsrrw, OpCsrrwi});

  always_comb begin
    fault_o = '{
        cause: FaultNone, warp: issued_i.warp, lane: first_lane(issued_i.lanes), pc: issued_i.pc,
        address: bad_jump ? target : issued_i.instruction.outside ? pc_address(issued_i.pc) : '0
    };
    if (issued_i.valid) begin
      if (lacks_texture_o)
        {fault_o.cause, fault_o.lane} = {FaultBadTexture, first_lane(lacks_texture)};
      else if (bad_jump || issued_i.instruction.outside) fault_o.cause = FaultBadJump;
      else if (decoded.op == OpEbreak) fault_o.cause = FaultBreakpoint;
      else if (decoded.op == OpIllegal
               || (decoded.unit == UnitCsr && !reads_id && !is_fcsr(bits[31:20])))
        fault_o.cause = FaultIllegalInstruction;
    end
  end

  // Write-back ------------------------------------------------------------------------------------

  destination_t now;
  unit_e second_unit_q;
  lane_words_t second_data_q;
  logic from_alu, writes_at_once, second_q;
  lane_mask_t votes;

  function automatic logic is_from_alu(instruction_t one);
    return one.decoded.unit == UnitAlu || (one.decoded.unit == UnitCsr && one.bits[31]);
  endfunction

  always_comb begin
    now            = destination(issued_i);
    now.valid     &= !(decoded.unit inside {UnitMemory, UnitDivide, UnitFloat, UnitTexture});
    now.lanes      = completed_o;
    from_alu       = is_from_alu(issued_i.instruction);
    writes_at_once = from_alu && !second_q;
    votes          = '0;
    if (decoded.op == OpGyBallot)
      for (int l = 0; l < Lanes; l++) votes[l] = issued_i.lanes[l] && a_i[l] != '0;
  end

  function automatic word_t shuffled(lane_t own, word_t index);
    lane_t source = Lanes > 1 ? lane_t'(index) : '0;
    if (!issued_i.lanes[source]) source = own;
    return a_i[source];
  endfunction

  always_ff @(posedge clk_i) begin
    second_q      <= now.valid && !writes_at_once && !rst_i;
    second_unit_q <= decoded.unit;
    if (now.valid && !writes_at_once)
      for (int l = 0; l < Lanes; l++)
        if (from_alu) second_data_q[l] <= alu_result[l];
        else if (decoded.unit == UnitBranch) second_data_q[l] <= pc_address(other_pc_i);
        else if (decoded.unit == UnitCsr) second_data_q[l] <= word_t'(fcsr_i[l]);
        else if (decoded.op == OpGyBallot) second_data_q[l] <= word_t'(votes) & b_i[l];
        else second_data_q[l] <= shuffled(lane_t'(l), b_i[l]);
  end

  always_comb
    if (now.valid && !writes_at_once) begin
      result_o = now;
    end else begin
      result_o        = destination(next_i);
      result_o.valid &= is_from_alu(next_i.instruction);
    end

  assign data_o = !second_q ? alu_result : second_unit_q == UnitMultiply ? product
                : second_unit_q == UnitFloatToInt ? from_float_i : second_data_q;
endmodule

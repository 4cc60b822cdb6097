// The stage before issue: each warp's next instruction moves into a register of its own once
// nothing but the scheduler and a full unit can hold it back. Checking and choosing thus get a
// cycle each, and choosing starts from one flip-flop for each warp.
module gyre_staging import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic         clk_i,
  input  logic         rst_i,
  input  logic         stop_i,
  // Instruction buffers
  input  warp_mask_t   next_valid_i,
  input  pc_t          next_pc_i [Warps],
  input  instruction_t next_i [Warps],
  output warp_mask_t   taken_o,
  output warp_mask_t   hold_o,  // Those whose instruction ends in a split
  // The state of the warps
  input  warp_mask_t   running_i,
  input  warp_mask_t   at_barrier_i,
  input  warp_mask_t   on_path_i,
  input  lane_mask_t   active_i [Warps],
  input  warp_mask_t   operands_ready_i,
  input  warp_mask_t   missed_i,
  // What may issue in the next cycle
  input  queues_t      has_room_i,  // Not counting what issues in this one
  input  warp_mask_t   allowed_i,
  // Issue
  output warp_mask_t   valid_o,
  output warp_mask_t   ready_o,
  output staged_t      staged_o [Warps],
  output stalls_t      stalls_o,
  input  warp_mask_t   issued_i
);
  warp_mask_t present, staying, filled, unit_full;
  queues_t needs [Warps], needs_q [Warps], has_room;

  // An indexed access swaps its two registers, since the ALU shifts its first operand.
  function automatic main_reads_t reads_of(instruction_t one);
    if (one.decoded.immediate == ImmScale)
      return {one.bits[24:20], one.bits[19:15], one.bits[11:7]};
    return {one.bits[19:15], one.bits[24:20], one.bits[24:20]};
  endfunction

  assign present = on_path_i & ~at_barrier_i & next_valid_i;
  assign staying = valid_o & ~issued_i;
  assign taken_o = stop_i ? '0 : present & operands_ready_i & ~staying;
  assign filled  = staying | taken_o;

  function automatic queues_t needs_of(unit_e unit);
    return '{
        memory: unit == UnitMemory,
        divider: unit == UnitDivide,
        texture: unit == UnitTexture && TextureEnabled != 0
    };
  endfunction

  // The divider takes one instruction, and the queues keep a place spare for the one that issues.
  always_comb begin
    warp_mask_t dividing;
    for (int w = 0; w < Warps; w++) dividing[w] = needs_q[w].divider;
    has_room          = has_room_i;
    has_room.divider &= (issued_i & dividing) == '0;
  end

  always_comb
    for (int w = 0; w < Warps; w++) begin
      hold_o[w]    = taken_o[w] && next_i[w].holds;
      needs[w]     = staying[w] ? needs_q[w] : needs_of(next_i[w].decoded.unit);
      unit_full[w] = (needs[w] & ~has_room) != '0;
    end

  always_ff @(posedge clk_i) begin
    valid_o <= rst_i ? '0 : filled;
    ready_o <= rst_i ? '0 : filled & ~unit_full & allowed_i;
    needs_q <= needs;
    // Whether or not it is taken, which is known late.
    for (int w = 0; w < Warps; w++)
      if (next_valid_i[w] && !staying[w])
        staged_o[w] <= '{active_i[w], next_pc_i[w], reads_of(next_i[w]), next_i[w]};
    stalls_o <= '{
        unit: filled & unit_full,
        dependency: ~filled & present & ~missed_i,
        control: ~filled & running_i & ~on_path_i,
        fetch: ~filled & on_path_i & ~at_barrier_i & ~next_valid_i,
        miss: ~filled & present & missed_i,
        barrier: ~filled & running_i & at_barrier_i
    };
    if (rst_i) stalls_o <= '0;
  end
endmodule

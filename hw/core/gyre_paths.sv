// Divergence: which lanes of each warp are running, and where the others wait.
//
// A warp runs one path at a time. Its other live lanes have PCs of their own, in RAM, and are
// runnable, resting or blocked at a barrier. The lowest runnable PC goes first, so paths merge
// where they meet. Each warp keeps that PC in a register, and issue pays one compare against it.
// When the running path reaches it, or ends, a selector that the warps share takes over.
module gyre_paths import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic        clk_i,
  input  logic        rst_i,
  input  warp_start_t start_i,
  // Instruction buffers and staging
  input  warp_mask_t  next_valid_i,
  input  pc_t         next_pc_i [Warps],
  input  warp_mask_t  hold_i,       // Has staged an instruction that ends in a split
  output warp_mask_t  running_o,
  output warp_mask_t  on_path_o,    // May issue its next instruction
  output lane_mask_t  live_o [Warps],
  output lane_mask_t  active_o [Warps],
  // Execute
  input  split_t      split_i,
  input  warp_mask_t  progress_i,   // Has completed an instruction
  // Progress guard
  output warp_mask_t  divergent_o,  // Has lanes that could run in place of these
  input  warp_mask_t  tired_i,
  output warp_mask_t  rested_o,
  // Never in the same cycle as a split
  output redirect_t   redirect_o,
  output warp_mask_t  all_blocked_o,
  output fault_t      fault_o
);
  lane_mask_t resting_q [Warps], blocked_q [Warps];
  lane_mask_t lowest_q [Warps];  // The runnable lanes at the lowest PC
  pc_t lowest_pc_q [Warps];
  warp_mask_t held_q;
  warp_mask_t progressed_q;      // Since its resting lanes last woke

  // The selector ----------------------------------------------------------------------------------

  typedef enum logic [1:0] {
    Idle,
    Switch,  // Merge with the lowest path, change over to it, or wake lanes if there is none
    Scan     // Find the lowest among `unsorted_q`, one distinct PC a cycle
  } state_e;

  state_e state_q;
  warp_t warp_q, chosen;
  lane_mask_t unsorted_q, unsorted_d;
  logic stuck_q, requested, finishing;
  warp_mask_t overtaken, unsettled, selected;

  always_comb
    for (int w = 0; w < Warps; w++) begin
      running_o[w]   = live_o[w] != '0;
      divergent_o[w] = (lowest_q[w] | resting_q[w]) != '0;
      overtaken[w]   = active_o[w] == '0 || (next_valid_i[w]
                    && (tired_i[w] || (lowest_q[w] != '0 && next_pc_i[w] >= lowest_pc_q[w])));
    end

  assign selected  = warp_bit(state_q != Idle, warp_q);
  assign unsettled = running_o & ~held_q & ~selected & overtaken;
  assign on_path_o = ~held_q & ~selected & ~overtaken;

  gyre_arbiter #(.Count(Warps)) arbiter (
    .clk_i, .rst_i,
    .requests_i(unsettled), .valid_o(requested), .grant_o(chosen), .one_hot_o(),
    .served_i(finishing)
  );

  // A split has the RAM and the redirect first.
  logic switching, scanning, merges, changes_over, wakes, unblocks;
  lane_mask_t active, lowest, resting, same_pc;
  pc_t waiting_pcs [Lanes];
  pc_t running_pc, scanned_pc;

  always_comb begin
    switching    = state_q == Switch && !split_i.valid;
    scanning     = state_q == Scan && !split_i.valid;
    running_pc   = next_pc_i[warp_q];
    active       = active_o[warp_q];
    lowest       = lowest_q[warp_q];
    resting      = resting_q[warp_q] | (tired_i[warp_q] ? active : '0);
    merges       = active != '0 && !tired_i[warp_q] && running_pc == lowest_pc_q[warp_q];
    changes_over = !merges && lowest != '0;
    wakes        = lowest == '0 && resting != '0;
    // A path that tires as it merges comes here once more, with no other lanes to turn to.
    unblocks     = lowest == '0 && resting_q[warp_q] == '0 && active == '0;

    scanned_pc = waiting_pcs[first_lane(unsorted_q)];
    same_pc    = '0;
    if (state_q == Scan)
      for (int l = 0; l < Lanes; l++) same_pc[l] = unsorted_q[l] && waiting_pcs[l] == scanned_pc;

    if (state_q == Scan) unsorted_d = unsorted_q & ~same_pc;
    else if (wakes) unsorted_d = resting;
    else if (unblocks) unsorted_d = blocked_q[warp_q];
    else unsorted_d = live_o[warp_q]
        & ~(lowest | resting | blocked_q[warp_q] | (merges ? active : '0));
    finishing = state_q == Idle || (!split_i.valid && unsorted_d == '0);
  end

  assign redirect_o    = '{valid: switching && changes_over, warp: warp_q, pc: lowest_pc_q[warp_q]};
  assign rested_o      = warp_bit(switching && tired_i[warp_q], warp_q);
  assign all_blocked_o = warp_bit(switching && unblocks, warp_q);
  assign fault_o       = '{
      cause: state_q == Scan && stuck_q ? FaultDeadlock : FaultNone,
      warp: warp_q, lane: first_lane(unsorted_q), pc: scanned_pc, address: '0
  };

  always_ff @(posedge clk_i) begin
    if (switching) stuck_q <= wakes && !progressed_q[warp_q];
    if (switching || scanning) begin
      state_q    <= Scan;
      unsorted_q <= unsorted_d;
    end
    if (finishing) begin
      state_q <= requested ? Switch : Idle;
      if (requested) warp_q <= chosen;
    end
    if (rst_i) state_q <= Idle;
  end

  // The warps' state ------------------------------------------------------------------------------

  // Lanes that leave a path store their PC. Those that are runnable compete to be the lowest.
  // That takes a cycle longer, in which the path can only stage an instruction that lies below
  // them.
  warp_t changed_warp, contending_warp_q;
  lane_mask_t parked, contenders, contenders_q;
  pc_t parked_pc, contending_pc, contending_pc_q;

  always_comb
    if (split_i.valid) begin
      changed_warp  = split_i.warp;
      parked        = active_o[split_i.warp];  // Known sooner, and harmless to those that stay
      parked_pc     = split_i.pc;
      contenders    = split_i.fate == FateWait ? split_i.leaving : '0;
      contending_pc = split_i.pc;
    end else begin
      changed_warp  = warp_q;
      parked        = state_q == Switch ? active : '0;
      parked_pc     = running_pc;
      contenders    = same_pc;
      contending_pc = scanned_pc;
    end

  for (genvar l = 0; l < Lanes; l++) begin : g_lane
    gyre_table #(.Width($bits(pc_t)), .Depth(Warps)) pcs (
      .clk_i,
      .write_i(parked[l]), .write_address_i(changed_warp), .write_data_i(parked_pc),
      .read_address_i(warp_q), .read_data_o(waiting_pcs[l])
    );
  end

  always_ff @(posedge clk_i) begin
    held_q       <= held_q & ~warp_bit(split_i.valid, split_i.warp) | hold_i;
    progressed_q <= progressed_q & ~warp_bit(switching && wakes, warp_q) | progress_i
                  | warp_bit(start_i.valid, start_i.warp);

    contenders_q      <= rst_i ? '0 : contenders;
    contending_warp_q <= changed_warp;
    contending_pc_q   <= contending_pc;
    if (contenders_q != '0) begin
      if (lowest_q[contending_warp_q] == '0
          || contending_pc_q < lowest_pc_q[contending_warp_q]) begin
        lowest_q[contending_warp_q]    <= contenders_q;
        lowest_pc_q[contending_warp_q] <= contending_pc_q;
      end else if (contending_pc_q == lowest_pc_q[contending_warp_q]) begin
        lowest_q[contending_warp_q] <= lowest_q[contending_warp_q] | contenders_q;
      end
    end

    if (split_i.valid || switching)
      for (int w = 0; w < Warps; w++)
        if (split_i.valid && split_i.warp == warp_t'(w)) begin
          active_o[w] <= active_o[w] & ~split_i.leaving;
          case (split_i.fate)
            FateRest:  resting_q[w] <= resting_q[w] | split_i.leaving;
            FateBlock: blocked_q[w] <= blocked_q[w] | split_i.leaving;
            FateExit:  live_o[w] <= live_o[w] & ~active_o[w];
            default: ;
          endcase
        end else if (switching && selected[w]) begin
          active_o[w]  <= merges ? active | lowest : lowest;
          lowest_q[w]  <= '0;
          resting_q[w] <= wakes ? '0 : resting;
          if (unblocks) blocked_q[w] <= '0;
        end

    if (start_i.valid) begin
      live_o[start_i.warp]   <= start_i.lanes;
      active_o[start_i.warp] <= start_i.lanes;
    end

    if (rst_i) begin
      held_q <= '0;
      for (int w = 0; w < Warps; w++) begin
        live_o[w]    <= '0;
        active_o[w]  <= '0;
        lowest_q[w]  <= '0;
        resting_q[w] <= '0;
        blocked_q[w] <= '0;
      end
    end else if (state_q == Switch) begin
      assert ((active & lowest) == '0 && ((active | lowest | resting) & ~live_o[warp_q]) == '0);
    end
  end

`ifdef GYRE_TRACE
  // What the proof assumes of the other units.
  always_ff @(posedge clk_i)
    if (!rst_i) begin
      if (state_q == Switch) assert (active == '0 || next_valid_i[warp_q]);
      if (split_i.valid && split_i.fate == FateExit)
        assert (split_i.leaving == active_o[split_i.warp]);
    end
`endif
endmodule

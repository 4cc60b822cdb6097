// No lane is lost or run twice, in any program of four addresses. Each lane has a PC of its own here.
// A lane runs only at that PC, one that is ready to run is never overlooked, and lanes pass a
// barrier only when all the warp's live lanes are there.
module paths_proof import gyre_config_pkg::*, gyre_pkg::*; (
  input logic                  clk_i,
  input logic                  rst_i,
  input warp_start_t           start_i,
  input warp_mask_t            fetched_i,
  input warp_mask_t            step_i,
  input warp_mask_t            holds_i,
  input logic [Warps-1:0][1:0] target_i,  // Where a path goes on, or what fetch shows meanwhile
  input split_t                split_i,
  input warp_mask_t            tires_i
);
  typedef logic [1:0] place_t;

  logic rst;
  warp_start_t start;
  split_t split;
  redirect_t redirect;
  warp_mask_t held_q, tired_q, stays_q, fetched, steps, on_path, divergent, rested, all_blocked;
  pc_t next_pc [Warps];
  place_t path_q [Warps], places_q [Warps][Lanes];
  lane_mask_t live [Warps], active [Warps], live_q [Warps], blocked_q [Warps];

  first_reset reset (.clk_i, .rst_i, .rst_o(rst));
  gyre_paths unit (
    .clk_i, .rst_i(rst), .start_i(start), .next_valid_i(fetched), .next_pc_i(next_pc),
    .hold_i(steps & holds_i), .running_o(), .on_path_o(on_path), .live_o(live), .active_o(active),
    .split_i(split), .progress_i('1), .divergent_o(divergent), .tired_i(tired_q),
    .rested_o(rested), .redirect_o(redirect), .all_blocked_o(all_blocked), .fault_o()
  );

  assign fetched = fetched_i | stays_q;
  assign steps   = step_i & on_path & fetched;

  always_comb begin
    start          = start_i;
    start.valid   &= live_q[start.warp] == '0;
    split          = split_i;
    split.valid   &= held_q[split.warp];
    split.leaving  = active[split.warp] & (split.fate == FateExit ? '1 : split.leaving);
    split.pc       = pc_t'(place_t'(split.pc));
    for (int w = 0; w < Warps; w++) next_pc[w] = pc_t'(fetched[w] ? path_q[w] : target_i[w]);
  end

  always_ff @(posedge clk_i) begin
    held_q  <= rst ? '0 : held_q & ~warp_bit(split.valid, split.warp) | steps & holds_i;
    // An instruction stays in its buffer until it is staged, or the path goes elsewhere.
    stays_q <= fetched & ~steps & ~held_q & ~warp_bit(redirect.valid, redirect.warp);
    // As in gyre_progress, after any number of jumps.
    tired_q <= rst ? '0 : (tired_q | tires_i) & divergent & ~rested;
    if (redirect.valid) path_q[redirect.warp] <= place_t'(redirect.pc);
    for (int w = 0; w < Warps; w++) begin
      automatic logic starts = start.valid && start.warp == w;
      automatic logic splits = split.valid && split.warp == w;
      if (starts || splits || steps[w]) begin
        path_q[w] <= target_i[w];
        for (int l = 0; l < Lanes; l++)
          if (splits && split.leaving[l]) places_q[w][l] <= place_t'(split.pc);
          else if (starts || active[w][l]) places_q[w][l] <= target_i[w];
      end
      if (starts) live_q[w] <= start.lanes;
      if (splits && split.fate == FateExit) live_q[w] <= live_q[w] & ~split.leaving;
      if (splits && split.fate == FateBlock) blocked_q[w] <= blocked_q[w] | split.leaving;
      if (all_blocked[w]) blocked_q[w] <= '0;
      if (rst) {live_q[w], blocked_q[w]} <= '0;
    end
  end

  for (genvar w = 0; w < Warps; w++) begin : g_warp
    logic settled;
    lane_mask_t waiting, lowest;

    assign settled = !unit.selected[w] && (unit.contenders_q == '0 || unit.contending_warp_q != w);
    assign waiting = live_q[w] & ~(active[w] | unit.resting_q[w] | blocked_q[w]);

    always_comb begin
      lowest = waiting;
      for (int l = 0; l < Lanes; l++)
        for (int other = 0; other < Lanes; other++)
          if (waiting[other] && places_q[w][other] < places_q[w][l]) lowest[l] = 1'b0;
    end

    always_ff @(posedge clk_i)
      if (!rst) begin
        assert (live[w] == live_q[w] && unit.blocked_q[w] == blocked_q[w]);
        assert ((active[w] & (~live_q[w] | blocked_q[w] | unit.resting_q[w])) == '0);
        if (all_blocked[w]) assert (blocked_q[w] == live_q[w]);
        if (settled) assert (unit.lowest_q[w] == lowest);
        for (int l = 0; l < Lanes; l++) if (active[w][l]) assert (places_q[w][l] == path_q[w]);
      end
  end
endmodule

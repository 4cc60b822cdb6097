// Chooses what enters the two pipelines in each cycle, and says why when nothing does.
//
// The main pipeline takes integer, memory and control instructions, and the floating-point one
// those of another warp beside it. An instruction that crosses between the register files, or
// divides, takes both.
module gyre_issue import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic        clk_i,
  input  logic        rst_i,
  input  warp_start_t start_i,
  // Staging
  input  warp_mask_t  waiting_i,
  input  warp_mask_t  ready_i,
  input  staged_t     staged_i [Warps],
  input  stalls_t     stalls_i,
  input  warp_mask_t  missed_i,
  output warp_mask_t  issued_o,
  output warp_mask_t  allowed_o,  // In the next cycle
  // Operand fetch
  output issued_t     main_o,
  output issued_t     float_o,
  output counter_e    stall_o  // Why a slot stayed empty
);
  warp_mask_t uses_main, uses_float;

  always_comb
    for (int w = 0; w < Warps; w++) begin
      uses_main[w]  = staged_i[w].instruction.uses_main;
      uses_float[w] = staged_i[w].instruction.uses_float;
    end

  // The guard watches one warp at a time. Once that has been passed over for long, nothing else
  // issues until it has.
  warp_t guarded_q;
  logic [8:0] patience_q;

  assign allowed_o = patience_q[8] ? warp_bit(1'b1, guarded_q) : '1;

  always_ff @(posedge clk_i)
    if (rst_i || !waiting_i[guarded_q] || issued_o[guarded_q]) begin
      guarded_q  <= rst_i || guarded_q == warp_t'(Warps - 1) ? '0 : guarded_q + 1'b1;
      patience_q <= '0;
    end else if (!patience_q[8]) begin
      patience_q <= patience_q + 1'b1;
    end

  warp_mask_t older_q [Warps];

  always_ff @(posedge clk_i)
    if (start_i.valid)
      for (int w = 0; w < Warps; w++)
        older_q[w] <= ~warp_bit(1'b1, start_i.warp)
            & (start_i.warp == warp_t'(w) ? '1 : older_q[w]);

  // The first scheduler fills the main slot, and with single issue both.
  warp_mask_t candidates [IssueWidth], chosen [IssueWidth], float_slot;

  for (genvar s = 0; s < IssueWidth; s++) begin : g_slot
    assign candidates[s] = IssueWidth == 1 ? ready_i
                         : s == 0 ? ready_i & uses_main : ready_i & ~uses_main;
    gyre_scheduler scheduler (
      .clk_i, .rst_i, .ready_i(candidates[s]), .older_i(older_q), .missed_i, .choice_o(chosen[s])
    );
  end

  function automatic issued_t taken_from(warp_mask_t one_hot, warp_mask_t fitting);
    staged_t picked = '0;
    for (int w = 0; w < Warps; w++) picked |= one_hot[w] ? staged_i[w] : '0;
    return {(one_hot & fitting) != '0, warp_t'(number_of(32'(one_hot))), picked};
  endfunction

  assign float_slot = (chosen[0] & uses_float) != '0 ? chosen[0] : chosen[IssueWidth-1];
  assign main_o     = taken_from(chosen[0], uses_main);
  assign float_o    = taken_from(float_slot, uses_float);
  assign issued_o   = chosen[0] | float_slot;

  // The warp that came closest to issuing names the reason. It is reported a cycle late.
  logic passed_q;
  counter_e unready_q;

  always_ff @(posedge clk_i) begin
    passed_q <= (waiting_i & ~stalls_i.unit & ~issued_o) != '0;
    if (stalls_i.unit != '0) unready_q <= CountStallUnit;
    else if (stalls_i.dependency != '0) unready_q <= CountStallDependency;
    else if (stalls_i.control != '0) unready_q <= CountStallControl;
    else if (stalls_i.fetch != '0) unready_q <= CountStallFetch;
    else if (stalls_i.miss != '0) unready_q <= CountStallMiss;
    else if (stalls_i.barrier != '0) unready_q <= CountStallBarrier;
    else unready_q <= CountStallIdle;
    if (rst_i) {passed_q, unready_q} <= {1'b0, CountStallIdle};
  end

  assign stall_o = passed_q ? CountStallPairing : unready_q;

  always_ff @(posedge clk_i)
    if (!rst_i)
      for (int s = 0; s < IssueWidth; s++)
        assert ($onehot0(chosen[s]) && (chosen[s] & ~candidates[s]) == '0);
endmodule

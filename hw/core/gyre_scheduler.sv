// The scheduling policy: which of the ready warps takes an issue slot.
//
// Any choice among the ready warps is correct, since gyre_issue guards against starvation. To try
// a policy, add its name to `scheduler` in spec/config.toml and a branch here.
module gyre_scheduler import gyre_config_pkg::*, gyre_pkg::*; (
  input  logic       clk_i,
  input  logic       rst_i,
  input  warp_mask_t ready_i,
  // verilator lint_off UNUSEDSIGNAL
  // Not every policy needs these.
  input  warp_mask_t older_i [Warps],  // For each warp, those that started before it
  input  warp_mask_t missed_i,         // Warps with a load that missed the cache
  // verilator lint_on UNUSEDSIGNAL
  output warp_mask_t choice_o          // One bit, or none if no warp is ready
);
  if (SchedulerPolicy == SchedulerPolicyRoundRobin) begin : g_round_robin
    gyre_arbiter #(.Count(Warps)) arbiter (
      .clk_i, .rst_i, .requests_i(ready_i), .valid_o(), .grant_o(), .one_hot_o(choice_o),
      .served_i(1'b1)
    );
  end else if (SchedulerPolicy == SchedulerPolicyGreedy) begin : g_greedy_then_oldest
    warp_mask_t last_q, oldest;

    always_comb for (int w = 0; w < Warps; w++) oldest[w] = (ready_i & older_i[w]) == '0;
    assign choice_o = (ready_i & last_q) != '0 ? last_q : ready_i & oldest;

    always_ff @(posedge clk_i)
      if (rst_i) last_q <= warp_bit(1'b1, '0);
      else if (ready_i != '0) last_q <= choice_o;
  end
endmodule

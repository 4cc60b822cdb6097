// Holds warps at a barrier until the rest of their work-group has arrived or exited.
// A warp arrives when all its live threads have, so in effect threads are counted.
module gyre_barriers import gyre_config_pkg::*, gyre_pkg::*; (
  input  logic        clk_i,
  input  logic        rst_i,
  // Launcher
  input  warp_start_t start_i,
  input  warp_mask_t  incomplete_i,  // Warps of the group that is still being started
  // Paths and execute
  input  warp_mask_t  running_i,
  input  warp_mask_t  arrive_i,
  // Issue
  output warp_mask_t  waiting_o
);
  warp_mask_t peers_q [Warps];
  warp_mask_t arrived_q;

  always_comb
    for (int w = 0; w < Warps; w++)
      waiting_o[w] = arrived_q[w]
          && (incomplete_i[w] || (peers_q[w] & running_i & ~arrived_q) != '0);

  always_ff @(posedge clk_i) begin
    arrived_q <= rst_i ? '0 : waiting_o | arrive_i;
    if (!rst_i) assert ((arrive_i & (waiting_o | ~running_i)) == '0);
    if (start_i.valid)
      for (int w = 0; w < Warps; w++)
        if (start_i.warp == warp_t'(w)) peers_q[w] <= incomplete_i;
        else peers_q[w][start_i.warp] <= incomplete_i[w];
  end
endmodule

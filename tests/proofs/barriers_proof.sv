// A warp waits at a barrier exactly until its whole group has started and each of the group's warps
// has arrived or exited, whichever slots groups come and go in.
module barriers_proof import gyre_config_pkg::*, gyre_pkg::*; (
  input logic       clk_i,
  input logic       rst_i,
  input logic       start_i,
  input logic       last_i,  // Of its group
  input warp_t      slot_i,
  input warp_t      name_i,  // For a new group
  input warp_mask_t arrive_i,
  input warp_mask_t exit_i
);
  logic rst, opening;
  warp_start_t start;
  warp_mask_t running_q, incomplete_q, arrived_q, arrive, waiting;
  warp_t group_q [Warps], newest_q, group;

  first_reset reset (.clk_i, .rst_i, .rst_o(rst));
  gyre_barriers unit (
    .clk_i, .rst_i(rst), .start_i(start), .incomplete_i(incomplete_q), .running_i(running_q),
    .arrive_i(arrive), .waiting_o(waiting)
  );

  function automatic warp_mask_t members(warp_t name);
    for (int w = 0; w < Warps; w++) members[w] = running_q[w] && group_q[w] == name;
  endfunction

  assign opening = incomplete_q == '0;
  assign group   = opening ? name_i : newest_q;
  assign arrive  = arrive_i & running_q & ~arrived_q;

  always_comb
    start = '{
        valid: start_i && !running_q[slot_i] && (!opening || members(name_i) == '0),
        warp: slot_i, default: '0
    };

  always_ff @(posedge clk_i) begin
    for (int w = 0; w < Warps; w++) begin
      automatic logic complete = opening || group_q[w] != newest_q;
      automatic logic passes = complete && (members(group_q[w]) & ~arrived_q) == '0;
      if (!rst) assert (waiting[w] == (arrived_q[w] && !passes));
      arrived_q[w] <= arrive[w] || (arrived_q[w] && !passes);
    end
    running_q <= running_q & ~(exit_i & ~arrived_q & ~arrive) | warp_bit(start.valid, slot_i);
    if (start.valid) begin
      group_q[slot_i] <= group;
      newest_q        <= group;
      incomplete_q    <= last_i ? '0 : incomplete_q | warp_bit(1'b1, slot_i);
    end
    if (rst) {running_q, incomplete_q, arrived_q} <= '0;
  end
endmodule

// Walks through a range's work-groups, x first, and hands each to a core that has room.
module gyre_dispatcher import gyre_config_pkg::*, gyre_pkg::*; (
  input  logic             clk_i,
  input  logic             start_i,
  input  logic             stop_i,
  input  range_t           range_i,
  input  item_t [2:0]      group_size_i,
  output logic             busy_o,
  // Cores
  input  logic [Cores-1:0] ready_i,
  output logic [Cores-1:0] assign_o,
  output group_t           group_o
);
  logic any_ready, assigns;
  logic [Cores-1:0] core;

  gyre_arbiter #(.Count(Cores)) arbiter (
    .clk_i, .rst_i(start_i), .requests_i(ready_i), .valid_o(any_ready), .grant_o(),
    .one_hot_o(core), .served_i(1'b1)
  );

  assign assigns  = busy_o && any_ready;
  assign assign_o = busy_o ? core : '0;

  always_ff @(posedge clk_i) begin
    logic carry;
    carry = assigns || start_i;
    for (int d = 0; d < 3; d++)
      if (carry) begin
        carry = start_i || group_o.id[d] == range_i.last_id[d];
        group_o.id[d]         <= carry ? range_i.first.id[d] : group_o.id[d] + 1;
        group_o.first_item[d] <= carry ? range_i.first.first_item[d]
                                       : group_o.first_item[d] + word_t'(group_size_i[d]);
      end
    if (carry || stop_i) busy_o <= start_i;
    assert ((assign_o & ~ready_i) == '0);
  end
endmodule

// Grants requests in turn. A request that stays up keeps the grant until it is served.
module gyre_arbiter import gyre_pkg::*; #(
  parameter int Count = 4,  // At most 32
  localparam int IndexBits = index_bits(Count)
) (
  input  logic                 clk_i,
  input  logic                 rst_i,
  input  logic [Count-1:0]     requests_i,
  output logic                 valid_o,
  output logic [IndexBits-1:0] grant_o,
  output logic [Count-1:0]     one_hot_o,  // The same, and sooner
  input  logic                 served_i
);
  logic [Count-1:0] ahead_q;  // Those whose turn comes before the wrap to zero
  logic [Count-1:0] early;
  logic [Count-1:0] reached;  // The grant, and all after it

  assign early     = requests_i & ahead_q;
  assign reached   = Count'(early != '0 ? from_first(32'(early)) : from_first(32'(requests_i)));
  assign valid_o   = requests_i != '0;
  assign one_hot_o = reached & ~(reached << 1);
  assign grant_o   = IndexBits'(number_of(32'(one_hot_o)));

  always_ff @(posedge clk_i)
    if (rst_i) ahead_q <= '1;
    else if (valid_o) ahead_q <= reached << served_i;
endmodule

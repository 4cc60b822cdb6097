// Resets a unit's proof in the first cycle, and at any time after. Until then, all state is
// arbitrary. Each proof drives its unit from free inputs, masked by what the unit may rely on.
module first_reset (
  input  logic clk_i,
  input  logic rst_i,
  output logic rst_o
);
  logic begun_q = 1'b0;

  always_ff @(posedge clk_i) begun_q <= 1'b1;
  assign rst_o = rst_i || !begun_q;
endmodule

// Checks the valid/ready convention: an offer stays, unchanged, until it is taken.
// It drives nothing, and only simulation has instances of it.
module gyre_handshake #(
  parameter int Width = 1
) (
  input logic             clk_i,
  input logic             rst_i,
  input logic             valid_i,
  input logic             ready_i,
  input logic [Width-1:0] data_i
);
  logic waiting_q;
  logic [Width-1:0] offered_q;

  always_ff @(posedge clk_i) begin
    waiting_q <= valid_i && !ready_i && !rst_i;
    if (valid_i && !ready_i) offered_q <= data_i;
    if (waiting_q && !rst_i) assert (valid_i && data_i == offered_q);
  end
endmodule

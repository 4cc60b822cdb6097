// First in, first out. What is pushed in one cycle is at the head in the next at the earliest.
module gyre_fifo import gyre_pkg::*; #(
  parameter int Width = 32,
  parameter int Depth = 4,  // A power of two
  localparam int IndexBits = $clog2(Depth)
) (
  input  logic               clk_i,
  input  logic               rst_i,
  input  logic               push_i,
  input  logic [Width-1:0]   data_i,
  output logic               full_o,
  output logic               valid_o,
  output logic [Width-1:0]   head_o,
  input  logic               pop_i,
  output logic [IndexBits:0] count_o
);
  logic [index_bits(Depth)-1:0] head_q, tail_q;

  gyre_table #(.Width(Width), .Depth(Depth)) entries (
    .clk_i,
    .write_i(push_i), .write_address_i(tail_q), .write_data_i(data_i),
    .read_address_i(head_q), .read_data_o(head_o)
  );

  assign full_o  = count_o[IndexBits];
  assign valid_o = count_o != '0;

  always_ff @(posedge clk_i)
    if (rst_i) begin
      head_q  <= '0;
      tail_q  <= '0;
      count_o <= '0;
    end else begin
      if (push_i && Depth > 1) tail_q <= tail_q + 1'b1;
      if (pop_i && Depth > 1) head_q <= head_q + 1'b1;
      if (push_i != pop_i) count_o <= push_i ? count_o + 1'b1 : count_o - 1'b1;
      assert (!(push_i && full_o));
      assert (!(pop_i && !valid_o));
    end
endmodule

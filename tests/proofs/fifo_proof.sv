// The FIFO gives back what was pushed, once and in order, and knows how much it holds.
module fifo_proof (
  input logic       clk_i,
  input logic       rst_i,
  input logic       push_i,
  input logic       pop_i,
  input logic [1:0] data_i
);
  localparam int Depth = 4;

  logic rst, push, pop, full, valid;
  logic [1:0] head;
  logic [2:0] count, length_q;
  logic [Depth-1:0][1:0] line_q;  // The oldest first

  first_reset reset (.clk_i, .rst_i, .rst_o(rst));
  gyre_fifo #(.Width(2), .Depth(Depth)) unit (
    .clk_i, .rst_i(rst), .push_i(push), .data_i, .full_o(full), .valid_o(valid), .head_o(head),
    .pop_i(pop), .count_o(count)
  );

  assign push = push_i && length_q < Depth;
  assign pop  = pop_i && length_q > 0;

  always_ff @(posedge clk_i) begin
    if (pop) line_q <= line_q >> 2;
    if (push) line_q[2'(length_q-pop)] <= data_i;
    length_q <= rst ? '0 : length_q + push - pop;
    if (!rst) begin
      assert (count == length_q && full == (length_q == Depth) && valid == (length_q > 0));
      assert (!valid || head == line_q[0]);
    end
  end
endmodule

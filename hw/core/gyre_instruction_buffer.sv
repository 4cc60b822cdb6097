// One warp's fetched instructions: aligned pairs go in, single instructions come out.
module gyre_instruction_buffer import gyre_config_pkg::*, gyre_pkg::*; (
  input  logic         clk_i,
  input  logic         flush_i,
  // Fetch
  input  logic         push_i,
  input  pc_t          pc_i,
  input  instruction_t pair_i [2],
  input  logic         single_i,  // Only the first counts
  output logic         full_o,  // Counting the pair that is being pushed
  // Staging
  output logic         valid_o,
  output pc_t          pc_o,
  output instruction_t instruction_o,
  input  logic         pop_i
);
  typedef struct packed {
    logic         single;
    pc_t          pc;
    instruction_t second, first;
  } pair_t;

  localparam int Depth = BufferedInstructions / 2;

  pair_t head;
  logic [$clog2(Depth):0] count;
  logic at_second_q, pair_done;

  gyre_fifo #(.Width($bits(pair_t)), .Depth(Depth)) pairs (
    .clk_i, .rst_i(flush_i),
    .push_i, .data_i({single_i, pc_i, pair_i[1], pair_i[0]}), .full_o(),
    .valid_o, .head_o(head), .pop_i(pop_i && pair_done), .count_o(count)
  );

  assign full_o        = int'(count) == Depth || (int'(count) == Depth - 1 && push_i);
  assign pair_done     = at_second_q || head.single;
  assign pc_o          = {head.pc[WindowBits-1:3], head.pc[2] || at_second_q};
  assign instruction_o = at_second_q ? head.second : head.first;

  always_ff @(posedge clk_i)
    if (flush_i) at_second_q <= 1'b0;
    else if (pop_i) at_second_q <= !pair_done;
endmodule

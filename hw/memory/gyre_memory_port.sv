// The GPU's side of its memory port: numbers the rows of replies, and counts the writes that are
// not in memory yet.
module gyre_memory_port import gyre_pkg::*, gyre_memory_pkg::*; (
  input  logic         clk_i,
  input  logic         rst_i,
  output logic         idle_o,
  // The last cache
  input  logic         valid_i,
  input  bus_request_t request_i,
  input  l2_bank_t     bank_i,
  output bus_reply_t   reply_o,
  output l2_bank_t     reply_bank_o,
  // Memory: see gyre.sv
  output logic         mem_valid_o,
  input  logic         mem_ready_i,
  output logic         mem_write_o,
  output word_t        mem_address_o,
  output logic [15:0]  mem_id_o,
  output strobe_t      mem_strobe_o,
  output row_t         mem_data_o,
  input  logic         mem_reply_valid_i,
  input  logic [15:0]  mem_reply_id_i,
  input  row_t         mem_reply_data_i,
  input  logic         mem_written_i
);
  logic [19:0] unwritten_q;
  line_row_t row_q;
  logic writes, is_last;

  assign mem_valid_o   = valid_i;
  assign mem_write_o   = request_i.op == BusWrite;
  assign mem_address_o = {mem_write_o ? request_i.address : first_row(line_of(request_i.address)),
                          $clog2(RowBytes)'(0)};
  assign mem_id_o      = 16'({bank_i, request_i.id});
  assign mem_strobe_o  = request_i.update.strobe;
  assign mem_data_o    = request_i.update.data;

  assign writes  = mem_valid_o && mem_ready_i && mem_write_o;
  assign is_last = int'(row_q) == LineRows - 1;
  assign idle_o  = unwritten_q == '0;

  always_ff @(posedge clk_i) begin
    reply_o.valid <= mem_reply_valid_i;
    if (mem_reply_valid_i) begin
      {reply_bank_o, reply_o.id} <= $bits({bank_i, request_i.id})'(mem_reply_id_i);
      reply_o.last <= is_last;
      reply_o.row  <= row_q;
      reply_o.data <= mem_reply_data_i;
      row_q        <= is_last ? '0 : row_q + 1'b1;
    end
    if (writes != mem_written_i) unwritten_q <= unwritten_q + (writes ? 20'd1 : '1);
    if (rst_i) {reply_o.valid, row_q, unwritten_q} <= '0;
    else assert (!mem_written_i || writes || !idle_o);
  end
endmodule

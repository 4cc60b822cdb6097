// A cache's last stage: its data, a bank for each word of a row, and what is done with it.
//
// A job reads the banks as it enters, and stays until its tasks are done. Every request leaves for
// the bus from here, in order, so that no fill can overtake a write to its line.
module gyre_cache_banks import gyre_pkg::*, gyre_memory_pkg::*; #(
  parameter int Rows = 1024,
  localparam type index_t = logic [$clog2(Rows)-1:0]
) (
  input  logic         clk_i,
  input  logic         rst_i,
  output logic         idle_o,
  // The next job
  input  logic         may_read_i,  // Known earlier in the cycle than its tasks
  input  logic         is_local_i,
  output logic         ready_o,
  input  logic         start_i,
  input  tasks_t       tasks_i,
  input  index_t       rows_i [RowWords],
  input  bus_request_t request_i,
  // Its answer
  output logic         answer_valid_o,
  output row_t         answer_o,
  input  logic         answer_ready_i,
  // The bus. A fill has the write port first.
  output logic         bus_valid_o,
  output bus_request_t bus_request_o,
  input  logic         bus_ready_i,
  input  logic         fill_i,
  input  index_t       fill_row_i,
  input  row_t         fill_data_i
);
  function automatic word_t modified(word_t old, word_t given, logic as_expected);
    amo_e amo = bus_request_o.update.amo;
    logic is_signed = amo inside {AmoMin, AmoMax};
    logic less = {old[31] ^ is_signed, old[30:0]} < {given[31] ^ is_signed, given[30:0]};
    case (amo)
      AmoAdd: return old + given;
      AmoXor: return old ^ given;
      AmoAnd: return old & given;
      AmoOr: return old | given;
      AmoMin, AmoMinu: return less ? old : given;
      AmoMax, AmoMaxu: return less ? given : old;
      AmoCompareSwap: return as_expected ? given : old;
      default: return given;
    endcase
  endfunction

  tasks_t tasks_q, remaining;
  index_t rows_q [RowWords];
  logic is_local_q, swapped_q, writing, collides;
  logic [RowWords-1:0] differed_q;
  row_t row;

  assign writing        = tasks_q.write && !tasks_q.modify;
  assign bus_valid_o    = tasks_q.send && !tasks_q.modify;
  assign answer_valid_o = tasks_q.answer && !tasks_q.modify;
  assign remaining      = '{
      modify: 1'b0,
      write: tasks_q.write && (tasks_q.modify || fill_i),
      send: tasks_q.send && (tasks_q.modify || !bus_ready_i),
      answer: tasks_q.answer && (tasks_q.modify || !answer_ready_i)
  };

  // A word cannot be read as it is written. A few bits of the address tell most rows apart.
  assign collides = tasks_q.write && may_read_i && is_local_i == is_local_q
                 && (is_local_q || 8'(request_i.address) == 8'(bus_request_o.address));
  assign ready_o  = remaining == '0 && !collides;
  assign idle_o   = tasks_q == '0;

  for (genvar b = 0; b < RowWords; b++) begin : g_bank
    word_t word [1];
    gyre_ram #(.Width(32), .Depth(Rows), .Chunks(4)) ram (
      .clk_i,
      .write_i(fill_i ? '1 : writing ? bus_request_o.update.strobe[b] : '0),
      .write_address_i(fill_i ? fill_row_i : rows_q[b]),
      .write_data_i(fill_i ? fill_data_i[b] : bus_request_o.update.data[b]),
      .read_i(start_i), .read_address_i(rows_i[b]), .read_data_o(word)
    );
    assign row[b]      = word[0];
    assign answer_o[b] = swapped_q ? word_t'(differed_q[b]) : word[0];
  end

  always_ff @(posedge clk_i) begin
    tasks_q <= rst_i ? '0 : start_i ? tasks_i : remaining;
    if (start_i) begin
      rows_q        <= rows_i;
      is_local_q    <= is_local_i;
      bus_request_o <= request_i;
      swapped_q     <= 1'b0;
    end else if (tasks_q.modify) begin
      swapped_q <= bus_request_o.update.amo == AmoCompareSwap;
      for (int b = 0; b < RowWords; b++) begin
        differed_q[b] <= row[b] != bus_request_o.update.expected;
        bus_request_o.update.data[b] <=
            modified(row[b], bus_request_o.update.data[b], row[b] == bus_request_o.update.expected);
      end
    end
    if (!rst_i) assert (!start_i || ready_o);
  end

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(bus_request_o))) sending (
    .clk_i, .rst_i, .valid_i(bus_valid_o), .ready_i(bus_ready_i), .data_i(bus_request_o)
  );
  gyre_handshake #(.Width($bits(answer_o))) answering (
    .clk_i, .rst_i, .valid_i(answer_valid_o), .ready_i(answer_ready_i), .data_i(answer_o)
  );
`endif
endmodule

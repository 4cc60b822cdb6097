// One bank of the shared cache. It takes the cores' requests in turn, and reads a line row by row.
// With `l2.size` = 0 it keeps no line, and is only the place where atomics meet.
module gyre_shared_bank import gyre_config_pkg::*, gyre_pkg::*, gyre_memory_pkg::*; (
  input  logic             clk_i,
  input  logic             rst_i,
  output logic             idle_o,
  output lookup_t          lookup_o,
  // Cores
  input  logic [Cores-1:0] requesting_i,
  input  bus_request_t     requests_i [Cores],
  output logic [Cores-1:0] taken_o,
  output core_t            reply_core_o,
  output bus_reply_t       reply_o,
  input  logic             reply_taken_i,
  // Memory
  output logic             bus_valid_o,
  output bus_request_t     bus_request_o,
  input  logic             bus_ready_i,
  input  bus_reply_t       reply_i
);
  typedef struct packed {
    core_t     core;
    bus_id_t   id;
    line_row_t row;
    logic      last;
  } ticket_t;

  logic valid, ready, reads;
  line_row_t row_q;
  bus_request_t request;
  access_t access;
  ticket_t ticket, answered;
  core_t core;
  answer_t answer;
  row_t answer_data;

  gyre_arbiter #(.Count(Cores)) arbiter (
    .clk_i, .rst_i,
    .requests_i(requesting_i), .valid_o(valid), .grant_o(core), .one_hot_o(),
    .served_i(ready && ticket.last)
  );

  always_comb begin
    request = requests_i[core];
    reads   = request.op == BusRead;
    access  = '{
        kind: reads ? AccessRead : request.op == BusWrite ? AccessWrite : AccessAtomic,
        last: 1'b1,
        address: reads ? first_row(line_of(request.address)) | row_address_t'(row_q)
            : request.address,
        default: '0
    };
    ticket  = '{core, request.id, row_in_line(access.address),
                !reads || int'(row_q) == LineRows - 1};
  end

  assign taken_o = Cores'(valid && ready && ticket.last) << core;

  always_ff @(posedge clk_i)
    if (rst_i) row_q <= '0;
    else if (valid && ready) row_q <= ticket.last ? '0 : row_q + 1'b1;

  gyre_cache #(
    .Bytes(L2Bytes > 0 ? L2Bytes / L2Banks : LineBytes * L2Ways * L2Misses), .Retains(L2Bytes > 0),
    .Ways(L2Ways), .Misses(L2Misses), .TicketBits($bits(ticket_t)), .Interleave(L2Banks)
  ) cache (
    .clk_i, .rst_i, .idle_o,
    .valid_i(valid), .access_i(access), .update_i(request.update), .ticket_i(ticket),
    .ready_o(ready),
    .answer_o(answer), .answer_ticket_o(answered), .answer_data_o(answer_data),
    .answer_ready_i(reply_taken_i),
    .bus_valid_o, .bus_request_o, .bus_ready_i, .reply_i, .lookup_o, .lookup_ticket_o()
  );

  assign reply_core_o = answered.core;
  assign reply_o      = '{answer.valid, answered.last, answered.row, answered.id, answer_data};

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(request))) entering (
    .clk_i, .rst_i, .valid_i(valid), .ready_i(ready && ticket.last), .data_i(request)
  );

  // Tells lockstep in which order the cores' writes took effect: see sim/lockstep/trace.h.
  import "DPI-C" function bit gyre_tracing();
  import "DPI-C" function void gyre_ordered(int core, int address);
  import "DPI-C" function void gyre_performed(
      int core, int address, int byte_mask, bit atomic, int value);

  logic tracing_q, reported_q;

  always_ff @(posedge clk_i) begin
    reported_q <= bus_valid_o && !bus_ready_i;
    if (rst_i) tracing_q <= Cores > 1 && gyre_tracing();
    else if (tracing_q && bus_valid_o && !reported_q && bus_request_o.op == BusWrite)
      for (int b = 0; b < RowWords; b++)
        if (bus_request_o.update.strobe[b] != '0)
          gyre_performed(int'(answered.core), {bus_request_o.address, bank_t'(b), 2'b00},
                         int'(bus_request_o.update.strobe[b]), answer.valid,
                         bus_request_o.update.data[b]);
    if (!rst_i && tracing_q && valid && ready && !reads)
      for (int b = 0; b < RowWords; b++)
        if (request.update.strobe[b] != '0)
          gyre_ordered(int'(core), {request.address, bank_t'(b), 2'b00});
  end
`endif
endmodule

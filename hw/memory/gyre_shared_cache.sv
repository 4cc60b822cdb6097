// The cache that the cores share: a crossbar from them to its banks and back, and the banks' turns
// at memory. A core's requests reach the banks in order, which is all that a fence needs.
module gyre_shared_cache import gyre_config_pkg::*, gyre_pkg::*, gyre_memory_pkg::*; (
  input  logic             clk_i,
  input  logic             rst_i,
  output logic             idle_o,
  output lookup_t          lookups_o [L2Banks],
  // Cores
  input  logic [Cores-1:0] valid_i,
  input  bus_request_t     requests_i [Cores],
  output logic [Cores-1:0] ready_o,
  output bus_reply_t       replies_o [Cores],
  // Memory
  output logic             bus_valid_o,
  output bus_request_t     bus_request_o,
  output l2_bank_t         bus_bank_o,
  input  logic             bus_ready_i,
  input  bus_reply_t       reply_i,
  input  l2_bank_t         reply_bank_i
);
  typedef logic [index_bits(L2Banks)-1:0] index_t;

  // Higher bits are folded in, so that strided accesses spread over the banks too.
  function automatic int bank_of(row_address_t address);
    line_address_t line = line_of(address);
    return int'({line ^ line >> 3 ^ line >> 6 ^ line >> 9}) % L2Banks;
  endfunction

  logic [Cores-1:0] queued, full, taken [L2Banks];
  bus_request_t heads [Cores], bank_requests [L2Banks];
  logic [L2Banks-1:0] idle, bank_valid;
  bus_reply_t bank_replies [L2Banks];
  core_t reply_cores [L2Banks];
  index_t replying [Cores], sending;

  assign ready_o = ~full;
  assign idle_o  = queued == '0 && idle == '1;

  for (genvar c = 0; c < Cores; c++) begin : g_core
    logic pop, replies;
    logic [L2Banks-1:0] offers;

    always_comb begin
      pop = 1'b0;
      for (int b = 0; b < L2Banks; b++) pop |= taken[b][c];
    end

    gyre_fifo #(.Width($bits(bus_request_t)), .Depth(8)) requests (
      .clk_i, .rst_i, .push_i(valid_i[c] && ready_o[c]), .data_i(requests_i[c]), .full_o(full[c]),
      .valid_o(queued[c]), .head_o(heads[c]), .pop_i(pop), .count_o()
    );

    always_comb
      for (int b = 0; b < L2Banks; b++)
        offers[b] = bank_replies[b].valid && reply_cores[b] == core_t'(c);

    gyre_arbiter #(.Count(L2Banks)) arbiter (
      .clk_i, .rst_i, .requests_i(offers), .valid_o(replies), .grant_o(replying[c]),
      .one_hot_o(), .served_i(1'b1)
    );

    always_ff @(posedge clk_i) begin
      if (replies) replies_o[c] <= bank_replies[replying[c]];
      replies_o[c].valid <= replies && !rst_i;
    end
  end

  for (genvar b = 0; b < L2Banks; b++) begin : g_bank
    logic [Cores-1:0] requesting;
    bus_reply_t fill;

    always_comb
      for (int c = 0; c < Cores; c++) requesting[c] = queued[c] && bank_of(heads[c].address) == b;

    always_comb begin
      fill       = reply_i;
      fill.valid = reply_i.valid && reply_bank_i == l2_bank_t'(b);
    end

    gyre_shared_bank bank (
      .clk_i, .rst_i, .idle_o(idle[b]), .lookup_o(lookups_o[b]),
      .requesting_i(requesting), .requests_i(heads), .taken_o(taken[b]),
      .reply_core_o(reply_cores[b]), .reply_o(bank_replies[b]),
      .reply_taken_i(replying[reply_cores[b]] == index_t'(b)),
      .bus_valid_o(bank_valid[b]), .bus_request_o(bank_requests[b]),
      .bus_ready_i(bus_ready_i && sending == index_t'(b)), .reply_i(fill)
    );
  end

  gyre_arbiter #(.Count(L2Banks)) arbiter (
    .clk_i, .rst_i,
    .requests_i(bank_valid), .valid_o(bus_valid_o), .grant_o(sending), .one_hot_o(),
    .served_i(bus_ready_i)
  );

  assign bus_request_o = bank_requests[sending];
  assign bus_bank_o    = l2_bank_t'(sending);

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(bus_request_o))) leaving (
    .clk_i, .rst_i, .valid_i(bus_valid_o), .ready_i(bus_ready_i), .data_i(bus_request_o)
  );
`endif
endmodule

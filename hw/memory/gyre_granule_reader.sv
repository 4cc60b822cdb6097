// Reads one granule from memory, all its lines at once. The rows may come back in any order.
module gyre_granule_reader
  import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_memory_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_i,
  input  logic          start_i,
  input  granules_t     address_i,
  output logic          busy_o,
  // While a reply is valid
  output granule_row_t  row_o,
  output logic          ends_o,
  // Memory
  output line_request_t request_o,
  input  logic          request_ready_i,
  input  bus_reply_t    reply_i
);
  typedef logic [$clog2(Granule / LineBytes)-1:0] line_t;

  logic requesting_q;
  granules_t address_q;
  line_t requested_q, arrived_q;

  assign request_o = '{valid: requesting_q, address: {address_q, requested_q},
      index: 6'(requested_q)};
  assign row_o     = granule_row_t'(line_t'(reply_i.id.index)) << $clog2(LineRows)
                   | granule_row_t'(reply_i.row);
  assign ends_o    = reply_i.valid && reply_i.last && arrived_q == '1;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      address_q              <= address_i;
      {busy_o, requesting_q} <= '1;
    end
    if (requesting_q && request_ready_i) begin
      requested_q <= requested_q + 1'b1;
      if (requested_q == '1) requesting_q <= 1'b0;
    end
    if (reply_i.valid && reply_i.last) arrived_q <= arrived_q + 1'b1;
    if (ends_o) busy_o <= 1'b0;
    if (rst_i) {busy_o, requesting_q, requested_q, arrived_q} <= '0;
    else assert (busy_o ? !start_i : !reply_i.valid);
  end

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(request_o))) requesting (
    .clk_i, .rst_i, .valid_i(request_o.valid), .ready_i(request_ready_i), .data_i(request_o)
  );
`endif
endmodule

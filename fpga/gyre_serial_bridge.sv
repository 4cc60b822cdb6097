// Carries out the requests that come over the serial line, on the GPU's registers and on memory.
//
// The host repeats a request whose reply it has missed. A repeat has the same number, and its
// writes are skipped, so that no launch starts twice. A reset ends the session, which the host then
// learns.
module gyre_serial_bridge
  import gyre_spec_pkg::*, gyre_tops_pkg::*, gyre_pkg::*, gyre_board_pkg::*;
#(
  parameter int Baud = 3_000_000
) (
  input  logic         clk_i,
  input  logic         rst_i,
  input  logic         line_i,
  output logic         line_o,
  output logic         serving_o,
  // The GPU's registers
  output logic         reg_write_o,
  output register_e    reg_index_o,
  output word_t        reg_data_o,
  input  word_t        reg_data_i,
  // Memory
  output logic         valid_o,
  output host_access_t access_o,
  input  logic         ready_i,
  input  logic         read_valid_i,
  input  byte_t        read_data_i
);
  typedef enum logic [2:0] {Idle, Fetch, Store, Header, Load, Loading, Data} state_e;

  state_e state_q;
  request_t request;
  header_t header, reply;
  logic [31:0] session_q;  // 0 for none
  byte_t number_q, received, stored, sent, loaded_q, answer;
  logic [15:0] index_q, reply_bytes_q;
  logic [2:0] heard_q;
  // A register's index and value shift through `reg_data_o`, and the index drops out at the end.
  logic [2:0] setting_bytes_q;
  logic [63:0] words;
  word_t register_q;
  logic is_received, is_sent, may_send, answers, answered, is_last, known_q;
  logic greets, is_known, moves_memory;

  gyre_uart_receiver #(.Baud(Baud)) uart_receiver (
    .clk_i, .rst_i, .line_i, .valid_o(is_received), .data_o(received)
  );

  gyre_frame_receiver frame_receiver (
    .clk_i, .rst_i, .valid_i(is_received), .data_i(received), .valid_o(serving_o),
    .request_o(request), .index_i(index_q[$clog2(SerialMaxData)-1:0]), .data_o(stored),
    .done_i(answers && answered && is_last)
  );

  // A nod at every eighth byte keeps a long request from looking like silence to the host.
  gyre_frame_sender frame_sender (
    .clk_i, .rst_i, .valid_i(answers), .data_i(answer), .last_i(is_last), .ready_o(answered),
    .nod_i(is_received && heard_q == '0), .valid_o(is_sent), .data_o(sent), .ready_i(may_send)
  );

  gyre_uart_sender #(.Baud(Baud)) uart_sender (
    .clk_i, .rst_i, .valid_i(is_sent), .data_i(sent), .ready_o(may_send), .line_o
  );

  assign header       = request.header;
  assign greets       = header.kind == 8'(SerialGreet);
  assign moves_memory = header.kind inside {8'(SerialRead), 8'(SerialWrite)};
  assign is_known     = greets || (header.session == session_q && session_q != '0);

  assign valid_o  = moves_memory && state_q inside {Store, Load};
  assign access_o = '{
    write:   state_q == Store,
    address: SdramAddressBits'(request.address + 32'(index_q)),
    data:    stored
  };

  always_comb begin
    reply      = header;
    reply.kind = known_q ? 8'(SerialDone) : 8'(SerialStranger);
    words      = {32'd1 << SdramAddressBits, greets ? SerialVersion : register_q};
    if (state_q == Header) words = reply;
    answer  = state_q == Data && moves_memory ? loaded_q : words[index_q[2:0]*8+:8];
    answers = state_q inside {Header, Data};
    is_last = state_q == Header ? index_q == 7 && reply_bytes_q == '0 : reply_bytes_q == 1;
  end

  always_ff @(posedge clk_i) begin
    reg_write_o <= 1'b0;
    reg_index_o <= register_e'(request.address[7:0]);
    if (is_received) heard_q <= heard_q + 1'b1;
    case (state_q)
      Idle:
      if (serving_o) begin
        {index_q, setting_bytes_q} <= '0;
        known_q <= is_known;
        if (is_known) {session_q, number_q} <= {header.session, header.number};
        case (is_known ? int'(header.kind) : 0)
          SerialGreet:     reply_bytes_q <= 8;
          SerialRegisters: reply_bytes_q <= 4;
          SerialRead:      reply_bytes_q <= header.count;
          default:         reply_bytes_q <= 0;
        endcase
        state_q <= Header;
        if (is_known && header.number != number_q &&
            header.kind inside {8'(SerialRegisters), 8'(SerialWrite)}) state_q <= Fetch;
      end
      Fetch: begin
        state_q <= Store;
        if (index_q == header.count) {state_q, index_q} <= {Header, 16'd0};
      end
      Store:
      if (ready_i || !moves_memory) begin
        reg_data_o      <= {stored, reg_data_o[31:8]};
        setting_bytes_q <= setting_bytes_q == 4 ? '0 : setting_bytes_q + 1'b1;
        reg_write_o     <= setting_bytes_q == 4 && !moves_memory;
        reg_index_o     <= register_e'(reg_data_o[7:0]);
        index_q         <= index_q + 1'b1;
        state_q         <= Fetch;
      end
      Header:
      if (answered) begin
        register_q <= reg_data_i;
        index_q    <= index_q + 1'b1;
        if (index_q == 7) {state_q, index_q} <= {is_last ? Idle : Load, 16'd0};
      end
      Load:
      if (!moves_memory) state_q <= Data;
      else if (ready_i) state_q <= Loading;
      Loading: if (read_valid_i) {state_q, loaded_q} <= {Data, read_data_i};
      default:
      if (answered) begin
        reply_bytes_q <= reply_bytes_q - 1'b1;
        index_q       <= index_q + 1'b1;
        state_q       <= is_last ? Idle : Load;
      end
    endcase
    if (rst_i) begin
      state_q <= Idle;
      {session_q, heard_q, reg_write_o} <= '0;
    end
  end
endmodule

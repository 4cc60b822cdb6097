// The texture unit: takes a warp's samples a lane a cycle, and writes four registers for each.
module gyre_texture
  import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_memory_pkg::*, gyre_texture_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_i,
  input  launch_t       launch_i,
  output logic          idle_o,
  // Operand fetch takes a place in the queue, and execute fills it.
  input  logic          next_i,
  output logic          has_room_o,  // In the next cycle, whatever issues in this one
  input  destination_t  executing_i,
  input  lane_words_t   operands_i [3],
  // Write-back, which cannot be refused
  output destination_t  result_o,
  output lane_words_t   data_o,
  // Memory
  output line_request_t request_o,
  input  logic          request_ready_i,
  input  bus_reply_t    reply_i,
  // Counters
  output logic          sampled_o,
  output logic          missed_o
);
  localparam int Depth = 16;
  typedef logic [$clog2(Depth):0] count_t;

  // The queue -------------------------------------------------------------------------------------

  count_t taken_q, in_address_q;
  lane_words_t operands [3];
  lane_mask_t lanes, done_q, left;
  destination_t oldest;
  logic present, picks, is_last, in_flight, retires;

  gyre_fifo #(.Width($bits(lanes) + 3 * $bits(lane_words_t)), .Depth(Depth)) queue (
    .clk_i, .rst_i, .push_i(executing_i.valid), .full_o(),
    .data_i({executing_i.lanes, operands_i[0], operands_i[1], operands_i[2]}),
    .valid_o(present), .head_o({lanes, operands[0], operands[1], operands[2]}),
    .pop_i(picks && is_last), .count_o()
  );

  gyre_fifo #(.Width($bits(destination_t)), .Depth(Depth)) destinations (
    .clk_i, .rst_i, .push_i(executing_i.valid), .data_i(executing_i), .full_o(),
    .valid_o(in_flight), .head_o(oldest), .pop_i(retires), .count_o()
  );

  assign has_room_o = taken_q < count_t'(next_i ? Depth - 2 : Depth - 1);
  assign idle_o     = !in_flight;

  // Its next lane ---------------------------------------------------------------------------------

  logic valid_q, last_q, described, starts, addressed, looks_up;
  lane_t lane_q;
  texture_handle_t handle_q;
  word_t coordinates_q [2];
  texture_descriptor_t descriptor;

  assign left    = lanes & ~done_q;
  assign is_last = (left & left - 1'b1) == '0;
  assign starts  = valid_q && described && !in_address_q[$clog2(Depth)];
  assign picks   = present && (!valid_q || starts);

  always_ff @(posedge clk_i) begin
    if (picks) begin
      automatic lane_t lane = first_lane(left);
      done_q        <= is_last ? '0 : done_q | lane_mask_t'(1) << lane;
      lane_q        <= lane;
      last_q        <= is_last;
      handle_q      <= operands[0][lane];
      coordinates_q <= '{operands[1][lane], operands[2][lane]};
    end
    valid_q <= picks || (valid_q && !starts);
    if (next_i != retires) taken_q <= next_i ? taken_q + 1'b1 : taken_q - 1'b1;
    if (starts != looks_up) in_address_q <= starts ? in_address_q + 1'b1 : in_address_q - 1'b1;
    if (rst_i) {valid_q, done_q, taken_q, in_address_q} <= '0;
  end

  // The pipeline ----------------------------------------------------------------------------------

  line_request_t descriptor_request, line_request;
  bus_reply_t descriptor_reply, line_reply;

  assign request_o = line_request.valid ? line_request : descriptor_request;

  always_comb begin
    descriptor_reply        = reply_i;
    line_reply              = reply_i;
    descriptor_reply.valid &= reply_i.id.index == 6'(DescriptorIndex);
    line_reply.valid       &= reply_i.id.index != 6'(DescriptorIndex);
  end

  gyre_texture_descriptors descriptors (
    .clk_i, .rst_i, .table_i(launch_i.texture_table),
    .valid_i(valid_q), .handle_i(handle_q), .hit_o(described), .descriptor_o(descriptor),
    .request_o(descriptor_request), .request_ready_i(request_ready_i && !line_request.valid),
    .reply_i(descriptor_reply)
  );

  sample_t addressed_sample, queued_sample, placed_sample;
  word_t [Corners-1:0] addresses, queued_addresses;
  place_t [Corners-1:0] places;
  fill_count_t requested, retired;
  logic queued, tags_ready, placed, fetch_ready, complete;
  pass_t pass;
  word_t words [Corners];
  lane_words_t results [4];

  gyre_texture_address address (
    .clk_i, .rst_i, .global_end_i(launch_i.global_end),
    .valid_i(starts), .lane_i(lane_q), .last_i(last_q), .handle_i(handle_q),
    .descriptor_i(descriptor), .coordinates_i(coordinates_q),
    .valid_o(addressed), .sample_o(addressed_sample), .addresses_o(addresses)
  );

  assign looks_up = queued && tags_ready;

  gyre_fifo #(.Width($bits({addressed_sample, addresses})), .Depth(Depth)) lookups (
    .clk_i, .rst_i, .push_i(addressed), .data_i({addressed_sample, addresses}), .full_o(),
    .valid_o(queued), .head_o({queued_sample, queued_addresses}), .pop_i(looks_up), .count_o()
  );

  gyre_texture_tags tags (
    .clk_i, .rst_i,
    .valid_i(queued), .sample_i(queued_sample), .addresses_i(queued_addresses),
    .ready_o(tags_ready),
    .valid_o(placed), .sample_o(placed_sample), .places_o(places), .requested_o(requested),
    .ready_i(fetch_ready), .retired_i(retired), .request_o(line_request), .request_ready_i
  );

  gyre_texture_fetch fetch (
    .clk_i, .rst_i,
    .valid_i(placed), .sample_i(placed_sample), .places_i(places), .requested_i(requested),
    .ready_o(fetch_ready), .retired_o(retired), .reply_i(line_reply), .pass_o(pass), .words_o(words)
  );

  gyre_texture_filter filter (
    .clk_i, .rst_i, .pass_i(pass), .words_i(words), .complete_o(complete), .results_o(results)
  );

  assign sampled_o = addressed;
  assign missed_o  = line_reply.valid && line_reply.last;

  // Write-back ------------------------------------------------------------------------------------

  lane_words_t results_q [4];
  logic writing_q;
  channel_t channel_q;

  always_ff @(posedge clk_i) begin
    if (writing_q) {writing_q, channel_q} <= {writing_q, channel_q} + 1'b1;
    if (complete) begin
      results_q <= results;
      writing_q <= 1'b1;
    end
    if (rst_i) {writing_q, channel_q} <= '0;
    else assert (!(complete && writing_q));
  end

  assign retires  = writing_q && channel_q == '1;
  assign result_o = '{writing_q, oldest.warp, {oldest.rd[5:2], channel_q}, oldest.lanes};
  assign data_o   = results_q[channel_q];

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(placed_sample))) fetching (
    .clk_i, .rst_i, .valid_i(placed), .ready_i(fetch_ready), .data_i(placed_sample)
  );
  gyre_handshake #(.Width($bits(line_request))) filling (
    .clk_i, .rst_i, .valid_i(line_request.valid), .ready_i(request_ready_i), .data_i(line_request)
  );
`endif
endmodule

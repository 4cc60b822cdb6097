// A core's way to its data: the load/store unit, the data cache with local memory, and the crossbar
// that hands each lane its part of an answer.
module gyre_core_memory
  import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_memory_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_i,
  input  core_t           core_i,
  input  launch_t         launch_i,
  input  local_granules_t local_bases_i [Warps],
  input  warp_start_t     start_i,
  output logic            idle_o,
  output fault_t          fault_o,
  // Operand fetch and execute
  input  issued_t         next_i,
  output logic            has_room_o,
  output warp_mask_t      queued_o,
  output warp_mask_t      missing_o,
  input  issued_t         executing_i,
  input  lane_words_t     addresses_i,
  input  lane_words_t     store_data_i,
  // Write-back, which may take several parts
  input  logic            may_write_i,
  output destination_t    result_o,
  output lane_words_t     data_o,
  output logic            complete_o,
  input  lane_words_t     written_i,  // `data_o`, a cycle later
  // The next level
  output logic            bus_valid_o,
  output bus_request_t    bus_request_o,
  input  logic            bus_ready_i,
  input  bus_reply_t      reply_i,
  // Counters
  output lookup_t         lookup_o,
  output logic            local_access_o,
  output logic            bank_conflict_o
);
  logic valid, upkeep_valid, ready, queue_idle, cache_idle;
  access_t access, upkeep_access;
  update_t update;
  load_ticket_t ticket, looked_up, answered;
  answer_t answer;
  row_t row;
  destination_t reserved_q;
  logic missed_q;
  warp_t missed_warp_q;

  gyre_load_store load_store (
    .idle_o(queue_idle),
    .valid_o(valid), .access_o(access), .update_o(update), .ticket_o(ticket),
    .ready_i(ready && !upkeep_valid), .reserved_i(reserved_q), .reserved_data_i(written_i), .*
  );

  gyre_cache_upkeep upkeep (
    .clk_i, .rst_i, .global_end_i(launch_i.global_end), .lookup_i(lookup_o),
    .valid_o(upkeep_valid), .access_o(upkeep_access), .ready_i(ready)
  );

  gyre_cache #(
    .Bytes(DcacheBytes), .Ways(DcacheWays), .Misses(DcacheMisses), .ScratchBytes(LocalBytes),
    .TicketBits($bits(load_ticket_t)), .SeenByAll(Cores == 1)
  ) cache (
    .clk_i, .rst_i, .idle_o(cache_idle),
    .valid_i(valid || upkeep_valid), .access_i(upkeep_valid ? upkeep_access : access),
    .update_i(update), .ticket_i(ticket), .ready_o(ready),
    .answer_o(answer), .answer_ticket_o(answered), .answer_data_o(row),
    .answer_ready_i(may_write_i),
    .bus_valid_o, .bus_request_o, .bus_ready_i, .reply_i,
    .lookup_o, .lookup_ticket_o(looked_up)
  );

  assign idle_o     = queue_idle && cache_idle && !upkeep_valid;
  assign missing_o  = warp_bit(missed_q, missed_warp_q);
  assign complete_o = answer.last;

  always_ff @(posedge clk_i) begin
    missed_q         <= lookup_o.miss;
    missed_warp_q    <= looked_up.destination.warp;
    reserved_q       <= result_o;
    reserved_q.valid <= result_o.valid && answer.has_data && answered.op == OpLrW;
  end

  function automatic word_t extracted(word_t word, logic [1:0] first_byte);
    if (answered.unreserved) return 1;
    return narrowed(word, first_byte, 2'($countones(alignment(answered.op))),
                    answered.op inside {OpLb, OpLh});
  endfunction

  always_comb begin
    result_o       = answered.destination;
    result_o.valid = answer.valid && may_write_i;
    if (!answer.has_data) result_o.lanes = '0;
    data_o = 'x;
    if (answer.valid)
      for (int l = 0; l < Lanes; l++)
        data_o[l] = extracted(row[answered.banks[l]], answered.bytes[l]);
  end
endmodule

// The GPU: host registers, a dispatcher, the cores and the cache that they share.
module gyre import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_memory_pkg::*; (
  input  logic        clk_i,
  // Synchronous, for two cycles or more. The GPU is then busy for a while.
  input  logic        rst_i,
  // The host's registers. The data of a read follows a cycle after its index.
  input  logic        reg_write_i,
  input  register_e   reg_index_i,
  input  word_t       reg_data_i,
  output word_t       reg_data_o,
  output logic        busy_o,
  // Requests to memory, which must take effect in order: a write of one row, or a read of a line.
  output logic        mem_valid_o,
  input  logic        mem_ready_i,
  output logic        mem_write_o,
  output word_t       mem_address_o,
  output logic [15:0] mem_id_o,
  output strobe_t     mem_strobe_o,
  output row_t        mem_data_o,
  // Lines may come back in any order, each with its rows in order and no other line's in between.
  input  logic        mem_reply_valid_i,
  input  logic [15:0] mem_reply_id_i,
  input  row_t        mem_reply_data_i,
  input  logic        mem_written_i  // Once for each write
);
  // The launch ------------------------------------------------------------------------------------

  logic start, abort, scrub, clear, running, stop, dispatching, shared_idle, port_idle;
  logic [9:0] scrub_address;
  launch_t launch;
  range_t range;
  logic [63:0] cycle_limit;
  logic [47:0] cycles, total, count;
  fault_t fault;
  word_t fault_item;
  logic [1:0] dimension;
  counter_e counter;
  core_status_t status [Cores];
  logic [Cores-1:0] has_room, assigned;
  group_t group;

  gyre_registers registers (
    .clk_i, .write_i(reg_write_i), .index_i(reg_index_i), .data_i(reg_data_i), .data_o(reg_data_o),
    .start_o(start), .abort_o(abort), .launch_o(launch), .range_o(range),
    .cycle_limit_o(cycle_limit),
    .busy_i(busy_o), .fault_i(fault), .dimension_o(dimension), .fault_item_i(fault_item),
    .counter_o(counter), .count_i(count)
  );

  gyre_sequencer sequencer (
    .clk_i, .rst_i, .start_i(start), .abort_i(abort), .cycle_limit_i(cycle_limit), .busy_o,
    .cycles_o(cycles), .fault_o(fault), .fault_item_o(fault_item),
    .scrub_o(scrub), .scrub_address_o(scrub_address), .clear_o(clear), .running_o(running),
    .stop_o(stop), .work_left_i(dispatching || !shared_idle || !port_idle), .cores_i(status)
  );

  gyre_dispatcher dispatcher (
    .clk_i, .start_i(clear && running), .stop_i(stop), .range_i(range),
    .group_size_i(launch.group_size), .busy_o(dispatching),
    .ready_i(has_room), .assign_o(assigned), .group_o(group)
  );

  // Cores and memory ------------------------------------------------------------------------------

  logic [Cores-1:0] core_valid, core_ready;
  bus_request_t core_requests [Cores], request;
  bus_reply_t core_replies [Cores], reply;
  steps_t core_steps [Cores];
  lookup_t lookups [L2Banks];
  logic valid;
  l2_bank_t bank, reply_bank;

  for (genvar c = 0; c < Cores; c++) begin : g_core
    gyre_core core (
      .clk_i, .rst_i(clear), .core_i(core_t'(c)), .scrub_i(scrub), .scrub_address_i(scrub_address),
      .launch_i(launch), .stop_i(stop), .dimension_i(dimension),
      .status_o(status[c]), .steps_o(core_steps[c]),
      .ready_o(has_room[c]), .assign_i(assigned[c]), .group_i(group),
      .bus_valid_o(core_valid[c]), .bus_request_o(core_requests[c]), .bus_ready_i(core_ready[c]),
      .reply_i(core_replies[c])
    );

`ifdef GYRE_TRACE
    gyre_profile_probes probes (
      .clk_i, .clear_i(clear), .running_i(running), .core_i(core_t'(c)),
      .resident_i(core.occupied_q), .passed_i(core.waiting & ~core.issued), .stalls_i(core.stalls),
      .main_i(core.issuing_main), .float_i(core.issuing_float),
      .results_i('{core.int_result, core.float_result, core.late_result}),
      .has_room_i(core.memory_ready), .accepted_i(core.memory.load_store.accepted),
      .part_i(core.memory.load_store.part)
    );
`endif
  end

  if (Cores > 1 || L2Bytes > 0) begin : g_shared
    gyre_shared_cache shared_cache (
      .clk_i, .rst_i(clear), .idle_o(shared_idle), .lookups_o(lookups),
      .valid_i(core_valid), .requests_i(core_requests), .ready_o(core_ready),
      .replies_o(core_replies),
      .bus_valid_o(valid), .bus_request_o(request), .bus_bank_o(bank), .bus_ready_i(mem_ready_i),
      .reply_i(reply), .reply_bank_i(reply_bank)
    );
  end else begin : g_direct
    logic unused_bank;
    assign unused_bank     = ^reply_bank;
    assign shared_idle     = 1'b1;
    assign lookups         = '{default: '0};
    assign valid           = core_valid[0];
    assign request         = core_requests[0];
    assign bank            = '0;
    assign core_ready      = mem_ready_i;
    assign core_replies[0] = reply;
  end

  gyre_memory_port memory_port (
    .idle_o(port_idle), .valid_i(valid && !clear), .request_i(request), .bank_i(bank),
    .reply_o(reply), .reply_bank_o(reply_bank), .*
  );

  // Counters --------------------------------------------------------------------------------------

  steps_t steps;
  logic read_q, wrote_q;

  always_ff @(posedge clk_i) begin
    read_q  <= mem_valid_o && mem_ready_i && !mem_write_o;
    wrote_q <= mem_valid_o && mem_ready_i && mem_write_o;
  end

  always_comb begin
    steps = core_steps[0];
    for (int c = 1; c < Cores; c++) for (int i = 0; i < Counters; i++) steps[i] += core_steps[c][i];
    if (L2Bytes > 0)
      for (int b = 0; b < L2Banks; b++) begin
        steps[CountL2Hits]   += step_t'(lookups[b].hit);
        steps[CountL2Misses] += step_t'(lookups[b].miss);
      end
    steps[CountMemoryReadBytes]  = step_t'(read_q);
    steps[CountMemoryWriteBytes] = step_t'(wrote_q);
  end

  gyre_counters counters (
    .clk_i, .clear_i(start && !busy_o), .counting_i(running), .steps_i(steps),
    .select_i(counter), .total_o(total)
  );

  always_comb
    case (counter)
      CountCycles:           count = cycles;
      CountMemoryReadBytes:  count = total << $clog2(LineBytes);
      CountMemoryWriteBytes: count = total << $clog2(RowBytes);
      default:               count = total;
    endcase
endmodule

// One core: fetch, issue, operands, the two execution pipelines and memory, wired together.
module gyre_core
  import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_float_pkg::*, gyre_memory_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_i,  // Also at the start of each launch
  input  core_t        core_i,
  input  logic         scrub_i,
  input  logic [9:0]   scrub_address_i,
  // The launch
  input  launch_t      launch_i,
  input  logic         stop_i,
  input  logic [1:0]   dimension_i,  // Of the id in `status_o`
  output core_status_t status_o,
  output steps_t       steps_o,
  // Dispatcher
  output logic         ready_o,
  input  logic         assign_i,
  input  group_t       group_i,
  // Memory
  output logic         bus_valid_o,
  output bus_request_t bus_request_o,
  input  logic         bus_ready_i,
  input  bus_reply_t   reply_i
);
  logic stop;
  fault_t fault, path_fault, main_fault, memory_fault;
  warp_start_t start;
  issued_t issuing_main, issuing_float, next_main, next_float, main, float;
  warp_mask_t running, drained, queued;

  line_request_t reads [Readers];
  logic data_requested;
  bus_request_t data_request;
  logic [Sources-1:0] bus_ready;
  bus_reply_t replies [Sources];

  gyre_core_bus bus (
    .reads_i(reads), .data_valid_i(data_requested), .data_request_i(data_request),
    .ready_o(bus_ready), .replies_o(replies),
    .valid_o(bus_valid_o), .request_o(bus_request_o), .ready_i(bus_ready_i), .reply_i
  );

  // Starting warps --------------------------------------------------------------------------------

  logic launching, shape_known;
  warp_t known_warps;
  lane_mask_t last_lanes;
  warp_mask_t occupied_q, incomplete;
  group_t group;
  local_granules_t local_bases [Warps];
  word_t id_shared_part;
  item_t [Lanes-1:0] id_lane_parts;

  always_ff @(posedge clk_i)
    occupied_q <= rst_i ? '0 : warp_bit(start.valid, start.warp) | running | ~drained | queued;

  gyre_launcher launcher (
    .clk_i, .rst_i, .stop_i(stop), .local_size_i(launch_i.local_size), .ready_o, .assign_i,
    .group_i,
    .known_warps_i(known_warps), .shape_known_i(shape_known), .last_lanes_i(last_lanes),
    .occupied_i(occupied_q), .busy_o(launching), .start_o(start), .group_o(group),
    .incomplete_o(incomplete), .local_bases_o(local_bases)
  );

  // Once the core has stopped, the host reads the id of the work-item at fault through this too.
  gyre_ids ids (
    .clk_i, .rst_i, .group_size_i(launch_i.group_size),
    .known_warps_o(known_warps), .shape_known_o(shape_known), .last_lanes_o(last_lanes),
    .start_i(start), .group_i(group),
    .warp_i(stop ? fault.warp : next_main.warp), .lanes_i(next_main.lanes),
    .csr_i(stop ? CsrGlobalIdX | 12'(dimension_i) : next_main.instruction.bits[31:20]),
    .shared_part_o(id_shared_part), .lane_parts_o(id_lane_parts)
  );

  logic loading_arguments;
  word_t argument;

  gyre_arguments arguments (
    .clk_i, .rst_i, .base_i(launch_i.arguments_base),
    .wanted_i(ArgumentTable != 0 && assign_i), .loading_o(loading_arguments),
    .index_i(next_main.instruction.bits[GranuleBits+19:22]), .word_o(argument),
    .request_o(reads[SourceArguments]), .request_ready_i(bus_ready[SourceArguments]),
    .reply_i(replies[SourceArguments])
  );

  // Fetch -----------------------------------------------------------------------------------------

  logic code_read, code_wanted, code_hit, code_filling, code_missed;
  pc_t code_pc;
  word_t [1:0] code_pair;
  redirect_t branch_redirect, path_redirect;
  warp_mask_t next_valid, taken;
  pc_t next_pc [Warps];
  instruction_t next [Warps];

  gyre_icache icache (
    .clk_i, .rst_i, .program_offset_i(launch_i.program_offset),
    .read_i(code_read), .pc_i(code_pc), .wanted_i(code_wanted), .hit_o(code_hit),
    .pair_o(code_pair),
    .filling_o(code_filling), .fill_starts_o(code_missed),
    .request_o(reads[SourceCode]), .request_ready_i(bus_ready[SourceCode]),
    .reply_i(replies[SourceCode])
  );

  gyre_fetch fetch (
    .clk_i, .rst_i, .launch_i, .stop_i(stop), .start_i(start),
    .redirect_i(branch_redirect.valid ? branch_redirect : path_redirect),
    .read_o(code_read), .pc_o(code_pc), .wanted_o(code_wanted), .hit_i(code_hit),
    .pair_i(code_pair),
    .filling_i(code_filling),
    .next_valid_o(next_valid), .next_pc_o(next_pc), .next_o(next), .taken_i(taken)
  );

  // Issue -----------------------------------------------------------------------------------------

  warp_mask_t on_path, divergent, tired, rested, all_blocked, at_barrier, operands_ready;
  warp_mask_t missing, missed_q, hold, waiting, issuable, allowed, issued;
  staged_t staged [Warps];
  stalls_t stalls;
  lane_mask_t live [Warps], active_lanes [Warps];
  lane_mask_t completed;
  split_t split;
  logic whole_warp_arrives, memory_ready, divider_ready, texture_ready;
  destination_t int_result, float_result, late_result, late_release;
  counter_e stall;

  gyre_paths paths (
    .clk_i, .rst_i, .start_i(start), .next_valid_i(next_valid), .next_pc_i(next_pc),
    .hold_i(hold), .running_o(running), .on_path_o(on_path), .live_o(live), .active_o(active_lanes),
    .split_i(split),
    .progress_i(warp_bit(main.valid && completed != '0, main.warp)
                | warp_bit(float.valid, float.warp)),
    .divergent_o(divergent), .tired_i(tired), .rested_o(rested),
    .redirect_o(path_redirect), .all_blocked_o(all_blocked), .fault_o(path_fault)
  );

  gyre_progress progress (
    .clk_i, .executing_i(main), .divergent_i(divergent), .rested_i(rested), .tired_o(tired)
  );

  gyre_barriers barriers (
    .clk_i, .rst_i, .start_i(start), .incomplete_i(incomplete), .running_i(running),
    .arrive_i(warp_bit(whole_warp_arrives, main.warp) | all_blocked), .waiting_o(at_barrier)
  );

  if (Scoreboard != 0) begin : g_scoreboard
    gyre_scoreboard scoreboard (
      .clk_i, .rst_i, .next_i(next), .ready_o(operands_ready), .drained_o(drained),
      .taken_i(taken), .staged_i(staged),
      .int_release_i(int_result), .float_release_i(float_result), .late_release_i(late_release)
    );
  end else begin : g_interlock
    gyre_interlock interlock (
      .clk_i, .rst_i, .next_i(next), .taken_i(taken), .drained_o(drained),
      .releases_i('{int_result, float_result, late_release})
    );
    assign operands_ready = drained;
  end

  always_ff @(posedge clk_i) missed_q <= (missed_q | missing) & ~drained;

  gyre_staging staging (
    .clk_i, .rst_i, .stop_i(stop || loading_arguments),
    .next_valid_i(next_valid), .next_pc_i(next_pc), .next_i(next), .taken_o(taken), .hold_o(hold),
    .running_i(running), .at_barrier_i(at_barrier), .on_path_i(on_path), .active_i(active_lanes),
    .operands_ready_i(operands_ready), .missed_i(missed_q),
    .has_room_i({memory_ready, divider_ready, texture_ready}), .allowed_i(allowed),
    .valid_o(waiting), .ready_o(issuable), .staged_o(staged), .stalls_o(stalls),
    .issued_i(issued)
  );

  gyre_issue issue (
    .clk_i, .rst_i, .start_i(start),
    .waiting_i(waiting), .ready_i(issuable), .staged_i(staged), .stalls_i(stalls),
    .missed_i(missed_q), .issued_o(issued), .allowed_o(allowed),
    .main_o(issuing_main), .float_o(issuing_float), .stall_o(stall)
  );

  // Execute ---------------------------------------------------------------------------------------

  op_e next_alu_op;
  pc_t other_pc;
  lane_words_t operand_a, operand_b, store_data, float_operands [3], addresses, from_float;
  lane_words_t int_data, float_data, late_data, quotient_data, load_data;
  logic [Lanes-1:0][7:0] fcsr;
  lane_rounding_t rounding;
  lane_mask_t reserved_rounding;
  destination_t raised_by [3], quotient, load;
  lane_flags_t raised [3];
  logic faulting, lacks_texture, quotient_taken;

  gyre_operands operands (
    .clk_i, .rst_i, .stop_i(stop || faulting), .scrub_i, .scrub_address_i,
    .main_i(issuing_main), .float_i(issuing_float),
    .next_main_o(next_main), .next_float_o(next_float), .next_alu_op_o(next_alu_op),
    .id_shared_part_i(id_shared_part), .id_lane_parts_i(id_lane_parts), .argument_i(argument),
    .main_o(main), .other_pc_o(other_pc), .a_o(operand_a), .b_o(operand_b),
    .store_data_o(store_data), .float_o(float), .float_operands_o(float_operands),
    .int_result_i(int_result), .int_data_i(int_data),
    .float_result_i(float_result), .float_data_i(float_data),
    .late_result_i(late_result), .late_data_i(late_data)
  );

  gyre_main_pipeline main_pipeline (
    .clk_i, .rst_i, .textures_i(launch_i.textures),
    .next_i(next_main), .next_alu_op_i(next_alu_op), .issued_i(main),
    .other_pc_i(other_pc), .a_i(operand_a), .b_i(operand_b), .fcsr_i(fcsr),
    .from_float_i(from_float), .next_live_i(live[next_main.warp]),
    .completed_o(completed), .split_o(split), .redirect_o(branch_redirect),
    .whole_warp_arrives_o(whole_warp_arrives), .fault_o(main_fault),
    .lacks_texture_o(lacks_texture), .addresses_o(addresses),
    .result_o(int_result), .data_o(int_data)
  );

  gyre_fcsr float_status (
    .clk_i, .start_i(start), .main_i(main), .source_i(operand_a), .value_o(fcsr),
    .next_float_i(next_float), .float_i(float),
    .rounding_o(rounding), .reserved_rounding_o(reserved_rounding),
    .raised_by_i(raised_by), .raised_i(raised)
  );

  gyre_float_pipeline float_pipeline (
    .clk_i, .rst_i,
    .divider_ready_o(divider_ready), .next_i(next_float), .issued_i(float),
    .operands_i(float_operands), .rounding_i(rounding), .raised_by_o(raised_by), .raised_o(raised),
    .result_o(float_result), .data_o(float_data), .to_int_o(from_float),
    .quotient_o(quotient), .quotient_data_o(quotient_data), .quotient_taken_i(quotient_taken)
  );

  // Memory ----------------------------------------------------------------------------------------

  logic memory_idle, load_complete, local_access, bank_conflict, may_load;
  lookup_t lookup;

  gyre_core_memory memory (
    .clk_i, .rst_i, .core_i, .launch_i, .local_bases_i(local_bases), .start_i(start),
    .idle_o(memory_idle), .fault_o(memory_fault),
    .next_i(next_main), .has_room_o(memory_ready), .queued_o(queued), .missing_o(missing),
    .executing_i(main), .addresses_i(addresses), .store_data_i(store_data),
    .may_write_i(may_load), .result_o(load), .data_o(load_data), .complete_o(load_complete),
    .written_i(late_data),
    .bus_valid_o(data_requested), .bus_request_o(data_request),
    .bus_ready_i(bus_ready[SourceData]), .reply_i(replies[SourceData]),
    .lookup_o(lookup), .local_access_o(local_access), .bank_conflict_o(bank_conflict)
  );

  logic texture_idle, sampled, texture_missed;
  destination_t sampling, sample;
  lane_words_t sample_data;

  always_comb begin
    sampling        = destination(float);
    sampling.valid &= float.instruction.decoded.unit == UnitTexture && !lacks_texture;
  end

  if (TextureEnabled != 0) begin : g_texture
    gyre_texture texture (
      .clk_i, .rst_i, .launch_i, .idle_o(texture_idle),
      .next_i(next_main.valid && next_main.instruction.decoded.unit == UnitTexture),
      .has_room_o(texture_ready), .executing_i(sampling), .operands_i(float_operands),
      .result_o(sample), .data_o(sample_data),
      .request_o(reads[SourceTexture]), .request_ready_i(bus_ready[SourceTexture]),
      .reply_i(replies[SourceTexture]), .sampled_o(sampled), .missed_o(texture_missed)
    );
  end else begin : g_no_texture
    logic unused_sampling;
    assign unused_sampling                                = ^sampling;
    assign {texture_idle, texture_ready}                  = '1;
    assign {sample, sample_data, sampled, texture_missed} = '0;
    assign reads[SourceTexture]                           = '0;
  end

  gyre_late_port late_port (
    .clk_i, .sample_i(sample), .sample_data_i(sample_data),
    .may_load_o(may_load), .load_i(load), .load_data_i(load_data), .load_complete_i(load_complete),
    .quotient_i(quotient), .quotient_data_i(quotient_data), .quotient_taken_o(quotient_taken),
    .result_o(late_result), .release_o(late_release), .data_o(late_data)
  );

  // What the host sees ----------------------------------------------------------------------------

  logic located;

  gyre_faults faults (
    .clk_i, .rst_i, .stop_i, .main_i(main), .main_fault_i(main_fault),
    .float_i(float), .reserved_rounding_i(reserved_rounding),
    .path_fault_i(path_fault), .memory_fault_i(memory_fault),
    .faulting_o(faulting), .stop_o(stop), .located_o(located), .fault_o(fault)
  );

  assign status_o = '{
      busy: (!stop && (launching || occupied_q != '0))
            || !memory_idle || !texture_idle
            || loading_arguments || code_filling || code_wanted || main.valid,
      has_warps: running != '0,
      located: located,
      fault: fault,
      item: id_shared_part + word_t'(id_lane_parts[fault.lane])
  };

  gyre_core_events events (
    .clk_i, .rst_i, .next_main_i(next_main), .next_float_i(next_float), .stall_i(stall),
    .main_lanes_i(main.valid ? completed : '0), .float_i(float), .code_missed_i(code_missed),
    .lookup_i(lookup), .local_access_i(local_access), .bank_conflict_i(bank_conflict),
    .sampled_i(sampled), .texture_missed_i(texture_missed), .steps_o
  );

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(quotient))) dividing (
    .clk_i, .rst_i, .valid_i(quotient.valid), .ready_i(quotient_taken), .data_i(quotient)
  );
  // A line for another unit may take the place of a request that waits.
  gyre_handshake requesting (
    .clk_i, .rst_i, .valid_i(bus_valid_o), .ready_i(bus_ready_i), .data_i(1'b0)
  );

  gyre_core_probes probes (
    .clk_i, .rst_i, .core_i, .stop_i(stop || faulting), .start_i(start), .group_i(group),
    .main_i(main), .completed_i(completed), .a_i(operand_a), .b_i(operand_b),
    .store_data_i(store_data), .float_i(float), .float_operands_i(float_operands),
    .results_i('{int_result, float_result, late_result}),
    .data_i('{int_data, float_data, late_data})
  );
`endif
endmodule

// Reports what a core does to lockstep, in simulation only: see sim/lockstep/trace.h.
`ifdef GYRE_TRACE
module gyre_core_probes import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input logic         clk_i,
  input logic         rst_i,
  input core_t        core_i,
  input logic         stop_i,
  input warp_start_t  start_i,
  input group_t       group_i,
  // Execute
  input issued_t      main_i,
  input lane_mask_t   completed_i,
  input lane_words_t  a_i,
  input lane_words_t  b_i,
  input lane_words_t  store_data_i,
  input issued_t      float_i,
  input lane_words_t  float_operands_i [3],
  // Write-back. The data follows its destination by a cycle.
  input destination_t results_i [3],
  input lane_words_t  data_i [3]
);
  typedef bit [Lanes*32-1:0] words_t;

  import "DPI-C" function bit gyre_tracing();
  import "DPI-C" function void gyre_warp_started(
      int core, int warp, int group_x, int group_y, int group_z, int warp_id, int lanes);
  import "DPI-C" function void gyre_executed(
      int core, int warp, int pc, int instruction, int lanes, words_t a, words_t b, words_t c);
  import "DPI-C" function void gyre_written_back(
      int core, int warp, int rd, int lanes, words_t values);

  logic tracing_q;
  destination_t results_q [3];

  task automatic executed(issued_t one, lane_mask_t lanes, words_t a, words_t b, words_t c);
    gyre_executed(int'(core_i), int'(one.warp), pc_address(one.pc), one.instruction.bits,
                  int'(lanes), a, b, c);
  endtask

  // Undoes what gyre_operands has put in the place of the registers.
  task automatic executed_in_main();
    decoded_t decoded = main_i.instruction.decoded;
    logic indexed = decoded.immediate == ImmScale;
    executed(main_i, completed_i,
             decoded.rs1 == FileNone ? '0 : indexed ? b_i : a_i,
             decoded.rs2 == FileNone ? '0 : indexed ? a_i
                 : decoded.unit == UnitMemory ? store_data_i : b_i,
             store_data_i);
  endtask

  always_ff @(posedge clk_i)
    if (rst_i) begin
      tracing_q <= gyre_tracing();
      results_q <= '{default: '0};
    end else if (tracing_q && !stop_i) begin
      if (main_i.valid && !main_i.instruction.uses_float && completed_i != '0) executed_in_main();
      if (float_i.valid)
        executed(float_i, float_i.lanes, float_operands_i[0], float_operands_i[1],
            float_operands_i[2]);
      results_q <= results_i;
      for (int r = 0; r < 3; r++)
        if (results_q[r].valid && results_q[r].rd != '0 && results_q[r].lanes != '0)
          gyre_written_back(int'(core_i), int'(results_q[r].warp), int'(results_q[r].rd),
                            int'(results_q[r].lanes), data_i[r]);
      if (start_i.valid)
        gyre_warp_started(int'(core_i), int'(start_i.warp), group_i.id[0], group_i.id[1],
                          group_i.id[2], int'(start_i.warp_id), int'(start_i.lanes));
    end else if (tracing_q && main_i.valid && main_i.instruction.decoded.unit == UnitMemory) begin
      executed_in_main();  // An access that has come this far is made although the core stops.
    end
endmodule
`endif

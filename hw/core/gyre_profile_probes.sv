// Reports what a core does to the profiler, in simulation only: see sim/rtl/harness/probe.h.
`ifdef GYRE_TRACE
module gyre_profile_probes import gyre_config_pkg::*, gyre_pkg::*, gyre_memory_pkg::*; (
  input logic         clk_i,
  input logic         clear_i,
  input logic         running_i,
  input core_t        core_i,
  // Issue
  input warp_mask_t   resident_i,
  input warp_mask_t   passed_i,  // Staged, and not issued
  input stalls_t      stalls_i,
  input issued_t      main_i,
  input issued_t      float_i,
  input destination_t results_i [3],
  // The load/store unit
  input logic         has_room_i,
  input logic         accepted_i,
  input memory_part_t part_i
);
  import "DPI-C" function bit gyre_profiling();
  import "DPI-C" function void gyre_issued(int core, int warp, int pc, int lanes, int rd);
  import "DPI-C" function void gyre_completed(int core, int warp, int rd, int lanes);
  import "DPI-C" function void gyre_accessed(int core, int warp, int pc, int address, int lanes);
  import "DPI-C" function void gyre_cycle_ended(
      int core, int resident, int pairing, int unit, int dependency, int control,
      int fetch, int miss, int barrier, bit queue_full, int queue_pc);

  logic profiling_q;

  task automatic issued(issued_t one);
    destination_t to = destination(one);
    gyre_issued(int'(core_i), int'(to.warp), pc_address(one.pc), int'(to.lanes),
                to.valid ? int'(to.rd) : 0);
  endtask

  always_ff @(posedge clk_i)
    if (clear_i) begin
      profiling_q <= gyre_profiling();
      if (running_i) gyre_cycle_ended(int'(core_i), 0, 0, 0, 0, 0, 0, 0, 0, 1'b0, 0);
    end else if (profiling_q && running_i) begin
      for (int r = 0; r < 3; r++)
        if (results_i[r].valid)
          gyre_completed(int'(core_i), int'(results_i[r].warp), int'(results_i[r].rd),
                         int'(results_i[r].lanes));
      if (main_i.valid) issued(main_i);
      if (float_i.valid && !float_i.instruction.uses_main) issued(float_i);
      if (accepted_i)
        gyre_accessed(int'(core_i), int'(part_i.destination.warp), pc_address(part_i.pc),
                      part_i.address, int'(part_i.destination.lanes));
      gyre_cycle_ended(int'(core_i), int'(resident_i),
          int'(warp_mask_t'(passed_i & ~stalls_i.unit)), int'(stalls_i.unit),
          int'(stalls_i.dependency), int'(stalls_i.control), int'(stalls_i.fetch),
          int'(stalls_i.miss), int'(stalls_i.barrier), !has_room_i, pc_address(part_i.pc));
    end
endmodule
`endif

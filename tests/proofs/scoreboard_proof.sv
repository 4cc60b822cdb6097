// The scoreboard holds an instruction back exactly when it names a register whose result is on its
// way, or has to wait for all of them.
module scoreboard_proof import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input logic                     clk_i,
  input logic                     rst_i,
  input instruction_t [Warps-1:0] next_i,
  input warp_mask_t               take_i,
  input destination_t [2:0]       results_i  // Integer, float and late
);
  typedef logic [63:0] registers_t;

  logic rst;
  instruction_t next [Warps];
  staged_t staged_q [Warps];
  warp_mask_t ready, drained, taken;
  destination_t results [3];
  registers_t fresh_q [Warps], flying_q [Warps];  // Since the last cycle, and since before

  first_reset reset (.clk_i, .rst_i, .rst_o(rst));
  gyre_scoreboard unit (
    .clk_i, .rst_i(rst), .next_i(next), .ready_o(ready), .drained_o(drained), .taken_i(taken),
    .staged_i(staged_q), .int_release_i(results[0]), .float_release_i(results[1]),
    .late_release_i(results[2])
  );

  function automatic registers_t named(file_e file, logic [4:0] index);
    return file == FileNone ? '0 : registers_t'(1) << index + (file == FileFloat ? 32 : 0);
  endfunction

  function automatic registers_t targets(instruction_t one);
    registers_t first = named(one.decoded.rd, one.bits[11:7]);
    return one.decoded.unit == UnitTexture ? first | first << 1 | first << 2 | first << 3 : first;
  endfunction

  function automatic registers_t sources(instruction_t one);
    return named(one.decoded.rs1, one.bits[19:15]) | named(one.decoded.rs2, one.bits[24:20])
         | named(one.decoded.rs3, one.bits[31:27]);
  endfunction

  assign taken = take_i & ready;

  always_comb begin
    // As the decoder gives them.
    for (int w = 0; w < Warps; w++) begin
      next[w] = next_i[w];
      if (next[w].decoded.rs3 != FileNone) next[w].decoded.rs3 = FileFloat;
      if (next[w].decoded.unit == UnitTexture) begin
        next[w].decoded.rd = FileFloat;
        next[w].bits[8:7]  = '0;
      end
      if (next[w].decoded.rd == FileNone) next[w].decoded.writes = 1'b0;
    end
    for (int p = 0; p < 3; p++) begin
      results[p] = results_i[p];
      if (p < 2) results[p].rd.is_float = p == 1;
      results[p].valid &= flying_q[results[p].warp][results[p].rd];
    end
  end

  always_ff @(posedge clk_i)
    for (int w = 0; w < Warps; w++) begin
      automatic registers_t awaited = fresh_q[w] | flying_q[w];
      if (!rst) begin
        assert (drained[w] == (awaited == '0));
        assert (ready[w] == ((awaited & (next[w].drains ? '1 : targets(next[w]) | sources(next[w])))
                             == '0));
      end
      for (int p = 0; p < 3; p++)
        if (results[p].valid && results[p].warp == w) awaited[results[p].rd] = 1'b0;
      flying_q[w] <= rst ? '0 : awaited;
      fresh_q[w]  <= !rst && taken[w] && next[w].decoded.writes ? targets(next[w]) : '0;
      if (taken[w]) staged_q[w] <= '{instruction: next[w], default: '0};
    end
endmodule

// Stands in for the scoreboard: a warp has one result on its way at most, and its next instruction
// waits for that. It takes two bits a warp, and many warps still fill the pipeline.
module gyre_interlock import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic         clk_i,
  input  logic         rst_i,
  // Instruction buffers and staging
  input  instruction_t next_i [Warps],
  input  warp_mask_t   taken_i,
  output warp_mask_t   drained_o,  // No result is on its way
  // The next cycle's write-backs
  input  destination_t releases_i [3]
);
  warp_mask_t sampling_q;  // A sample ends with the last of its four registers.

  always_ff @(posedge clk_i) begin
    for (int w = 0; w < Warps; w++) begin
      for (int r = 0; r < 3; r++)
        if (releases_i[r].valid && releases_i[r].warp == warp_t'(w)
            && (!sampling_q[w] || releases_i[r].rd.index[1:0] == '1))
          drained_o[w] <= 1'b1;
      if (taken_i[w]) begin
        drained_o[w]  <= !next_i[w].decoded.writes;
        sampling_q[w] <= next_i[w].decoded.unit == UnitTexture;
      end
    end
    if (rst_i) drained_o <= '1;
    else assert ((taken_i & ~drained_o) == '0);
  end
endmodule

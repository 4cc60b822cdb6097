// Holds an instruction back until its operands have been written. One bit per register and warp:
// cleared a cycle before the write-back, since staging takes one. Whether an instruction is staged
// is known late, so its bit is set a cycle after that, and a compare stands in meanwhile.
module gyre_scoreboard import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic         clk_i,
  input  logic         rst_i,
  // Instruction buffers
  input  instruction_t next_i [Warps],
  output warp_mask_t   ready_o,
  output warp_mask_t   drained_o,  // No result is on its way
  // Staging
  input  warp_mask_t   taken_i,
  input  staged_t      staged_i [Warps],
  // The next cycle's write-backs
  input  destination_t int_release_i,
  input  destination_t float_release_i,
  input  destination_t late_release_i
);
  // Each warp decodes a register into a row and a column for itself. A wire for every register
  // would pull the warps' bits together, and away from the instructions that they are for.
  function automatic logic [63:0] bits_at(logic valid, logic [3:0] row, logic [3:0] columns);
    return 64'({4{valid}}) << {row, 2'b00} & {16{columns}};
  endfunction

  for (genvar w = 0; w < Warps; w++) begin : g_warp
    logic [63:0] pending_q, released, claimed;
    decoded_t decoded;
    word_t bits;
    reg_t claim;
    logic taken_q, claims, claims_four;

    function automatic logic samples(decoded_t one);  // And so writes four registers
      return TextureEnabled != 0 && one.unit == UnitTexture;
    endfunction

    function automatic logic is_pending(file_e file, logic [4:0] index, logic any_of_four = 1'b0);
      reg_t one = operand(file, index);
      logic [3:0] four = pending_q[{one[5:2], 2'b00}+:4];
      return file != FileNone && ((any_of_four ? four != '0 : four[one[1:0]])
          || (claims && one[5:2] == claim[5:2]
              && (any_of_four || claims_four || one[1:0] == claim[1:0])));
    endfunction

    function automatic logic [63:0] released_by(destination_t one, logic is_float);
      return bits_at(one.valid && one.warp == warp_t'(w), {is_float, one.rd.index[4:2]},
                     4'b0001 << one.rd.index[1:0]);
    endfunction

    assign decoded      = next_i[w].decoded;
    assign bits         = next_i[w].bits;
    assign claim        = operand(staged_i[w].instruction.decoded.rd,
                                  staged_i[w].instruction.bits[11:7]);
    assign claims       = taken_q && staged_i[w].instruction.decoded.writes;
    assign claims_four  = samples(staged_i[w].instruction.decoded);
    assign drained_o[w] = pending_q == '0 && !claims;
    assign ready_o[w]   = !((next_i[w].drains && !drained_o[w])
        || is_pending(decoded.rd, bits[11:7], samples(decoded))
        || is_pending(decoded.rs1, bits[19:15]) || is_pending(decoded.rs2, bits[24:20])
        || (decoded.rs3 != FileNone && is_pending(FileFloat, bits[31:27])));

    assign released = released_by(int_release_i, 1'b0) | released_by(float_release_i, 1'b1)
                    | released_by(late_release_i, late_release_i.rd.is_float);
    assign claimed  = bits_at(claims, claim[5:2], claims_four ? 4'b1111 : 4'b0001 << claim[1:0]);

    always_ff @(posedge clk_i) begin
      taken_q   <= taken_i[w] && !rst_i;
      pending_q <= rst_i ? '0 : pending_q & ~released | claimed;
      if (!rst_i) assert ((claimed & pending_q) == '0);
    end
  end
endmodule

// Every thread's rounding mode and accrued floating-point exceptions.
module gyre_fcsr import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*, gyre_float_pkg::*; (
  input  logic                  clk_i,
  input  warp_start_t           start_i,
  // A CSR instruction in the main pipeline. It has waited for the warp's earlier results.
  input  issued_t               main_i,
  input  lane_words_t           source_i,
  output logic [Lanes-1:0][7:0] value_o,
  // The floating-point pipeline
  input  issued_t               next_float_i,
  input  issued_t               float_i,
  output lane_rounding_t        rounding_o,
  output lane_mask_t            reserved_rounding_o,
  input  destination_t          raised_by_i [3],
  input  lane_flags_t           raised_i [3]
);
  localparam rounding_t LastMode = 3'd4, Dynamic = 3'd7;

  lane_rounding_t modes_q [Warps];
  lane_flags_t flags_q [Warps];

  always_comb
    for (int l = 0; l < Lanes; l++)
      reserved_rounding_o[l] = float_i.lanes[l] && rounding_o[l] > LastMode;

  logic accessed;
  logic [11:0] csr;
  lane_rounding_t new_modes;
  lane_flags_t new_flags;

  function automatic logic [7:0] modify(logic [7:0] value, logic [7:0] register);
    logic [7:0] source = main_i.instruction.bits[14] ? 8'(main_i.instruction.bits[19:15])
        : register;
    case (main_i.instruction.decoded.op)
      OpCsrrw, OpCsrrwi: return source;
      OpCsrrs, OpCsrrsi: return value | source;
      default: return value & ~source;
    endcase
  endfunction

  always_comb begin
    logic [7:0] modified;
    csr       = main_i.instruction.bits[31:20];
    accessed  = main_i.valid && main_i.instruction.decoded.unit == UnitCsr && is_fcsr(csr);
    new_modes = modes_q[main_i.warp];
    new_flags = flags_q[main_i.warp];
    value_o   = '0;
    modified  = '0;
    if (accessed)
      for (int l = 0; l < Lanes; l++) begin
        value_o[l] = csr == CsrFcsr ? {new_modes[l], new_flags[l]}
                   : csr == CsrFrm ? 8'(new_modes[l]) : 8'(new_flags[l]);
        modified   = modify(value_o[l], source_i[l][7:0]);
        if (main_i.lanes[l]) begin
          if (csr != CsrFflags) new_modes[l] = csr == CsrFrm ? modified[2:0] : modified[7:5];
          if (csr != CsrFrm) new_flags[l] = modified[4:0];
        end
      end
  end

  // The mode is looked up a cycle ahead, when the instruction before may be changing it.
  always_ff @(posedge clk_i)
    if (next_float_i.valid) begin
      automatic instruction_t next = next_float_i.instruction;
      automatic rounding_t mode = next.decoded.rounds ? next.bits[14:12] : '0;
      if (mode != Dynamic) rounding_o <= {Lanes{mode}};
      else if (accessed && main_i.warp == next_float_i.warp) rounding_o <= new_modes;
      else rounding_o <= modes_q[next_float_i.warp];
    end

  // Exceptions are known late in their cycle, and accrue in the next.
  lane_flags_t raised_q [3];
  warp_mask_t raising_q [3];

  always_ff @(posedge clk_i) begin
    for (int w = 0; w < Warps; w++)
      if (raising_q[0][w] || raising_q[1][w] || raising_q[2][w])
        flags_q[w] <= flags_q[w] | (raising_q[0][w] ? raised_q[0] : '0)
                    | (raising_q[1][w] ? raised_q[1] : '0) | (raising_q[2][w] ? raised_q[2] : '0);
    for (int u = 0; u < 3; u++) begin
      raising_q[u] <= warp_bit(raised_by_i[u].valid, raised_by_i[u].warp);
      if (raised_by_i[u].valid)
        for (int l = 0; l < Lanes; l++)
          raised_q[u][l] <= raised_by_i[u].lanes[l] ? raised_i[u][l] : '0;
    end
    if (accessed) begin
      modes_q[main_i.warp] <= new_modes;
      flags_q[main_i.warp] <= new_flags;
    end
    if (start_i.valid) begin
      modes_q[start_i.warp] <= '0;
      flags_q[start_i.warp] <= '0;
    end
  end
endmodule

// Keeps every warp's instruction buffer filled.
//
// In one cycle a warp is chosen and the instruction cache read. In the next, a pair of instructions
// arrives and gives the warp's next PC, and in the third it is decoded into the warp's buffer.
// Fetch follows jumps and backward branches, so it always takes the side with the lower PC: the
// side that runs first if the lanes disagree.
module gyre_fetch import gyre_config_pkg::*, gyre_spec_pkg::*, gyre_pkg::*; (
  input  logic         clk_i,
  input  logic         rst_i,
  input  launch_t      launch_i,
  input  logic         stop_i,
  input  warp_start_t  start_i,
  input  redirect_t    redirect_i,
  // Instruction cache
  output logic         read_o,
  output pc_t          pc_o,
  output logic         wanted_o,
  input  logic         hit_i,
  input  word_t [1:0]  pair_i,
  input  logic         filling_i,
  // Staging: each warp's next instruction
  output warp_mask_t   next_valid_o,
  output pc_t          next_pc_o [Warps],
  output instruction_t next_o [Warps],
  input  warp_mask_t   taken_i
);
  function automatic instruction_t predecode(word_t bits, logic outside);
    decoded_t decoded = decode(bits);
    logic in_float_only = decoded.unit == UnitFloat && decoded.rs1 != FileInt;
    predecode.outside    = outside;
    predecode.uses_main  = !in_float_only;
    predecode.uses_float = decoded.unit inside {UnitFloat, UnitFloatToInt, UnitDivide, UnitTexture};
    // Loads come back in any order, and a reservation must hold the value of the last `lr.w`.
    predecode.drains     = decoded.op inside {OpLrW, OpScW}
                        || (decoded.unit == UnitCsr && !bits[31]);
    predecode.holds      = decoded.unit == UnitWarp
                        || (decoded.unit == UnitBranch && decoded.op != OpJal);
    if (decoded.rs1 == FileInt && bits[19:15] == '0) decoded.rs1 = FileNone;
    if (decoded.rs2 == FileInt && bits[24:20] == '0) decoded.rs2 = FileNone;
    // A load that gyre_arguments can answer.
    if (ArgumentTable != 0 && decoded.op == OpLw && bits[19:15] == '0 && bits[21:20] == '0
        && bits[31:20+GranuleBits] == ArgumentsStart[11:GranuleBits])
      decoded.unit = UnitAlu;
    predecode.decoded = decoded;
    predecode.bits    = bits;
  endfunction

  // These two look only at the major opcode, ahead of the decoder. They may be wrong
  // about an illegal instruction, after which nothing runs.
  function automatic logic is_followed(word_t bits);
    return bits[6:0] == OpcodeJal || (bits[6:0] == OpcodeBeq && bits[31]);
  endfunction

  function automatic logic is_dead_end(word_t bits);
    return bits[6:0] == OpcodeJalr || (bits[6:0] == OpcodeGyExit && bits[14:12] == '0);
  endfunction

  pc_t pc_q [Warps];
  warp_mask_t fetching_q, missed_q, full, flushed, buffered;
  redirect_t redirect_q;  // It comes too late in its cycle to act in it.

  always_ff @(posedge clk_i)
    redirect_q <= '{redirect_i.valid && !rst_i, redirect_i.warp, redirect_i.pc};
  assign next_valid_o = buffered & ~warp_bit(redirect_q.valid, redirect_q.warp);

  // Choosing a warp -------------------------------------------------------------------------------

  warp_t warp, reading_warp_q;
  warp_mask_t chosen, read_q;
  pc_t reading_pc_q;

  gyre_arbiter #(.Count(Warps)) arbiter (
    .clk_i, .rst_i,
    .requests_i(fetching_q & ~missed_q & ~full & ~read_q),
    .valid_o(read_o), .grant_o(warp), .one_hot_o(chosen), .served_i(1'b1)
  );

  always_comb begin
    pc_o = '0;
    for (int w = 0; w < Warps; w++) pc_o |= chosen[w] ? pc_q[w] : '0;
  end

  assign flushed = warp_bit(start_i.valid, start_i.warp)
                 | warp_bit(redirect_q.valid, redirect_q.warp);

  always_ff @(posedge clk_i) begin
    read_q         <= rst_i || stop_i ? '0 : chosen & ~flushed;
    reading_warp_q <= warp;
    reading_pc_q   <= pc_o;
  end

  // The next PC -----------------------------------------------------------------------------------

  logic reading, outside, delivered, ends_early;
  pc_t after [2];
  logic [1:0] dead_end;

  always_comb begin
    for (int i = 0; i < 2; i++) begin
      // Bit 2 tells a jump from a branch.
      automatic word_t offset = pair_i[i][2] ? immediate(ImmJ, pair_i[i])
                                             : immediate(ImmB, pair_i[i]);
      after[i]    = {reading_pc_q[WindowBits-1:3], 1'(i)} + offset[WindowBits-1:2];
      dead_end[i] = is_dead_end(pair_i[i]);
    end
    if (!is_followed(pair_i[1])) after[1] = {reading_pc_q[WindowBits-1:3] + 1'b1, 1'b0};
    ends_early = !reading_pc_q[2] && (is_followed(pair_i[0]) || dead_end[0]);
  end

  assign reading   = read_q != '0;
  assign outside   = pc_address(reading_pc_q) < ProgramStart
                  || {1'b0, reading_pc_q[WindowBits-1:GranuleBits]} >= launch_i.read_only_end;
  assign wanted_o  = reading && !outside;
  assign delivered = reading && (hit_i || outside);

  always_ff @(posedge clk_i) begin
    missed_q <= filling_i ? missed_q | (delivered ? '0 : read_q) : '0;
    if (delivered) begin
      pc_q[reading_warp_q] <= after[!ends_early];
      if (dead_end[!ends_early]) fetching_q[reading_warp_q] <= 1'b0;
    end
    if (redirect_q.valid) begin
      pc_q[redirect_q.warp]       <= redirect_q.pc;
      fetching_q[redirect_q.warp] <= 1'b1;
    end
    if (start_i.valid) begin
      pc_q[start_i.warp]       <= launch_i.entry;
      fetching_q[start_i.warp] <= 1'b1;
    end
    if (rst_i) fetching_q <= '0;
  end

  // Decoding --------------------------------------------------------------------------------------

  warp_mask_t pushing_q;
  word_t [1:0] words_q;
  pc_t words_pc_q;
  logic words_outside_q, single_q;
  instruction_t pair [2];

  always_ff @(posedge clk_i) begin
    pushing_q <= delivered && !rst_i ? read_q & ~flushed : '0;
    if (reading) begin
      words_q         <= {pair_i[1], pair_i[reading_pc_q[2]]};
      if (outside) words_q <= '0;  // An illegal instruction
      words_pc_q      <= reading_pc_q;
      words_outside_q <= outside;
      single_q        <= ends_early || reading_pc_q[2];
    end
  end

  always_comb for (int i = 0; i < 2; i++) pair[i] = predecode(words_q[i], words_outside_q);

  for (genvar w = 0; w < Warps; w++) begin : g_buffer
    gyre_instruction_buffer buffer (
      .clk_i, .flush_i(rst_i || flushed[w]), .push_i(pushing_q[w]),
      .pc_i(words_pc_q), .pair_i(pair), .single_i(single_q), .full_o(full[w]),
      .valid_o(buffered[w]), .pc_o(next_pc_o[w]), .instruction_o(next_o[w]),
      .pop_i(taken_i[w])
    );
  end
endmodule

// Queues a core's memory instructions, and turns each into accesses to the data cache, one a cycle.
// They stay in order, so threads of one core need no fence to see each other's stores.
module gyre_load_store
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
  // Operand fetch takes a place in the queue, and execute fills it.
  input  issued_t         next_i,
  output logic            has_room_o,  // In the next cycle, whatever issues in this one
  output warp_mask_t      queued_o,
  input  issued_t         executing_i,
  input  lane_words_t     addresses_i,
  input  lane_words_t     store_data_i,
  // Data cache
  output logic            valid_o,
  output access_t         access_o,
  output update_t         update_o,
  output load_ticket_t    ticket_o,
  input  logic            ready_i,
  // Write-back of a `lr.w`
  input  destination_t    reserved_i,
  input  lane_words_t     reserved_data_i,
  // Counters
  output logic            local_access_o,
  output logic            bank_conflict_o
);
  localparam int Depth = 16;
  typedef logic [$clog2(Depth):0] count_t;

  // The queue -------------------------------------------------------------------------------------

  memory_instruction_t arriving, head;
  memory_part_t part;
  count_t taken_q;
  logic takes, arrives, present, pop, gathered, moves_on, accepted, leaves;
  warp_t warp;

  assign takes      = next_i.valid && next_i.instruction.decoded.unit == UnitMemory;
  assign arrives    = executing_i.valid && executing_i.instruction.decoded.unit == UnitMemory;
  assign has_room_o = taken_q < count_t'(takes ? Depth - 2 : Depth - 1);
  assign warp       = part.destination.warp;

  always_comb begin
    arriving.op          = executing_i.instruction.decoded.op;
    arriving.pc          = executing_i.pc;
    arriving.destination = destination(executing_i);
    arriving.addresses   = addresses_i;
    arriving.data        = store_data_i;
    if (arriving.op inside {OpSb, OpSh})
      for (int l = 0; l < Lanes; l++)
        arriving.data[l] = arriving.op == OpSb ? {4{store_data_i[l][7:0]}}
            : {2{store_data_i[l][15:0]}};
  end

  gyre_fifo #(.Width($bits(memory_instruction_t)), .Depth(Depth)) queue (
    .clk_i, .rst_i, .push_i(arrives), .data_i(arriving), .full_o(),
    .valid_o(present), .head_o(head), .pop_i(pop), .count_o()
  );

  // Instructions are numbered as they arrive, and a warp's last one has left when its turn comes.
  count_t arrivals_q, departures_q, last_turn;

  gyre_table #(.Width($bits(count_t)), .Depth(Warps)) last_turns (
    .clk_i, .write_i(arrives), .write_address_i(executing_i.warp), .write_data_i(arrivals_q),
    .read_address_i(warp), .read_data_o(last_turn)
  );

  always_ff @(posedge clk_i) begin
    if (takes != leaves) taken_q <= takes ? taken_q + 1'b1 : taken_q - 1'b1;
    if (arrives) arrivals_q <= arrivals_q + 1'b1;
    if (leaves) departures_q <= departures_q + 1'b1;
    queued_o <= queued_o & ~warp_bit(leaves && last_turn == departures_q, warp)
              | warp_bit(arrives, executing_i.warp);
    if (rst_i) {taken_q, arrivals_q, departures_q, queued_o} <= '0;
  end

  gyre_coalescer coalescer (
    .clk_i, .rst_i, .local_size_i(launch_i.local_size),
    .valid_i(present), .instruction_i(head), .pop_o(pop),
    .valid_o(gathered), .part_o(part), .ready_i(moves_on)
  );

  // The access for one part -----------------------------------------------------------------------

  logic faulted_q, working, is_fence, reserved;
  word_t physical;
  fault_e cause;

  assign working  = gathered && !faulted_q;
  assign idle_o   = faulted_q || !(present || gathered);
  assign is_fence = part.op == OpFence;

  gyre_windows windows (
    .launch_i, .core_i, .warp_i(warp), .lane_i(part.leader), .address_i(part.address),
    .window_i(part.window), .writes_i(writes_memory(part.op)),
    .misaligned_i((part.address[1:0] & alignment(part.op)) != '0),
    .physical_o(physical), .fault_o(cause)
  );

  gyre_reservations reservations (
    .clk_i, .start_i, .warp_i(warp), .lane_i(part.leader), .address_i(part.address),
    .reserve_i(moves_on && part.op == OpLrW), .release_i(moves_on && part.op == OpScW),
    .reserved_o(reserved), .expected_o(update_o.expected),
    .loaded_i(reserved_i), .loaded_data_i(reserved_data_i)
  );

  function automatic access_e kind_of(op_e op);
    case (op) inside
      OpFence: return AccessFence;
      OpSb, OpSh, OpSw, OpFsw, OpThFsrw: return AccessWrite;
      [OpAmoswapW:OpAmomaxuW]: return AccessAtomic;
      OpScW: return reserved ? AccessAtomic : AccessRead;
      OpLrW, OpGyLw, OpGyLbu, OpGyLhu: return AccessReadFresh;
      default: return AccessRead;
    endcase
  endfunction

  access_e kind;
  bank_t [Lanes-1:0] banks;

  assign kind  = kind_of(part.op);
  // A row has room for two threads' stacks even when a warp has only one.
  assign banks = Lanes > 1 ? part.banks : {Lanes{bank_t'(physical >> 2)}};

  always_comb begin
    access_o.kind      = kind;
    access_o.last      = part.last;
    access_o.streaming = part.streams && part.window == WindowGlobal && kind == AccessRead;
    access_o.is_local  = part.window == WindowLocal && !is_fence;
    access_o.address   = physical[31:$clog2(RowBytes)];
    for (int b = 0; b < RowWords; b++)
      access_o.local_rows[b] = part.local_rows[b]
          + local_row_t'({local_bases_i[warp], GranuleBits'(0)} >> $clog2(RowBytes));
  end

  strobe_t strobe;
  row_t row;

  // Where lanes store to the same byte, the highest wins.
  always_comb begin
    strobe = '0;
    row    = 'x;
    if (gathered && writes_memory(part.op))
      for (int l = 0; l < Lanes; l++)
        for (int i = 0; i < 4; i++)
          if (part.destination.lanes[l] && (2'(i) & ~alignment(part.op)) == part.bytes[l]) begin
            strobe[banks[l]][i]   = 1'b1;
            row[banks[l]][8*i+:8] = part.data[l][8*i+:8];
          end
  end

  assign update_o.strobe = strobe;
  assign update_o.data   = row;
  assign update_o.amo    = part.op == OpScW ? AmoCompareSwap : amo_e'(part.op - OpAmoswapW);

  assign ticket_o = '{part.op, part.op == OpScW && !reserved, part.destination, banks, part.bytes};
  assign fault_o  = '{
      cause: working && !is_fence ? cause : FaultNone,
      warp: warp, lane: part.leader, pc: part.pc, address: part.address
  };

  // One core has nobody else's stores to wait for.
  assign valid_o  = working && (is_fence ? Cores > 1 : cause == FaultNone);
  // A fault is known late. The part moves on all the same, since none after it is worked on.
  assign moves_on = working && ready_i;
  assign accepted = moves_on && (is_fence || cause == FaultNone);
  assign leaves   = moves_on && part.last;

  always_ff @(posedge clk_i) begin
    if (fault_o.cause != FaultNone) faulted_q <= 1'b1;
    local_access_o  <= accepted && access_o.is_local && part.first;
    bank_conflict_o <= accepted && access_o.is_local && !part.first;
    if (rst_i) faulted_q <= 1'b0;
    else assert (!accepted || is_fence || part.destination.lanes[part.leader]);
  end

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(head))) coalescing (
    .clk_i, .rst_i, .valid_i(present), .ready_i(pop), .data_i(head)
  );
  gyre_handshake #(.Width($bits(part))) accessing (
    .clk_i, .rst_i, .valid_i(gathered), .ready_i(moves_on), .data_i(part)
  );
`endif
endmodule

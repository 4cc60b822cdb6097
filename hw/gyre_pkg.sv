// Types of the launch and of the core's pipeline.
package gyre_pkg;
  import gyre_config_pkg::*;
  import gyre_spec_pkg::*;

  function automatic int index_bits(int count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  typedef logic [31:0] word_t;
  typedef logic [index_bits(Cores)-1:0] core_t;
  typedef logic [index_bits(Warps)-1:0] warp_t;
  typedef logic [index_bits(Lanes)-1:0] lane_t;
  typedef logic [Warps-1:0] warp_mask_t;
  typedef logic [Lanes-1:0] lane_mask_t;
  typedef word_t [Lanes-1:0] lane_words_t;

  // Every bit from the lowest one that is set upwards. Doubling the step keeps the logic shallow.
  function automatic word_t from_first(word_t bits);
    for (int level = 0; level < 5; level++) bits |= bits << (1 << level);
    return bits;
  endfunction

  function automatic logic [4:0] number_of(word_t one_hot);
    return {|(one_hot & 32'hffff0000), |(one_hot & 32'hff00ff00), |(one_hot & 32'hf0f0f0f0),
            |(one_hot & 32'hcccccccc), |(one_hot & 32'haaaaaaaa)};
  endfunction

  function automatic lane_t first_lane(lane_mask_t lanes);
    first_lane = '0;
    for (int l = Lanes - 1; l >= 0; l--) if (lanes[l]) first_lane = lane_t'(l);
  endfunction

  function automatic warp_t first_warp(warp_mask_t warps);
    return warp_t'(number_of(32'(warps) & ~(from_first(32'(warps)) << 1)));
  endfunction

  function automatic warp_mask_t warp_bit(logic valid, warp_t warp);
    return valid ? warp_mask_t'(1) << warp : '0;
  endfunction

  // Stacks are interleaved over this many warp slots, a power of two.
  localparam int StackSlots = 1 << ($clog2(Cores) + $clog2(Warps));

  // The launch ------------------------------------------------------------------------------------

  // Code lies in the program window, so a PC is a word address within it.
  localparam int WindowBits = $clog2(GlobalStart);
  typedef logic [WindowBits-1:2] pc_t;

  function automatic word_t pc_address(pc_t pc);
    return word_t'({pc, 2'b00});
  endfunction

  // Addresses and sizes in granules: of memory, of a window, of local memory.
  localparam int GranuleBits = $clog2(Granule);
  typedef logic [31:GranuleBits] granules_t;
  typedef logic [WindowBits:GranuleBits] window_granules_t;
  typedef logic [$clog2(LocalBytes):GranuleBits] local_granules_t;

  // An id within a work-group, or its size.
  typedef logic [$clog2(Warps * Lanes + 1)-1:0] item_t;

  typedef struct packed {
    pc_t              entry;
    granules_t        program_offset;
    window_granules_t read_only_end;
    window_granules_t program_end;
    granules_t        global_end;
    granules_t        arguments_base;
    granules_t        private_base;
    window_granules_t private_size;
    local_granules_t  local_size;
    item_t [2:0]      group_size;
    granules_t        texture_table;
    logic [15:0]      textures;
  } launch_t;

  typedef struct packed {
    word_t [2:0] id;
    word_t [2:0] first_item;  // Global id
  } group_t;

  typedef struct packed {
    group_t      first;
    word_t [2:0] last_id;
  } range_t;

  typedef struct packed {
    logic       valid;
    warp_t      warp;
    warp_t      warp_id;  // Its place in the work-group
    lane_mask_t lanes;
  } warp_start_t;

  typedef struct packed {
    fault_e cause;
    warp_t  warp;
    lane_t  lane;
    pc_t    pc;
    word_t  address;
  } fault_t;

  typedef struct packed {
    logic   busy;
    logic   has_warps;
    logic   located;  // `fault` has a place, whether or not it has a cause
    fault_t fault;
    word_t  item;     // The global id of that thread, in one dimension
  } core_status_t;

  // What each counter gains in one cycle.
  typedef logic [$clog2(2 * Cores * Lanes + L2Banks + 1)-1:0] step_t;
  typedef step_t steps_t [Counters];

  // The pipeline ----------------------------------------------------------------------------------

  typedef struct packed {
    logic       is_float;
    logic [4:0] index;
  } reg_t;

  typedef struct packed {
    logic     outside;     // Fetched from where there is no code
    logic     uses_main;   // The issue slots that it takes
    logic     uses_float;
    logic     drains;      // Waits for all of the warp's earlier results
    logic     holds;       // The warp waits for it to say where its lanes go next
    decoded_t decoded;     // A source that is x0 counts as none
    word_t    bits;
  } instruction_t;

  // The registers that the main pipeline reads: its two operands, and a float to store.
  typedef struct packed {
    logic [4:0] a, b, stored;
  } main_reads_t;

  typedef struct packed {
    lane_mask_t   lanes;
    pc_t          pc;
    main_reads_t  reads;
    instruction_t instruction;
  } staged_t;

  // The warps that wait for each of these reasons: see the counters in spec/machine.toml.
  typedef struct packed {
    warp_mask_t unit, dependency, control, fetch, miss, barrier;
  } stalls_t;

  typedef struct packed {
    logic         valid;
    warp_t        warp;
    lane_mask_t   lanes;
    pc_t          pc;
    main_reads_t  reads;
    instruction_t instruction;
  } issued_t;

  // The units that can be full.
  typedef struct packed {
    logic memory, divider, texture;
  } queues_t;

  typedef struct packed {
    logic       valid;
    warp_t      warp;
    reg_t       rd;
    lane_mask_t lanes;
  } destination_t;

  typedef struct packed {
    logic  valid;
    warp_t warp;
    pc_t   pc;
  } redirect_t;

  typedef enum logic [1:0] {
    FateWait,   // Runnable, once its PC is the lowest
    FateRest,   // Until no lane is runnable
    FateBlock,  // At a barrier
    FateExit    // The whole path
  } fate_e;

  // What an instruction that held its warp did to the running path.
  typedef struct packed {
    logic       valid;
    warp_t      warp;
    lane_mask_t leaving;
    fate_e      fate;
    pc_t        pc;  // Where the leaving lanes go on
  } split_t;

  function automatic reg_t operand(file_e file, logic [4:0] index);
    return '{is_float: file == FileFloat, index: index};
  endfunction

  function automatic destination_t destination(issued_t issued);
    return '{
        valid: issued.valid && issued.instruction.decoded.writes,
        warp: issued.warp,
        rd: operand(issued.instruction.decoded.rd, issued.instruction.bits[11:7]),
        lanes: issued.lanes
    };
  endfunction

  function automatic word_t immediate(immediate_e format, word_t bits);
    case (format)
      ImmI, ImmShamt: return {{20{bits[31]}}, bits[31:20]};
      ImmS: return {{20{bits[31]}}, bits[31:25], bits[11:7]};
      ImmB: return {{20{bits[31]}}, bits[7], bits[30:25], bits[11:8], 1'b0};
      ImmU: return {bits[31:12], 12'b0};
      ImmJ: return {{12{bits[31]}}, bits[19:12], bits[20], bits[30:21], 1'b0};
      default: return '0;
    endcase
  endfunction

  // A byte, half word or word, by the logarithm of its size, from its place in a word.
  function automatic word_t narrowed(word_t word, logic [1:0] place, logic [1:0] size,
      logic is_signed);
    logic [15:0] half = place[1] ? word[31:16] : word[15:0];
    logic [7:0] octet = place[0] ? half[15:8] : half[7:0];
    case (size)
      2'd0:    return {{24{is_signed && octet[7]}}, octet};
      2'd1:    return {{16{is_signed && half[15]}}, half};
      default: return {word[31:16], half[15:8], octet};
    endcase
  endfunction

  function automatic logic is_fcsr(logic [11:0] csr);
    return csr inside {CsrFflags, CsrFrm, CsrFcsr};
  endfunction
endpackage

// A non-blocking, write-through cache of a row a cycle: a core's data cache and local memory, or
// one bank of the shared cache.
//
// An access reads its tags as it enters, compares them in the next cycle, and then goes to the
// banks. One that misses takes a line at once and waits in a queue. So does every later access to
// that line, until the queue holds none, which keeps accesses to one address in order. A write
// that misses only passes through.
module gyre_cache import gyre_config_pkg::*, gyre_pkg::*, gyre_memory_pkg::*; #(
  parameter int Bytes = 16384,
  parameter int Ways = 4,
  parameter int Misses = 8,
  parameter int TicketBits = 8,
  parameter int ScratchBytes = 0,  // Local memory, behind the lines in the same banks
  parameter int Interleave = 1,    // Caches that share out the lines between them
  parameter bit SeenByAll = 1,     // Or else atomics and fresh reads go on to the next level
  parameter bit Retains = 1        // Or else a line lasts only while accesses wait for it
) (
  input  logic                  clk_i,
  input  logic                  rst_i,
  output logic                  idle_o,
  // Accesses. The ticket comes back with the answer.
  input  logic                  valid_i,
  input  access_t               access_i,
  input  update_t               update_i,
  input  logic [TicketBits-1:0] ticket_i,
  output logic                  ready_o,
  output answer_t               answer_o,
  output logic [TicketBits-1:0] answer_ticket_o,
  output row_t                  answer_data_o,
  input  logic                  answer_ready_i,
  // The next level
  output logic                  bus_valid_o,
  output bus_request_t          bus_request_o,
  input  logic                  bus_ready_i,
  input  bus_reply_t            reply_i,
  // What the lookup found
  output lookup_t               lookup_o,
  output logic [TicketBits-1:0] lookup_ticket_o
);
  localparam int Sets = Bytes / LineBytes / Ways;
  localparam int Rows = (Bytes + ScratchBytes) / RowBytes;
  localparam int Waiters = Misses * (LineRows > 4 ? LineRows : 4);

  typedef logic [index_bits(Sets)-1:0] set_t;
  typedef logic [index_bits(Ways)-1:0] way_t;
  typedef logic [$clog2(Misses)-1:0] miss_t;
  typedef logic [$clog2(Rows)-1:0] index_t;

  typedef struct packed {
    access_e               kind;
    logic                  last;
    miss_t                 miss;
    index_t                row;
    row_address_t          address;
    logic [TicketBits-1:0] ticket;
    update_t               update;
  } waiter_t;

  function automatic index_t row_index(set_t set, way_t way, line_row_t row);
    return index_t'((int'(set) * Ways + int'(way)) * LineRows + int'(row));
  endfunction

  function automatic logic is_answered(access_e kind);
    return kind inside {AccessRead, AccessReadFresh, AccessAtomic};
  endfunction

  // Lookup ----------------------------------------------------------------------------------------

  logic valid_q;
  access_t access_q;
  update_t update_q;

  set_t set, fill_set;
  way_t hit_way, victim, fill_way;
  miss_t free, miss;
  logic [Ways-1:0] pinned, hits;
  logic hit, hits_pinned, first_use, has_free, no_misses, arrived;
  logic goes, replays, replaying, banks_ready, banks_idle, queue_full_q, queue_empty, queued;
  logic is_cached, is_prefetch, passes_on, has_room, may_allocate, allocates, waits, closes;
  logic surely_fits, fits_q, split_q;
  waiter_t waiter;

  assign is_cached    = !access_q.is_local && access_q.kind != AccessFence;
  assign is_prefetch  = access_q.kind == AccessPrefetch;
  assign passes_on    = !SeenByAll && is_cached
                     && access_q.kind inside {AccessReadFresh, AccessAtomic};
  assign has_room     = has_free && pinned != '1;
  assign may_allocate = is_cached && access_q.kind != AccessWrite && (has_room || !is_prefetch);

  always_comb begin
    hit          = hits != '0;
    hits_pinned  = (hits & pinned) != '0;
    allocates    = may_allocate && (passes_on || !hit);
    waits        = is_cached && !is_prefetch && (allocates || hits_pinned);
    // An instruction's last access may hit while an earlier one waits. An empty answer follows.
    closes       = is_answered(access_q.kind) && access_q.last && split_q && !waits;

    // To keep the tags off the path that stalls, a doubtful access takes a cycle to make sure.
    if (access_q.kind == AccessFence) surely_fits = no_misses && queue_empty && banks_idle;
    else surely_fits = !is_cached || access_q.kind inside {AccessWrite, AccessPrefetch}
                    || (has_room && !(passes_on && pinned != '0));
  end

  assign goes    = valid_q && (surely_fits || fits_q) && !queue_full_q && !replaying && banks_ready;
  assign ready_o = !valid_q || goes;
  assign idle_o  = !valid_q && no_misses && queue_empty && banks_idle;

  always_ff @(posedge clk_i) begin
    if (ready_o && valid_i) begin
      access_q        <= access_i;
      update_q        <= update_i;
      lookup_ticket_o <= ticket_i;
    end
    valid_q <= !rst_i && (valid_i || !ready_o);
    fits_q  <= !ready_o && is_cached && (has_room || !allocates)
            && !(passes_on && hits_pinned);
    if (goes && is_answered(access_q.kind)) split_q <= !access_q.last && (split_q || waits);
    if (rst_i) split_q <= 1'b0;
  end

  assign lookup_o = '{
      hit: goes && is_cached && is_answered(access_q.kind) && !waits,
      miss: goes && is_answered(access_q.kind) && waits,
      prefetch: goes && is_prefetch && allocates,
      stream: goes && access_q.streaming && (!hit || first_use),
      line: line_of(access_q.address)
  };

  gyre_cache_tags #(.Sets(Sets), .Ways(Ways), .Interleave(Interleave)) tags (
    .clk_i, .clear_i(rst_i || (goes && access_q.kind == AccessFence)),
    .read_i(ready_o && valid_i), .line_i(line_of(access_i.address)),
    .set_o(set), .usable_i(Retains ? '1 : pinned), .pinned_i(pinned),
    .hits_o(hits), .hit_way_o(hit_way), .first_use_o(first_use), .victim_o(victim),
    .change_i(goes && is_cached), .may_replace_i(may_allocate),
    .prefetched_i(is_prefetch), .keep_i(!passes_on)
  );

  // Waiting ---------------------------------------------------------------------------------------

  gyre_cache_misses #(.Misses(Misses), .Sets(Sets), .Ways(Ways), .Waiters(Waiters)) misses (
    .clk_i, .rst_i, .idle_o(no_misses),
    .looking_i(valid_q), .set_i(set), .pinned_o(pinned), .has_free_o(has_free), .hits_i(hits),
    .victim_i(victim),
    .free_o(free), .allocate_i(goes && allocates), .miss_o(miss), .wait_i(goes && waits),
    .fill_i(miss_t'(reply_i.id.index)), .fill_set_o(fill_set), .fill_way_o(fill_way),
    .filled_i(reply_i.valid && reply_i.last),
    .replay_i(waiter.miss), .arrived_o(arrived), .replayed_i(replays && waiter.kind != AccessNone)
  );

  // An access joins the queue from the banks' stage, which holds most of it anyway.
  logic joins_q, joining_last_q;
  access_e joining_kind_q;
  miss_t joining_miss_q;
  index_t joining_row_q;
  logic [$clog2(Waiters):0] waiting;

  always_ff @(posedge clk_i) begin
    joins_q        <= goes && (waits || closes) && !rst_i;
    joining_kind_q <= closes ? AccessNone : passes_on ? AccessRead : access_q.kind;
    joining_last_q <= access_q.last;
    joining_miss_q <= miss;
    joining_row_q  <= row_index(set, allocates ? victim : hit_way, row_in_line(access_q.address));
    queue_full_q   <= int'(waiting) >= Waiters - 3;  // Three more may be on their way.
  end

  gyre_long_fifo #(.Width($bits(waiter_t)), .Depth(Waiters)) waiters (
    .clk_i, .rst_i, .push_i(joins_q),
    .data_i({joining_kind_q, joining_last_q, joining_miss_q, joining_row_q, bus_request_o.address,
             answer_ticket_o, bus_request_o.update}),
    .valid_o(queued), .head_o(waiter), .pop_i(replays), .count_o(waiting)
  );

  assign queue_empty = waiting == '0 && !joins_q;

  assign replaying = queued && (arrived || waiter.kind == AccessNone);
  assign replays   = replaying && banks_ready;

  // Data ------------------------------------------------------------------------------------------

  access_e kind;
  logic is_local, has_data_q, last_q, answer_valid;
  tasks_t tasks;
  index_t rows [RowWords];
  bus_request_t request;

  assign kind     = replaying ? waiter.kind : access_q.kind;
  assign is_local = ScratchBytes > 0 && !replaying && access_q.is_local;

  always_comb begin
    request.address = replaying ? waiter.address : access_q.address;
    request.update  = replaying ? waiter.update : update_q;
    request.id      = '{source: SourceData, index: 6'(free)};
    request.op      = BusWrite;
    tasks.modify    = kind == AccessAtomic;
    tasks.write     = kind inside {AccessWrite, AccessAtomic} && (replaying || is_local || hit);
    tasks.send      = kind inside {AccessWrite, AccessAtomic} && !is_local;
    tasks.answer    = is_answered(kind) || kind == AccessNone;
    if (!replaying && (waits || allocates)) begin
      tasks      = '{send: allocates, default: 1'b0};
      request.op = passes_on && kind == AccessAtomic ? BusAtomic : BusRead;
    end
    for (int b = 0; b < RowWords; b++)
      rows[b] = replaying ? waiter.row
              : is_local ? index_t'(Bytes / RowBytes) + index_t'(access_q.local_rows[b])
              : row_index(set, hit_way, row_in_line(access_q.address));
  end

  gyre_cache_banks #(.Rows(Rows)) banks (
    .clk_i, .rst_i, .idle_o(banks_idle),
    .may_read_i(is_answered(kind)), .is_local_i(is_local), .ready_o(banks_ready),
    .start_i(goes || replays), .tasks_i(tasks), .rows_i(rows), .request_i(request),
    .answer_valid_o(answer_valid), .answer_o(answer_data_o), .answer_ready_i,
    .bus_valid_o, .bus_request_o, .bus_ready_i,
    .fill_i(reply_i.valid), .fill_row_i(row_index(fill_set, fill_way, reply_i.row)),
    .fill_data_i(reply_i.data)
  );

  always_ff @(posedge clk_i)
    if (goes || replays) begin
      answer_ticket_o <= replaying ? waiter.ticket : lookup_ticket_o;
      has_data_q      <= kind != AccessNone;
      last_q          <= replaying ? waiter.last : access_q.last && !split_q;
    end

  assign answer_o = '{valid: answer_valid, has_data: has_data_q, last: last_q};

`ifdef GYRE_TRACE
  gyre_handshake #(.Width($bits(access_q))) looking_up (
    .clk_i, .rst_i, .valid_i(valid_q), .ready_i(goes), .data_i(access_q)
  );
  gyre_handshake #(.Width($bits(waiter))) waiting_for_fill (
    .clk_i, .rst_i, .valid_i(queued), .ready_i(replays), .data_i(waiter)
  );
`endif
endmodule

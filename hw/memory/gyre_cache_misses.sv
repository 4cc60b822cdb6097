// The lines that a cache is waiting for. Each pins its place from the miss until it has arrived
// and the last access that waited for it has been replayed.
module gyre_cache_misses import gyre_pkg::*; #(
  parameter int Misses = 8,
  parameter int Sets = 64,
  parameter int Ways = 4,
  parameter int Waiters = 32,
  localparam type miss_t = logic [$clog2(Misses)-1:0],
  localparam type set_t = logic [index_bits(Sets)-1:0],
  localparam type way_t = logic [index_bits(Ways)-1:0]
) (
  input  logic            clk_i,
  input  logic            rst_i,
  output logic            idle_o,
  // Lookup
  input  logic            looking_i,
  input  set_t            set_i,
  output logic [Ways-1:0] pinned_o,
  output logic            has_free_o,
  input  logic [Ways-1:0] hits_i,
  input  way_t            victim_i,
  output miss_t           free_o,
  input  logic            allocate_i,
  output miss_t           miss_o,  // The new one, or the one that has pinned the way that hit
  input  logic            wait_i,
  // Fill
  input  miss_t           fill_i,
  output set_t            fill_set_o,
  output way_t            fill_way_o,
  input  logic            filled_i,
  // Replay: in the order of `wait_i`, and never in the same cycle
  input  miss_t           replay_i,
  output logic            arrived_o,
  input  logic            replayed_i
);
  typedef logic [$clog2(Waiters)-1:0] turn_t;

  logic [Misses-1:0] fetching_q, awaited_q, busy;
  set_t sets_q [Misses];
  way_t ways_q [Misses];
  logic [Misses-1:0] in_way_q [Ways];  // The same, as the lookup needs it
  miss_t owners [Ways];
  turn_t waits_q, replays_q, last_turn;

  assign busy       = fetching_q | awaited_q;
  assign idle_o     = busy == '0;
  assign has_free_o = busy != '1;

  function automatic miss_t miss_of(logic [Misses-1:0] one_hot);
    miss_of = '0;
    if (one_hot != '0) for (int m = 0; m < Misses; m++) miss_of |= one_hot[m] ? miss_t'(m) : '0;
  endfunction

  always_comb begin
    logic [Misses-1:0] in_set;
    in_set = '0;
    if (looking_i && !idle_o) for (int m = 0; m < Misses; m++) in_set[m] = sets_q[m] == set_i;
    for (int w = 0; w < Ways; w++) begin
      pinned_o[w] = (in_set & busy & in_way_q[w]) != '0;
      owners[w]   = miss_of(in_set & busy & in_way_q[w]);
    end
  end

  always_comb begin
    free_o = '0;
    if (looking_i) for (int m = Misses - 1; m >= 0; m--) if (!busy[m]) free_o = miss_t'(m);
  end

  always_comb begin
    miss_o = '0;
    for (int w = 0; w < Ways; w++) miss_o |= hits_i[w] ? owners[w] : '0;
    if ((hits_i & pinned_o) == '0) miss_o = free_o;
  end

  assign fill_set_o = sets_q[fill_i];
  assign fill_way_o = ways_q[fill_i];
  assign arrived_o  = !fetching_q[replay_i];

  gyre_table #(.Width($bits(turn_t)), .Depth(Misses)) last_turns (
    .clk_i, .write_i(wait_i), .write_address_i(miss_o), .write_data_i(waits_q),
    .read_address_i(replay_i), .read_data_o(last_turn)
  );

  always_ff @(posedge clk_i) begin
    if (allocate_i) fetching_q[free_o] <= 1'b1;
    // Whether or not it is then allocated, which is known late.
    if (looking_i && has_free_o) begin
      sets_q[free_o] <= set_i;
      ways_q[free_o] <= victim_i;
      for (int w = 0; w < Ways; w++) in_way_q[w][free_o] <= victim_i == way_t'(w);
    end
    if (filled_i) fetching_q[fill_i] <= 1'b0;
    if (wait_i) begin
      awaited_q[miss_o] <= 1'b1;
      waits_q           <= waits_q + 1'b1;
    end
    if (replayed_i) begin
      if (last_turn == replays_q) awaited_q[replay_i] <= 1'b0;
      replays_q <= replays_q + 1'b1;
    end
    if (rst_i) begin
      fetching_q <= '0;
      awaited_q  <= '0;
      waits_q    <= '0;
      replays_q  <= '0;
    end else begin
      assert (!allocate_i || (has_free_o && !pinned_o[victim_i]));
      assert (!filled_i || fetching_q[fill_i]);
      assert (!(wait_i && replayed_i));
    end
  end
endmodule

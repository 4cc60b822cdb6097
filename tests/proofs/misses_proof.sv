// A place in the cache is pinned exactly while its line is on its way or an access waits for it.
// Each fill goes to the place that asked for it, and no access is replayed before its line is there.
module misses_proof #(
  parameter int Misses = 2,
  parameter int Waiters = 4,
  localparam type miss_t = logic [$clog2(Misses)-1:0],
  localparam type place_t = logic [1:0]  // One of two sets, then one of two ways
) (
  input logic   clk_i,
  input logic   rst_i,
  input logic   looking_i,
  input place_t place_i,  // The way is the one that hits, if one does
  input logic   hit_i,
  input logic   victim_i,
  input logic   allocate_i,
  input logic   wait_i,
  input logic   fill_i,
  input place_t filled_i,
  input logic   replay_i
);
  logic rst, idle, has_free, arrived, joins, allocates, waits, fills, replays;
  logic [1:0] pinned;
  miss_t free, miss, owners_q [4];
  place_t victim, fill_place;
  place_t [Waiters-1:0] queue_q;  // The oldest first
  logic [$clog2(Waiters):0] length_q;
  logic [3:0] fetching_q, needed;

  first_reset reset (.clk_i, .rst_i, .rst_o(rst));
  gyre_cache_misses #(.Misses(Misses), .Sets(2), .Ways(2), .Waiters(Waiters)) unit (
    .clk_i, .rst_i(rst), .idle_o(idle), .looking_i, .set_i(place_i[1]), .pinned_o(pinned),
    .has_free_o(has_free), .hits_i(2'(hit_i) << place_i[0]), .victim_i, .free_o(free),
    .allocate_i(allocates), .miss_o(miss), .wait_i(waits),
    .fill_i(owners_q[filled_i]), .fill_set_o(fill_place[1]), .fill_way_o(fill_place[0]),
    .filled_i(fills), .replay_i(owners_q[queue_q[0]]), .arrived_o(arrived), .replayed_i(replays)
  );

  always_comb begin
    needed = fetching_q;
    for (int q = 0; q < Waiters; q++) if (q < length_q) needed[queue_q[q]] = 1'b1;
  end

  assign victim    = {place_i[1], victim_i};
  assign joins     = looking_i && hit_i && needed[place_i];
  assign allocates = looking_i && allocate_i && !joins && has_free && !needed[victim];
  assign waits     = wait_i && (joins || allocates) && length_q < Waiters && !replays;
  assign fills     = fill_i && fetching_q[filled_i];
  assign replays   = replay_i && length_q > 0 && !fetching_q[queue_q[0]];

  always_ff @(posedge clk_i) begin
    if (allocates) {fetching_q[victim], owners_q[victim]} <= {1'b1, free};
    if (fills) fetching_q[filled_i] <= 1'b0;
    if (waits) queue_q[length_q[$clog2(Waiters)-1:0]] <= joins ? place_i : victim;
    if (replays) queue_q <= queue_q >> $bits(place_t);
    length_q <= length_q + waits - replays;
    if (rst) begin
      {fetching_q, length_q} <= '0;
    end else begin
      assert (idle == (needed == '0) && has_free == ($countones(needed) < Misses));
      if (looking_i) assert (pinned == needed[2*place_i[1]+:2]);
      if (joins || allocates) assert (miss == (joins ? owners_q[place_i] : free));
      if (fills) assert (fill_place == filled_i);
      if (length_q > 0) assert (arrived == !fetching_q[queue_q[0]]);
    end
  end
endmodule

// The arbiter grants only what is requested, keeps a grant until it is served, and serves a request
// that stays up before it serves any other twice.
module arbiter_proof #(
  parameter int Count = 5
) (
  input logic             clk_i,
  input logic             rst_i,
  input logic [Count-1:0] requests_i,
  input logic             served_i
);
  logic rst, valid, unserved_q;
  logic [$clog2(Count)-1:0] grant, grant_q;
  logic [Count-1:0] passed_by_q [Count];

  first_reset reset (.clk_i, .rst_i, .rst_o(rst));
  gyre_arbiter #(.Count(Count)) unit (
    .clk_i, .rst_i(rst), .requests_i, .valid_o(valid), .grant_o(grant), .served_i
  );

  always_ff @(posedge clk_i) begin
    unserved_q <= !rst && valid && !served_i;
    grant_q    <= grant;
    for (int r = 0; r < Count; r++)
      if (rst || !requests_i[r] || (served_i && grant == r)) begin
        passed_by_q[r] <= '0;
      end else if (served_i) begin
        passed_by_q[r][grant] <= 1'b1;
        assert (!passed_by_q[r][grant]);
      end
    if (!rst) begin
      assert (valid == (requests_i != '0));
      if (valid) assert (grant < Count && requests_i[grant]);
      if (unserved_q && requests_i[grant_q]) assert (grant == grant_q);
    end
  end
endmodule

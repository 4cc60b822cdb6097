// The ECP5's cells that synthesis uses, in the modes that it uses. Their first contents are random,
// and a read of a block RAM's word while the other port writes it gives rubbish, as the chip may.

module LUT4 #(parameter logic [15:0] INIT = '0) (input logic A, B, C, D, output logic Z);
  assign Z = INIT[{D, C, B, A}];
endmodule

// Each half's LUT says whether the carry passes, and else its lowest four bits give a new one.
module CCU2C #(parameter logic [15:0] INIT0 = '0, INIT1 = '0, parameter INJECT1_0 = "", INJECT1_1 = "") (
  input  logic CIN, A0, B0, C0, D0, A1, B1, C1, D1,
  output logic S0, S1, COUT
);
  if (INJECT1_0 != "NO" || INJECT1_1 != "NO") $error("this mode has no model");
  logic passes0, passes1, middle;

  assign passes0 = INIT0[{D0, C0, B0, A0}];
  assign passes1 = INIT1[{D1, C1, B1, A1}];
  assign middle  = passes0 ? CIN : INIT0[{2'b0, B0, A0}];
  assign COUT    = passes1 ? middle : INIT1[{2'b0, B1, A1}];
  assign {S1, S0} = {passes1 ^ middle, passes0 ^ CIN};
endmodule

module TRELLIS_FF #(
  parameter CEMUX = "1", CLKMUX = "CLK", GSR = "", LSRMUX = "LSR", REGSET = "RESET",
            SRMODE = "LSR_OVER_CE"
) (input logic CLK, CE, LSR, DI, output logic Q);
  if (CLKMUX != "CLK" || LSRMUX != "LSR" || SRMODE != "LSR_OVER_CE") $error("this mode has no model");

  always_ff @(posedge CLK)
    Q <= LSR ? REGSET == "SET" : (CEMUX == "CE" ? CE : CEMUX == "INV" ? !CE : 1'b1) ? DI : Q;
endmodule

module TRELLIS_DPR16X4 #(parameter INITVAL = 0, WCKMUX = "WCK", WREMUX = "WRE") (
  input  logic       WCK, WRE,
  input  logic [3:0] WAD, RAD, DI,
  output logic [3:0] DO
);
  if (WCKMUX != "WCK" || WREMUX != "WRE") $error("this mode has no model");
  logic [3:0] words [16];

  always_ff @(posedge WCK) if (WRE) words[WAD] <= DI;
  assign DO = words[RAD];
endmodule

module MULT18X18D (
  input  logic A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11, A12, A13, A14, A15, A16, A17,
  input  logic B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12, B13, B14, B15, B16, B17,
  input  logic C0, C1, C2, C3, C4, C5, C6, C7, C8, C9, C10, C11, C12, C13, C14, C15, C16, C17,
  input  logic SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
  output logic P0, P1, P2, P3, P4, P5, P6, P7, P8, P9, P10, P11, P12, P13, P14, P15, P16, P17, P18,
      P19, P20, P21, P22, P23, P24, P25, P26, P27, P28, P29, P30, P31, P32, P33, P34, P35
);
  logic [17:0] a, b;

  assign a = {A17, A16, A15, A14, A13, A12, A11, A10, A9, A8, A7, A6, A5, A4, A3, A2, A1, A0};
  assign b = {B17, B16, B15, B14, B13, B12, B11, B10, B9, B8, B7, B6, B5, B4, B3, B2, B1, B0};
  assign {P35, P34, P33, P32, P31, P30, P29, P28, P27, P26, P25, P24, P23, P22, P21, P20, P19, P18,
      P17, P16, P15, P14, P13, P12, P11, P10, P9, P8, P7, P6, P5, P4, P3, P2, P1, P0} =
      {{18{SIGNEDA && A17}}, a} * {{18{SIGNEDB && B17}}, b};
endmodule

// Port A writes and port B reads. The address bits below a word's enable its 9-bit bytes. Words of 36
// bits take the data pins of both ports.
module DP16KD #(
  parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18, REGMODE_A = "", REGMODE_B = "", CLKAMUX = "",
      CLKBMUX = "", ASYNC_RESET_RELEASE = "", CSDECODE_A = "", CSDECODE_B = "", GSR = "",
      RESETMODE = "", WRITEMODE_A = "", WRITEMODE_B = ""
) (
  input  logic CLKA, CEA, OCEA, RSTA, WEA, CSA0, CSA1, CSA2,
  input  logic CLKB, CEB, OCEB, RSTB, WEB, CSB0, CSB1, CSB2,
  input  logic ADA0, ADA1, ADA2, ADA3, ADA4, ADA5, ADA6, ADA7, ADA8, ADA9, ADA10, ADA11, ADA12,
      ADA13,
  input  logic ADB0, ADB1, ADB2, ADB3, ADB4, ADB5, ADB6, ADB7, ADB8, ADB9, ADB10, ADB11, ADB12,
      ADB13,
  input  logic DIA0, DIA1, DIA2, DIA3, DIA4, DIA5, DIA6, DIA7, DIA8, DIA9, DIA10, DIA11, DIA12,
      DIA13, DIA14, DIA15, DIA16, DIA17,
  input  logic DIB0, DIB1, DIB2, DIB3, DIB4, DIB5, DIB6, DIB7, DIB8, DIB9, DIB10, DIB11, DIB12,
      DIB13, DIB14, DIB15, DIB16, DIB17,
  output logic DOA0, DOA1, DOA2, DOA3, DOA4, DOA5, DOA6, DOA7, DOA8, DOA9, DOA10, DOA11, DOA12,
      DOA13, DOA14, DOA15, DOA16, DOA17,
  output logic DOB0, DOB1, DOB2, DOB3, DOB4, DOB5, DOB6, DOB7, DOB8, DOB9, DOB10, DOB11, DOB12,
      DOB13, DOB14, DOB15, DOB16, DOB17
);
  if (DATA_WIDTH_A != DATA_WIDTH_B || REGMODE_B != "NOREG" || CLKAMUX != "CLKA" || CLKBMUX != "CLKB")
    $error("this mode has no model");
  localparam int Width = DATA_WIDTH_A;
  localparam int Low = $clog2(Width + 1) - 1;

  logic [Width-1:0] words [1 << (14 - Low)];
  logic [13:0] to, from;
  logic [35:0] data, mask, read_q;

  assign to = {ADA13, ADA12, ADA11, ADA10, ADA9, ADA8, ADA7, ADA6, ADA5, ADA4, ADA3, ADA2, ADA1,
      ADA0};
  assign from = {ADB13, ADB12, ADB11, ADB10, ADB9, ADB8, ADB7, ADB6, ADB5, ADB4, ADB3, ADB2, ADB1,
      ADB0};
  assign data = {DIB17, DIB16, DIB15, DIB14, DIB13, DIB12, DIB11, DIB10, DIB9, DIB8, DIB7, DIB6,
      DIB5, DIB4, DIB3, DIB2, DIB1, DIB0, DIA17, DIA16, DIA15, DIA14, DIA13, DIA12, DIA11, DIA10,
      DIA9, DIA8, DIA7, DIA6, DIA5, DIA4, DIA3, DIA2, DIA1, DIA0};
  assign mask = !(CEA && WEA) ? '0 : Width < 18 ? '1 : {{9{ADA3}}, {9{ADA2}}, {9{ADA1}}, {9{ADA0}}};

  always_ff @(posedge CLKA) if (mask != '0) words[to>>Low] <= words[to>>Low] & ~mask | data & mask;
  always_ff @(posedge CLKB) if (CEB) read_q <= words[from>>Low] ^ (from >> Low == to >> Low ? mask : '0);

  assign {DOA17, DOA16, DOA15, DOA14, DOA13, DOA12, DOA11, DOA10, DOA9, DOA8, DOA7, DOA6, DOA5,
      DOA4, DOA3, DOA2, DOA1, DOA0} = read_q[17:0];
  assign {DOB17, DOB16, DOB15, DOB14, DOB13, DOB12, DOB11, DOB10, DOB9, DOB8, DOB7, DOB6, DOB5,
      DOB4, DOB3, DOB2, DOB1, DOB0} = Width == 36 ? read_q[35:18] : read_q[17:0];
endmodule

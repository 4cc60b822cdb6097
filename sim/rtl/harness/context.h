// What every harness gives Verilator: random initial state, and exceptions in place of its exits.
// Each simulator includes this once.
#pragma once

#include <climits>
#include <stdexcept>
#include <string>

#include "verilated.h"

class Context final : public VerilatedContext {
 public:
  explicit Context(unsigned seed = 0) {
    threads(1);
    randReset(2);
    randSeed(static_cast<int>(seed % INT_MAX) + 1);  // With 0, Verilator would pick one.
  }
};

void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
  throw std::runtime_error(std::string(filename != nullptr ? filename : "Verilator") + ':' +
                           std::to_string(linenum) + ": " + msg);
}

void vl_stop(const char* filename, int linenum, const char* hier) {
  vl_fatal(filename, linenum, hier, "an assertion of the RTL failed");
}

void vl_finish(const char* filename, int linenum, const char* hier) {
  vl_fatal(filename, linenum, hier, "the RTL called $finish");
}

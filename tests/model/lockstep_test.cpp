// Plays traces of a right machine and of broken ones to lockstep.
#include "sim/lockstep/lockstep.h"

#include <catch2/catch.hpp>

#include "tests/model/assembler.h"
#include "tests/model/kernel.h"

namespace gyre::test {
namespace {

using enum spec::Op;
using Catch::Contains;
using sim::LaneMask;
using sim::WarpSlot;
using Pair = std::array<Word, 2>;

constexpr LaneMask kBoth = 3;
constexpr Word kOld = 0x1111'1111;

// Stands in for the RTL: warps of two lanes that do as the test says. Each core has one group.
// Every program starts by pointing x1 at a word that holds kOld, and loading 5 into x2.
class Puppet {
 public:
  class Warp {
   public:
    Warp(Puppet& puppet, WarpSlot slot) : puppet_(puppet), slot_(slot) {}

    // Issues the next instruction.
    Warp& issue(LaneMask lanes = kBoth) {
      const Word bits = puppet_.kernel_.code.at(next);
      const sim::Instruction in = sim::decode(bits);
      puppet_.lockstep_->executed(
          slot_, spec::kProgramStart + 4 * next++, bits, lanes,
          {registers.at(in.rs1), registers.at(in.rs2), registers.at(in.rs3)});
      return *this;
    }
    void write(Reg reg, Pair values, LaneMask lanes = kBoth) {
      registers.at(reg) = values;
      puppet_.lockstep_->written_back(slot_, reg, lanes, values);
    }
    void write(Reg reg, Word value, LaneMask lanes = kBoth) { write(reg, {value, value}, lanes); }

    Word next = 0;
    std::array<Pair, sim::kNoRegister> registers{};

   private:
    Puppet& puppet_;
    WarpSlot slot_;
  };

  explicit Puppet(const std::function<void(Assembler&)>& body, Word cores = 1, Word warps = 1)
      : lockstep_(sim::make_lockstep(
            Config::load("small", {"lanes=2", "cores=" + std::to_string(cores)}))) {
    Assembler a;
    a.load_constant(x1, kData);
    a.load_constant(x2, 5);
    body(a);
    a(GyExit);
    kernel_ = {.code = a.finish(),
               .data = {kOld, kOld},
               .group_size = {2 * warps, 1, 1},
               .groups = {cores, 1, 1}};
    for (const auto& [address, words] : kernel_.image()) {
      memory_.write(address, std::as_bytes(std::span(words)));
    }
    lockstep_->launch_started(kernel_.registers(), memory_);
  }

  Warp start(unsigned core = 0, unsigned id = 0, LaneMask lanes = kBoth) {
    lockstep_->warp_started({core, id}, {core, 0, 0}, id, lanes);
    Warp warp(*this, {core, id});
    warp.issue().write(x1, kData);
    warp.issue().write(x2, 5);
    return warp;
  }
  void store(Word address, Word value) {
    lockstep_->about_to_write(address, 0xf);
    memory_.write(address, std::as_bytes(std::span(&value, 1)));
  }
  void order(unsigned core) { lockstep_->ordered(core, kData); }
  void perform(unsigned core, Word value, bool atomic = false, Word address = kData) {
    lockstep_->performed(core, address, 0xf, atomic, value);
    store(address, value);
  }
  void end() { lockstep_->launch_ended(false); }
  [[nodiscard]] Word stacks() const { return kernel_.registers()[spec::Register::PrivateBase]; }

 private:
  Kernel kernel_;
  sim::Memory memory_{1 << 22};
  std::unique_ptr<sim::Lockstep> lockstep_;
};

TEST_CASE("Lockstep checks results, sources and lanes") {
  Puppet puppet([](Assembler& a) { a(Addi, x3, x2, 1); });
  Puppet::Warp warp = puppet.start();
  SECTION("right, with the lanes apart") {
    warp.issue(1).write(x3, 6, 1);
    --warp.next;
    warp.issue(2).write(x3, 6, 2);
    warp.issue();
    CHECK_NOTHROW(puppet.end());
  }
  SECTION("a wrong result") {
    CHECK_THROWS_WITH(warp.issue().write(x3, {6, 7}),
                      "lockstep: work-item (1, 0, 0) at 0x10008 `addi x3, x2, 1`: "
                      "result x3: expected 0x00000006, got 0x00000007");
  }
  SECTION("a register that lost its value") {
    warp.registers[x2][1] = 4;
    CHECK_THROWS_WITH(warp.issue(), Contains("source x2: expected 0x00000005, got 0x00000004"));
  }
  SECTION("the wrong register") {
    CHECK_THROWS_WITH(warp.issue().write(x4, 6), Contains("nothing asked for"));
  }
  SECTION("a result that never arrives") {
    warp.issue().write(x3, 6, 1);
    warp.issue();
    CHECK_THROWS_WITH(puppet.end(), Contains("(1, 0, 0)") && Contains("never written back"));
  }
  SECTION("a lane that skips an instruction") {
    warp.issue(1).write(x3, 6, 1);
    CHECK_THROWS_WITH(warp.issue(), Contains("(1, 0, 0)") && Contains("expected PC 0x10008"));
  }
  SECTION("a lost lane") {
    warp.issue(1).write(x3, 6, 1);
    warp.issue(1);
    CHECK_THROWS_WITH(puppet.end(), Contains("(1, 0, 0)") && Contains("ended before this thread"));
  }
  SECTION("a lane that runs after its exit") {
    warp.issue().write(x3, 6);
    --warp.issue().next;
    CHECK_THROWS_WITH(warp.issue(2), Contains("hold no live thread"));
  }
}

TEST_CASE("Lockstep checks that each warp starts once, in full") {
  Puppet puppet([](Assembler&) {}, 1, 2);
  puppet.start().issue();
  SECTION("never") { CHECK_THROWS_WITH(puppet.end(), Contains("was not started in full")); }
  SECTION("twice") { CHECK_THROWS_WITH(puppet.start(), Contains("has run before")); }
  SECTION("in part") { CHECK_THROWS_WITH(puppet.start(0, 1, 1), Contains("wrong lanes")); }
}

TEST_CASE("Lockstep checks that threads wait") {
  SECTION("at a barrier") {
    Puppet puppet([](Assembler& a) { a(GyBarrier); }, 1, 2);
    Puppet::Warp first = puppet.start().issue();
    Puppet::Warp second = puppet.start(0, 1).issue(1);
    SECTION("too early") { CHECK_THROWS_WITH(first.issue(), Contains("before the rest")); }
    SECTION("in time") {
      --second.next;
      second.issue(2);
      CHECK_NOTHROW(first.issue());
    }
  }
  SECTION("at a shuffle") {
    Puppet puppet([](Assembler& a) { a(GyShuffle, x3, x2, x0); });
    CHECK_THROWS_WITH(puppet.start().issue(1), Contains("only lanes 0x1 of the live 0x3"));
  }
}

TEST_CASE("Lockstep notices a fault that the RTL does not report") {
  Puppet puppet([](Assembler& a) { a(Sw, x2, x0, 0); });
  puppet.start().issue().issue();
  CHECK_THROWS_WITH(puppet.end(), Contains("`sw x2, 0(x0)`: expected the fault bad_store"));
}

void store_and_load(Assembler& a) {
  a(Sw, x2, x1, 0);
  a(Lw, x3, x1, 0);
}

TEST_CASE("A core must load what it has stored") {
  Puppet puppet(store_and_load, GENERATE(1, 2));
  Puppet::Warp warp = puppet.start().issue().issue();
  SECTION("fresh") { CHECK_NOTHROW(warp.write(x3, 5)); }
  SECTION("stale") { CHECK_THROWS_WITH(warp.write(x3, kOld), Contains("got 0x11111111")); }
}

TEST_CASE("Lockstep compares memory at the end") {
  Puppet puppet(store_and_load);
  Puppet::Warp warp = puppet.start().issue().issue();
  warp.write(x3, 5);
  warp.issue();
  SECTION("a lost store") {
    CHECK_THROWS_WITH(puppet.end(), Contains("0x01000000 after the launch: expected 0x00000005"));
  }
  puppet.store(kData, 5);
  SECTION("a stray store") {
    puppet.store(kData + 4, 5);
    CHECK_THROWS_WITH(puppet.end(), Contains("0x01000004 after the launch: expected 0x11111111"));
  }
  SECTION("the stacks are the RTL's own") {
    puppet.store(puppet.stacks() + 0x10'0000, 5);
    CHECK_NOTHROW(puppet.end());
  }
}

TEST_CASE("Another core may see an old value only until it synchronises") {
  const auto [between, load, may_be_stale] = GENERATE(
      table<spec::Op, spec::Op, bool>({{Addi, Lw, true}, {Fence, Lw, false}, {Addi, GyLw, false}}));
  Puppet puppet(
      [&](Assembler& a) {
        const Label reader = a.new_label();
        a(Csrrs, x4, spec::Csr::GroupIdX, x0);
        a(Bne, x4, x0, reader);
        a(Sw, x2, x1, 0);
        a.place(reader);
        between == Fence ? a(Fence) : a(Addi, x0, x0, 0);
        a(load, x3, x1, 0);
      },
      2);
  Puppet::Warp writer = puppet.start(0);
  writer.issue().write(x4, 0);
  writer.issue().issue();
  Puppet::Warp reader = puppet.start(1);
  reader.issue().write(x4, 1);
  ++reader.issue().next;

  SECTION("a value from the future") {
    CHECK_THROWS_WITH(reader.issue().issue().write(x3, 5), Contains("load from 0x01000000"));
  }
  SECTION("after the store") {
    puppet.perform(0, 5);
    reader.issue().issue().write(x3, 5, 1);
    if (may_be_stale) {
      CHECK_NOTHROW(reader.write(x3, kOld, 2));
    } else {
      CHECK_THROWS_WITH(reader.write(x3, kOld, 2), Contains("load from 0x01000000"));
    }
  }
}

TEST_CASE("Atomics are replayed in the order in which they are performed") {
  Puppet puppet([](Assembler& a) { a(AmoaddW, x3, x2, x1); }, 2);
  Puppet::Warp first = puppet.start(0).issue();
  Puppet::Warp second = puppet.start(1).issue();
  puppet.perform(1, kOld + 5, true);
  SECTION("a lost update") {
    CHECK_THROWS_WITH(puppet.perform(0, kOld + 5, true), Contains("leave 0x1111111b"));
  }
  SECTION("a result before its atomic is performed") {
    CHECK_THROWS_WITH(first.write(x3, kOld + 5, 1), Contains("before it was performed"));
  }
  SECTION("interleaved") {
    puppet.perform(0, kOld + 10, true);
    puppet.perform(1, kOld + 15, true);
    CHECK_NOTHROW(second.write(x3, {kOld, kOld + 10}));
    CHECK_THROWS_WITH(first.write(x3, kOld, 1), Contains("expected 0x11111116"));
  }
}

TEST_CASE("A store may not pass a fence, change its value or go missing") {
  Puppet puppet(
      [](Assembler& a) {
        a(Sw, x2, x1, 0);
        a(Fence);
        a(Sw, x2, x1, 4);
      },
      2);
  puppet.start(0).issue().issue().issue().issue();
  SECTION("passed") {
    CHECK_THROWS_WITH(puppet.perform(0, 5, false, kData + 4), Contains("across a fence"));
  }
  SECTION("passed only once it has its place in the shared cache") {
    puppet.order(0);
    CHECK_NOTHROW(puppet.perform(0, 5, false, kData + 4));
  }
  SECTION("changed") { CHECK_THROWS_WITH(puppet.perform(0, 6), Contains("got 0x00000006")); }
  SECTION("invented") { CHECK_THROWS_WITH(puppet.perform(1, 5), Contains("no thread asked")); }
  SECTION("missing") {
    puppet.start(1).issue().issue().issue().issue();
    puppet.perform(0, 5, false, puppet.stacks());
    CHECK_THROWS_WITH(puppet.end(), Contains("never performed"));
  }
}

}  // namespace
}  // namespace gyre::test

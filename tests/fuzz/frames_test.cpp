// The host's reader of serial frames, under noise and damage.
#include "driver/uart/frames.h"

#include <catch2/catch.hpp>

#include "spec/tops.h"
#include "tests/fuzz/damage.h"

namespace gyre::test {
namespace {

std::vector<std::string> frames_in(std::string_view line, driver::FrameReader& reader) {
  std::vector<std::string> frames;
  for (const char byte : line) {
    // Four zeros are a sound frame with nothing in it, which is no reply.
    if (const auto frame = reader.take(byte); frame && !frame->empty()) frames.push_back(*frame);
  }
  return frames;
}

void fuzz_frames(sim::Word trials) {
  driver::FrameReader reader;
  for (sim::Word seed = 1; seed <= trials; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    std::string content =
        random_bytes(dice.between(1, dice.pick({16U, spec::kSerialMaxData + 12})), dice);
    for (char& byte : content) {
      if (dice.one_in(4))
        byte = static_cast<char>(dice.pick({spec::kSerialDelimiter, spec::kSerialEscape}));
    }
    std::string line = driver::encode_frame(content);
    damage(std::as_writable_bytes(std::span(line)), dice);
    line.erase(dice.below(line.size()), dice.below(3));
    line += random_bytes(dice.below(32), dice);
    if (dice.one_in(50)) line.append(4 * std::size_t{spec::kSerialMaxData}, 'x');
    for (const std::string& frame : frames_in(line, reader)) REQUIRE(frame == content);

    const auto frames = frames_in(driver::encode_frame(content), reader);
    REQUIRE_FALSE(frames.empty());
    REQUIRE(frames.back() == content);
  }
}

TEST_CASE("a damaged frame gives no wrong content, and the next sound one is read") {
  fuzz_frames(1000);
}
TEST_CASE("so it is with many more frames", "[.soak]") { fuzz_frames(50'000); }

}  // namespace
}  // namespace gyre::test

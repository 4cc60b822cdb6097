#include "tests/fuzz/damage.h"

#include <algorithm>
#include <cstring>

namespace gyre::test {

void damage(std::span<std::byte> bytes, Dice& dice) {
  for (sim::Word left = dice.between(1, 3); left > 0; --left) {
    const std::size_t at = dice.below(bytes.size());
    const sim::Word word = dice.operand();
    switch (dice.below(3)) {
      case 0:
        bytes[at] ^= std::byte{1} << dice.below(8);
        break;
      case 1:
        bytes[at] = static_cast<std::byte>(dice.word());
        break;
      default:
        std::memcpy(&bytes[at / 4 * 4], &word, std::min(sizeof word, bytes.size() - at / 4 * 4));
    }
  }
}

std::string random_bytes(std::size_t count, Dice& dice) {
  std::string bytes(count, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(dice.word()); });
  return bytes;
}

}  // namespace gyre::test

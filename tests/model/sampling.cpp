// The data is each work-item's results, its operands, the descriptors and the images, in that
// order.
#include "tests/model/sampling.h"

#include <bit>
#include <cstring>

#include "tests/model/assembler.h"
#include "tests/model/placement.h"

namespace gyre::test {
namespace {

using spec::TexelKind;
using spec::TextureDescriptor;

constexpr Word kSamples = 3;  // By each work-item.
constexpr Word kSampleWords = 4;
constexpr Word kMostTextures = (1 << 15) - 1;  // So that a handle can name one more.
constexpr Word kItemBytes = 4 * kSamples * kSampleWords;

void pad(std::vector<Word>& data, Word bytes, Word value) {
  data.resize((data.size() / (bytes / 4) + 1) * (bytes / 4), value);
}

TextureDescriptor add_image(Dice& dice, Kernel& kernel, bool large, Word guard) {
  std::vector<Word>& data = kernel.data;
  const auto side = [&] {
    return large ? 300 + dice.below(100) : dice.pick({0U, 1U, dice.below(40)});
  };
  TextureDescriptor image{};
  image.last_x = side();
  image.last_y = side();
  image.last_layer = dice.pick({0U, dice.below(4)});
  if (!large && dice.one_in(8)) {  // Thin, and as long as a descriptor allows.
    const Word axis = dice.below(3);
    image.last_x = dice.below(axis == 0 ? 1 << 16 : 2);
    image.last_y = dice.below(axis == 1 ? 1 << 16 : 2);
    image.last_layer = axis == 2 ? dice.below(1 << 12) : 0;
  }
  image.kind = dice.below(static_cast<Word>(TexelKind::Float) + 1);
  const auto kind = static_cast<TexelKind>(image.kind);
  image.channel_size =
      kind == TexelKind::Float ? dice.between(1, 2) : dice.below(kind <= TexelKind::Snorm ? 2 : 3);
  image.channels = dice.below(3);
  image.swapped = image.channels == 2 && image.channel_size == 0 && dice.one_in(2);
  const Word texel = 1U << (image.channel_size + image.channels);
  const Word row_bytes = (image.last_x + 1) * texel;
  image.pitch = row_bytes + texel * dice.pick({0U, dice.below(9)});

  pad(data, 16, guard);
  const Word start = 4 * data.size() + texel * dice.below(4);
  const Word rows = (image.last_y + 1) * (image.last_layer + 1);
  image.base = kernel.place.data + start;
  data.resize((start + rows * image.pitch) / 4 + 1, guard);
  const bool awkward = dice.one_in(2);
  std::vector<Word> row(row_bytes / 4 + 1);
  for (Word y = 0; y < rows; ++y) {
    for (Word& word : row) word = awkward ? dice.operand() : dice.word() & 0xbfff'bfff;
    std::memcpy(reinterpret_cast<char*>(data.data()) + start + y * image.pitch, row.data(),
                row_bytes);
  }
  return image;
}

// Anything at all, or on a texel's edge or centre, or anywhere near the image.
Word coordinate(Dice& dice, Word last, bool normalised) {
  if (dice.one_in(8)) return dice.operand();
  const auto size = static_cast<float>(last + 1);
  const float share = static_cast<float>(dice.below(1 << 20)) / (1 << 20);
  float texels = dice.one_in(2) ? share * size : (5 * share - 2) * size;
  if (dice.one_in(2)) texels = std::round(2 * texels) / 2;
  return std::bit_cast<Word>(normalised ? texels / size : texels);
}

// A work-item whose fourth operand is zero leaves that sample out.
std::vector<Word> sampling_code(const Placement& place, Word operands) {
  using enum spec::Op;
  Assembler a(place.code);
  a(Csrrs, x1, spec::Csr::GlobalIdX, x0);
  a(Addi, x2, x0, kItemBytes);
  a(Mul, x1, x1, x2);
  a.load_constant(x2, place.data);
  a(Add, x1, x1, x2);
  a.load_constant(x2, operands);
  a(Add, x2, x1, x2);
  for (Word sample = 0; sample < kSamples; ++sample) {
    const Label skip = a.new_label();
    for (Word i = 0; i < 4; ++i) a(FmvWX, 4 * (sample + 1) + i, x0);
    a(Lw, x3, x2, 16 * sample);
    a(Flw, f1, x2, 16 * sample + 4);
    a(Flw, f2, x2, 16 * sample + 8);
    a(Lw, x4, x2, 16 * sample + 12);
    a(Beq, x4, x0, skip);
    a(GyTex, 4 * (sample + 1), x3, f1, f2);
    a.place(skip);
    a(Divu, x5, x3, x4);  // To share the write port.
  }
  for (Word i = 0; i < kSamples * kSampleWords; ++i) a(Fsw, 4 + i, x1, 4 * i);
  a(GyExit);
  return a.finish();
}

}  // namespace

RandomProgram generate_sampling(const Config& config, Word seed, Word guard) {
  const sim::Shape shape(config);
  Dice dice(seed);
  // Large ones miss often enough for the cache's tags to be aged.
  const bool large = dice.one_in(25);
  Kernel kernel{.place = random_placement(dice, config)};
  kernel.group_size[0] = dice.between(1, shape.warps * shape.lanes);
  kernel.groups[0] = (large ? 12'000 : 200) / kernel.group_size[0] + 1;
  const Word words = kernel.group_size[0] * kernel.groups[0] * kItemBytes / 4;
  kernel.code = sampling_code(kernel.place, 4 * words);
  kernel.data.resize(2 * words);
  pad(kernel.data, spec::kGranule, guard);

  const Word table = kernel.data.size();
  kernel.texture_table = kernel.place.data + 4 * table;
  std::vector<Word> used(large ? 2 : dice.pick({1U, 3U, 20U}));
  // Some tables are long, and have images in only a few of their places.
  const Word spacing = dice.one_in(3) ? dice.between(1, kMostTextures / used.size()) : 1;
  kernel.textures = spacing * used.size();
  kernel.data.resize(table + kernel.textures * sizeof(TextureDescriptor) / 4);
  std::vector<TextureDescriptor> images(kernel.textures);
  for (Word i = 0; i < used.size(); ++i) {
    used[i] = spacing * i + dice.below(spacing);
    images[used[i]] = add_image(dice, kernel, large, guard);
  }
  std::memcpy(&kernel.data[table], images.data(), images.size() * sizeof images[0]);

  for (Word at = words; at < 2 * words; at += kSampleWords) {
    auto handle = std::bit_cast<spec::TextureHandle>(dice.word());
    handle.index = dice.pick(used);
    if (!dice.one_in(8)) handle.layer = dice.below(4);
    kernel.data[at] = std::bit_cast<Word>(handle);
    kernel.data[at + 1] = coordinate(dice, images[handle.index].last_x, handle.normalised);
    kernel.data[at + 2] = coordinate(dice, images[handle.index].last_y, handle.normalised);
    kernel.data[at + 3] = dice.below(6);
  }
  if (dice.one_in(20)) {  // One names an image that there is not.
    spec::TextureHandle handle{};
    handle.index = kernel.textures;
    kernel.data[words + kSampleWords * dice.below(words / kSampleWords)] =
        std::bit_cast<Word>(handle);
  }
  return {.kernel = kernel, .settled_words = words, .settled_count = true};
}

}  // namespace gyre::test

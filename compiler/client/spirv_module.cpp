#include "compiler/client/spirv_module.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <spirv/unified1/spirv.hpp>

#include "compiler/client/binary.h"

namespace gyre::compiler {
namespace {

constexpr std::size_t kSpirvHeaderWords = 5;
constexpr const char* kSpirvCutShort = "the SPIR-V module is cut short";

}  // namespace

SpirvModule::SpirvModule(std::string_view bytes) : words_(bytes.size() / sizeof(std::uint32_t)) {
  std::ranges::copy(bytes.substr(0, words_.size() * sizeof(std::uint32_t)),
                    reinterpret_cast<char*>(words_.data()));
  if (!words_.empty() && words_[0] == __builtin_bswap32(spv::MagicNumber)) {
    for (std::uint32_t& word : words_) word = __builtin_bswap32(word);
  }
  if (words_.empty() || words_[0] != spv::MagicNumber) throw InvalidBinary("not a SPIR-V module");
  tail_ = bytes.substr(words_.size() * sizeof(std::uint32_t));
  flaw_ = scan();
}

std::string SpirvModule::scan() {
  std::map<std::uint32_t, std::uint32_t> ids;  // By the result that they decorate.
  std::map<std::uint32_t, Scalar> types;
  std::set<std::uint32_t> called, defined;
  std::uint32_t opcode = spv::OpNop;
  for (std::size_t start = kSpirvHeaderWords, count = 0; start < words_.size(); start += count) {
    count = words_[start] >> spv::WordCountShift;
    if (count == 0 || count > words_.size() - start) return kSpirvCutShort;
    const auto operand = [&](std::size_t index) {
      return index < count ? words_[start + index] : 0;
    };
    opcode = words_[start] & spv::OpCodeMask;
    if (opcode == spv::OpMemoryModel) {
      if (operand(2) != spv::MemoryModelOpenCL) {
        return "the SPIR-V module is a shader, for Vulkan or OpenGL; Gyre runs OpenCL's kernels";
      }
    } else if (opcode == spv::OpEntryPoint || opcode == spv::OpFunctionCall) {
      called.insert(operand(opcode == spv::OpEntryPoint ? 2 : 3));
    } else if (opcode == spv::OpFunction) {
      defined.insert(operand(2));
    } else if (opcode == spv::OpDecorate && operand(2) == spv::DecorationSpecId) {
      ids[operand(1)] = operand(3);
    } else if (opcode == spv::OpTypeBool) {
      types[operand(1)] = {1, false};
    } else if (opcode == spv::OpTypeInt || opcode == spv::OpTypeFloat) {
      types[operand(1)] = {operand(2) / 8, opcode == spv::OpTypeInt && operand(3) != 0};
    } else if (opcode >= spv::OpSpecConstantTrue && opcode <= spv::OpSpecConstant &&
               ids.contains(operand(2))) {
      const Scalar type = types[operand(1)];
      if (opcode == spv::OpSpecConstant && (count < 4 || type.size > 4 * (count - 3))) {
        return "a constant of the SPIR-V module is smaller than its type";
      }
      constants_.emplace(ids[operand(2)], Constant{start, type});
    }
  }
  // Functions come last.
  return opcode == spv::OpFunctionEnd && std::ranges::includes(defined, called) && tail_.empty()
             ? ""
             : kSpirvCutShort;
}

std::optional<std::size_t> SpirvModule::constant_size(std::uint32_t id) const {
  const auto found = constants_.find(id);
  return found != constants_.end() ? std::optional(found->second.type.size) : std::nullopt;
}

void SpirvModule::specialise(std::uint32_t id, std::span<const std::byte> value) {
  for (const auto& [own_id, constant] : constants_) {
    if (own_id != id || constant.type.size != value.size() || value.empty()) continue;
    std::uint32_t* instruction = &words_[constant.start];
    if ((*instruction & spv::OpCodeMask) == spv::OpSpecConstant) {
      // The rest of a narrow value's word holds its sign.
      instruction[3] = constant.type.is_signed && value.back() >= std::byte{0x80} ? ~0U : 0;
      std::memcpy(&instruction[3], value.data(), value.size());
    } else {
      *instruction &= ~spv::OpCodeMask;
      *instruction |= value[0] != std::byte{0} ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse;
    }
  }
}

std::string SpirvModule::bytes() const {
  return std::string(reinterpret_cast<const char*>(words_.data()),
                     words_.size() * sizeof(std::uint32_t)) +
         tail_;
}

}  // namespace gyre::compiler

#include "compiler/client/protocol.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/hash.h"

template <>
struct nlohmann::adl_serializer<std::vector<std::byte>> {
  static void to_json(json& to, const std::vector<std::byte>& from) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(from.data());
    to = json::binary(std::vector<std::uint8_t>(first, first + from.size()));
  }
  static void from_json(const json& from, std::vector<std::byte>& to) {
    const auto bytes = std::as_bytes(std::span(from.get_binary()));
    to.assign(bytes.begin(), bytes.end());
  }
};

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& to, const std::optional<Value>& from) {
    if (from) to = *from;
  }
  static void from_json(const json& from, std::optional<Value>& to) {
    if (!from.is_null()) to = from.get<Value>();
  }
};

namespace gyre::compiler {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, name, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, action, language, source, headers, objects, options,
                                   unroll, images, purpose, source_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, status, log, binary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dependency, path, fingerprint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, result, dependencies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Argument, kind, offset, size, pointee_alignment,
                                                name, type_name, type_qualifiers, image_type,
                                                pointer_offsets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Locality, row_cost, column_cost, rows_share_data)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Kernel, name, symbol, needs_32_lanes, arguments,
                                                local_size, private_size, has_barrier, sees_groups,
                                                uniform_groups, prints, required_group_size,
                                                attributes, locality)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, kind, kernels, variables_size, bitcode)

std::string fingerprint(const std::string& path) {
  std::error_code unreadable;
  const auto status = std::filesystem::status(path, unreadable);
  if (is_directory(status)) return "folder";
  return is_regular_file(status) ? Hash().add(read_file(path)).hex() : "";
}

template <typename Message>
std::string encode(const Message& message) {
  std::string bytes;
  nlohmann::json::to_msgpack(nlohmann::json(message), bytes);
  return bytes;
}

template <typename Message>
Message decode(std::string_view bytes) {
  return nlohmann::json::from_msgpack(bytes.data(), bytes.data() + bytes.size()).get<Message>();
}

template std::string encode(const Request&);
template std::string encode(const Reply&);
template std::string encode(const Manifest&);
template Request decode(std::string_view);
template Reply decode(std::string_view);
template Manifest decode(std::string_view);

}  // namespace gyre::compiler

#include "driver/inspect/gdb_session.h"

#include <fmt/format.h>

#include <charconv>
#include <cstring>
#include <sstream>

#include "support/markup.h"

namespace gyre::driver {
namespace {

using sim::Word;

// GDB's numbers: x0 to x31, the PC, f0 to f31, and then the ids.
constexpr unsigned kPcRegister = 32;
constexpr unsigned kFirstIdRegister = 65;
constexpr std::array kIdNames{"global_id", "local_id", "group_id"};
constexpr unsigned kGdbRegisters = kFirstIdRegister + 3 * kIdNames.size();
constexpr const char* kRefused = "E01";

// Removes a hexadecimal number and the separator after it.
std::uint64_t take_number(std::string_view& text) {
  std::uint64_t number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number, 16).ptr;
  text.remove_prefix(std::min<std::size_t>(end - text.data() + 1, text.size()));
  return number;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string target_description() {
  std::string xml =
      "<target><architecture>riscv:rv32</architecture><osabi>none</osabi>"
      "<feature name='org.gnu.gdb.riscv.cpu'>";
  const auto add = [&](const std::string& name, const char* type) {
    xml += fmt::format("<reg name='{}' bitsize='32' type='{}'/>", name, type);
  };
  for (unsigned reg = 0; reg < kPcRegister; ++reg) add(sim::register_name(reg), "int");
  add("pc", "code_ptr");
  xml += "</feature><feature name='org.gnu.gdb.riscv.fpu'>";
  for (unsigned reg = kPcRegister; reg < sim::kNoRegister; ++reg) {
    add(sim::register_name(reg), "ieee_single");
  }
  xml += "</feature><feature name='gyre.ids'>";
  for (const char* name : kIdNames) {
    for (const char axis : {'x', 'y', 'z'}) add(fmt::format("{}_{}", name, axis), "uint32");
  }
  return xml + "</feature></target>";
}

// The part that "OFFSET,LENGTH" asks for.
std::string part_of(const std::string& document, std::string_view range) {
  const std::uint64_t offset = std::min<std::uint64_t>(take_number(range), document.size());
  const std::string part = document.substr(offset, take_number(range));
  return (offset + part.size() < document.size() ? 'm' : 'l') + part;
}

}  // namespace

std::optional<Resumption> GdbSession::stop(const Stop& stop) {
  stop_ = &stop;
  selected_ = stop.thread;
  if (std::exchange(resumed_, false)) remote_.send(stop_reply());
  while (const std::optional<std::string> received = remote_.receive()) {
    std::string_view packet = *received;
    if (take_prefix(packet, "vCont;")) {
      resumed_ = true;
      return read_resumption(packet);
    }
    killed = packet == "k" || packet.starts_with("vKill");
    if (killed || packet.starts_with('D')) {
      part("OK");
      break;
    }
    remote_.send(answer(packet));
  }
  return std::nullopt;
}

void GdbSession::print(const std::string& text) {
  resumed_ ? remote_.send('O' + to_hex(text)) : fmt::print(stderr, "{}", text);
}

void GdbSession::report_exit(int status) { part(fmt::format("W{:02x}", status & 0xff)); }

// GDB hangs up first, or it would see an error.
void GdbSession::part(std::string_view last_packet) {
  remote_.send(last_packet);
  while (remote_.receive()) remote_.send("");
}

std::string GdbSession::stop_reply() const {
  return fmt::format("{}thread:{:x};", stop_->reply, stop_->first_id + stop_->thread);
}

std::optional<std::size_t> GdbSession::live_thread(std::uint64_t id) const {
  const std::uint64_t index = id - stop_->first_id;
  const bool lives = index < stop_->threads.size() && stop_->threads.thread(index);
  return lives ? std::optional(index) : std::nullopt;
}

Resumption GdbSession::read_resumption(std::string_view actions) const {
  Resumption resumption{.others = false};
  std::istringstream list{std::string(actions)};
  for (std::string action; std::getline(list, action, ';');) {
    const std::size_t colon = action.find(':');
    std::string_view id = colon == action.npos ? "-1" : std::string_view(action).substr(colon + 1);
    if (id == "-1") {
      resumption.others = true;
    } else if (!resumption.thread) {
      resumption.thread = live_thread(take_number(id));
      resumption.steps = action[0] == 's' || action[0] == 'S';
    }
  }
  resumption.others |= !resumption.thread;
  return resumption;
}

std::string GdbSession::answer(std::string_view packet) {
  if (packet.empty()) return "";
  const char kind = packet[0];
  std::string_view rest = packet.substr(1);
  if (kind == '?') return stop_reply();
  if (kind == 'q') return answer_query(rest);
  if (kind == 'm' || kind == 'M') return access_memory(kind, rest);
  if (kind == 'g' || kind == 'p' || kind == 'P') return access_register(kind, rest);
  if (kind == 'T') return live_thread(take_number(rest)) ? "OK" : kRefused;
  if (kind == 'H') {
    if (take_prefix(rest, "g")) selected_ = live_thread(take_number(rest)).value_or(selected_);
    return "OK";
  }
  if ((kind == 'Z' || kind == 'z') && take_prefix(rest, "0,")) {
    const Word address = take_number(rest);
    kind == 'Z' ? static_cast<void>(breakpoints.insert(address))
                : static_cast<void>(breakpoints.erase(address));
    return "OK";
  }
  return packet == "vCont?" ? "vCont;c;C;s;S" : "";
}

std::string GdbSession::answer_query(std::string_view query) {
  if (query.starts_with("Supported")) {
    return fmt::format(
        "PacketSize={:x};qXfer:features:read+;qXfer:libraries:read+;qXfer:threads:read+;swbreak+;"
        "vContSupported+",
        Remote::kMostBytes);
  }
  if (query == "Attached") return "0";
  if (take_prefix(query, "Rcmd,")) return to_hex(answer_monitor(from_hex(query).value_or("")));
  if (take_prefix(query, "Xfer:features:read:target.xml:")) {
    return part_of(target_description(), query);
  }
  if (take_prefix(query, "Xfer:threads:read::")) return part_of(thread_list(), query);
  if (take_prefix(query, "Xfer:libraries:read::")) {
    return part_of(fmt::format("<library-list><library name=\"{}\"><segment address='{:#x}'/>"
                               "</library></library-list>",
                               escape_markup(library.string()), spec::kProgramStart),
                   query);
  }
  return "";
}

std::string GdbSession::answer_monitor(const std::string& command) {
  std::istringstream words(command);
  std::string verb;
  sim::Id item{};
  if (!(words >> verb) || verb != "item") {
    return "monitor item X [Y [Z]]   only this work-item stops at breakpoints\n"
           "monitor item             all do\n";
  }
  focus.reset();
  for (Word& coordinate : item) {
    if (words >> coordinate) focus = item;
  }
  return focus ? fmt::format("Only work-item ({}) stops at breakpoints.\n", fmt::join(*focus, ", "))
               : "Every work-item stops at breakpoints.\n";
}

std::string GdbSession::thread_list() const {
  std::string xml = "<threads>";
  for (std::size_t index = 0; index < stop_->threads.size(); ++index) {
    if (const auto thread = stop_->threads.thread(index)) {
      xml += fmt::format("<thread id='{:x}' name='({})'/>", stop_->first_id + index,
                         fmt::join(thread->global_id, ", "));
    }
  }
  return xml + "</threads>";
}

std::string GdbSession::access_memory(char kind, std::string_view rest) {
  const Word address = take_number(rest);
  const std::size_t size = std::min<std::uint64_t>(take_number(rest), Remote::kMostBytes / 2);
  std::vector<std::byte*> places;
  while (places.size() < size) {
    std::byte* place = stop_->threads.byte(selected_, address + places.size());
    if (place == nullptr) break;
    places.push_back(place);
  }
  if (kind == 'm') {
    std::string bytes;
    for (const std::byte* place : places) bytes += static_cast<char>(*place);
    return bytes.empty() ? kRefused : to_hex(bytes);
  }
  const std::optional<std::string> bytes = from_hex(rest);
  if (!bytes || bytes->size() != size || places.size() != size) return kRefused;
  for (std::size_t at = 0; at < size; ++at) *places[at] = static_cast<std::byte>((*bytes)[at]);
  return "OK";
}

std::string GdbSession::register_text(std::uint64_t number) const {
  const sim::ThreadState thread = stop_->threads.thread(selected_).value_or(sim::ThreadState{});
  Word value = thread.pc;
  if (number >= kFirstIdRegister) {
    const std::array ids{thread.global_id, thread.local_id, thread.group_id};
    value = ids.at((number - kFirstIdRegister) / 3).at((number - kFirstIdRegister) % 3);
  } else if (number != kPcRegister) {
    value = stop_->threads.reg(selected_, number < kPcRegister ? number : number - 1);
  }
  return to_hex({reinterpret_cast<const char*>(&value), sizeof value});
}

std::string GdbSession::access_register(char kind, std::string_view rest) {
  if (kind == 'g') {
    std::string all;
    for (unsigned number = 0; number < kGdbRegisters; ++number) all += register_text(number);
    return all;
  }
  const std::uint64_t number = take_number(rest);
  if (number >= kGdbRegisters) return kRefused;
  if (kind == 'p') return register_text(number);
  const std::optional<std::string> bytes = from_hex(rest);
  const bool writable = number != 0 && number != kPcRegister && number < kFirstIdRegister;
  if (!writable || !bytes || bytes->size() != sizeof(Word)) return kRefused;
  std::memcpy(&stop_->threads.reg(selected_, number < kPcRegister ? number : number - 1),
              bytes->data(), sizeof(Word));
  return "OK";
}

}  // namespace gyre::driver

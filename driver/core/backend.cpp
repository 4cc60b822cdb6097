#include "driver/core/backend.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

#include "driver/uart/uart.h"
#include "sim/model/model.h"
#include "sim/rtl/rtl.h"
#include "sim/systemc/backend.h"
#include "support/paths.h"

namespace gyre::driver {
namespace {

using spec::Register;

struct ReportedKey {
  Register name;
  std::string_view key;
};

constexpr auto kReportedKeys = std::to_array<ReportedKey>({
    {Register::Cores, "cores"},
    {Register::Warps, "warps"},
    {Register::Lanes, "lanes"},
    {Register::LocalBytes, "local.size"},
    {Register::IcacheBytes, "icache.size"},
    {Register::DcacheBytes, "dcache.size"},
    {Register::L2Bytes, "l2.size"},
    {Register::LineBytes, "line_size"},
});

void expect(std::string_view what, std::uint32_t reported, std::uint32_t expected) {
  if (reported != expected) {
    throw std::runtime_error(
        fmt::format("the device reports {} = {}, where {} was expected: give the --config that it "
                    "was built with",
                    what, reported, expected));
  }
}

std::unique_ptr<Link> open_systemc(const Config& config) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 0);
  void* library = dlopen((install_root() / "lib/libgyre_systemc.so").c_str(), RTLD_NOW);
  if (library == nullptr)
    throw std::runtime_error(fmt::format("cannot load the SystemC back end: {}", dlerror()));
  const auto open =
      reinterpret_cast<decltype(&gyre_open_systemc)>(dlsym(library, "gyre_open_systemc"));
  return std::unique_ptr<Link>(open(config));
}

}  // namespace

std::unique_ptr<Link> open_backend(const DeviceOptions& options, const sim::Attachments& attached) {
  if (options.backend == Backend::Rtl)
    return sim::make_rtl(options.config, options.lockstep, attached);
  if (options.backend == Backend::Fpga) return open_board(options.port, options.config);
  if (options.backend == Backend::Systemc) return open_systemc(options.config);
  return sim::make_model(options.config, attached);
}

void check_identity(Link& link, const Config& config) {
  expect("magic", link.read_register(Register::Magic), spec::kMagic);
  expect("version", link.read_register(Register::Version), spec::kInterfaceVersion);
  expect("memory.size", link.memory_size(), config.number("memory.size"));
  expect("texture.size", link.read_register(Register::TextureBytes), config.texture_bytes());
  for (const auto& [name, key] : kReportedKeys) {
    expect(key, link.read_register(name), config.number(key));
  }
}

}  // namespace gyre::driver

// The environment in which a program finds Gyre, and no other OpenCL platform.
#include "tools/environment.h"

#include <cstdlib>
#include <stdexcept>

#include "support/files.h"
#include "support/hash.h"
#include "support/paths.h"

namespace gyre::tools {

void select_device(const DeviceOptions& device) {
  const std::string driver = install_root() / "lib/libgyre_opencl.so";
  if (!std::filesystem::exists(driver)) {
    throw std::runtime_error(driver + " is missing: run `make`, or install Gyre again");
  }
  // A folder of .icd files is the one form that every OpenCL loader takes. It cannot be installed,
  // since it holds an absolute path.
  const std::filesystem::path vendors = cache_folder("vendors/" + Hash().add(driver).hex());
  write_file(vendors / "gyre.icd", driver + '\n');
  setenv("OCL_ICD_VENDORS", (vendors / "").c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");
  device.to_environment();
  // Each process of the run appends to the statistics.
  if (!device.stats.empty()) std::filesystem::remove(device.stats);
}

}  // namespace gyre::tools
